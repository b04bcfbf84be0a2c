package app

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mlsgd/core/scene"
)

// changeLayers carries out the commands of the layers editor.
func (a *App) changeLayers(c Command) error {
	widthsKey, index, gesture := c.Key, c.Value, ""
	if c.Do == "setLayer" || c.Do == "adjustLayer" {
		colon := strings.Index(c.Key, ":")
		widthsKey, index, gesture = c.Key[:max(colon, 0)], c.Key[colon+1:], "layer "+c.Key
	}
	run := a.plan.View.Run
	for i := range a.plan.Runs {
		if widthsKey == scene.KeyOf(i, "sigma") {
			run = i
		}
	}
	apply := func(change func(*scene.Plan) scene.Scene) error {
		return a.edit(gesture, func(p *scene.Plan) scene.Scene {
			if widthsKey == "sigma" && len(p.Runs) > 1 {
				return inEveryRun(change(p), run)
			}
			return change(p)
		})
	}
	if c.Do == "addLayer" {
		return apply(func(p *scene.Plan) scene.Scene { return p.AddLayer(run) })
	}
	count := len(a.layerBands(run))
	return withIndex(c.Do, index, count-1, count, func(layer int) error {
		if c.Do == "removeLayer" {
			return apply(func(p *scene.Plan) scene.Scene { return p.RemoveLayer(run, layer) })
		}
		err := apply(func(p *scene.Plan) scene.Scene { return p.SetLayer(run, layer, c.Value) })
		return aboutOneWidth(err, c.Value)
	})
}

// inEveryRun gives every run the widths of one.
func inEveryRun(s scene.Scene, run int) scene.Scene {
	for _, name := range []string{"sigma", "nu"} {
		if widths := s.Get(scene.KeyOf(run, name)); widths != "" {
			return s.With(name, widths)
		}
	}
	return s
}

// aboutOneWidth rewords the scene's refusal, which speaks of a whole list of widths that the user did not type.
func aboutOneWidth(err error, sigma string) error {
	var refusal *scene.Error
	width, unread := strconv.ParseFloat(strings.TrimSpace(sigma), 64)
	if errors.As(err, &refusal) && (unread != nil || width < 0) {
		refusal.Message = fmt.Sprintf("σ takes one width of 0 or more, such as 0.5, not %.40q", sigma)
	}
	return err
}
