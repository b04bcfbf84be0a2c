package app

import (
	"cmp"
	"context"
	"maps"
	"strconv"
	"strings"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// nudgePause is how long a wheel or a key rests before its next move is another edit.
const nudgePause = 600 * time.Millisecond

func (a *App) compile(s scene.Scene) (*scene.Plan, error) {
	last := a.plan
	return await(a, func(ctx context.Context) (*scene.Plan, error) { return compileLive(ctx, s, last) })
}

// compileLive compiles a scene that is to be drawn.
func compileLive(ctx context.Context, s scene.Scene, last *scene.Plan) (*scene.Plan, error) {
	plan, err := jobs.Recompile(s.WithContext(ctx), last)
	if err != nil {
		return nil, err
	}
	return plan, plan.CheckLive()
}

// edit changes the scene, or leaves it as it was and says why. The changes of one gesture are one edit.
// The change may be made in the background, so it must not touch the App.
func (a *App) edit(gesture string, change func(*scene.Plan) scene.Scene) error {
	plan, err := a.prepare(gesture, change)
	if err == nil {
		a.adopt(plan)
	}
	return err
}

// prepare compiles an edit and enters it in the history.
func (a *App) prepare(gesture string, change func(*scene.Plan) scene.Scene) (*scene.Plan, error) {
	if d := a.draft; d != nil && d.Problem != nil && d.Key != gesture {
		a.revert(d.Key) // the typing was left unfinished
		d.over = a.plan.Value(d.Key)
	}
	last, origin, homework := a.plan, cmp.Or(a.history.Origin(gesture), a.plan), a.homework()
	plan, err := await(a, func(ctx context.Context) (*scene.Plan, error) {
		s := change(origin.WithContext(ctx))
		if homework != nil {
			s = homework.Edited(last.Scene, gesture, s)
		}
		if s.Equal(last.Scene) {
			return last, nil
		}
		return compileLive(ctx, s, last)
	})
	if err == nil && plan != last {
		a.record(gesture)
	}
	return plan, err
}

// adopt moves on to a changed scene. If its particles take other paths, they
// play from the start; but a paused picture stays at its moment, to be compared.
func (a *App) adopt(plan *scene.Plan) {
	moment := a.clock
	if plan.RunKey != a.plan.RunKey {
		switch {
		case a.running:
			moment, a.lastTick = 0, time.Time{}
		case a.moment() == a.plan.Length():
			moment = float64(plan.Length())
		}
		a.toTell = !a.running
	}
	if plan.View.Smooth != a.plan.View.Smooth {
		a.sigma.moved()
	}
	a.plan, a.problem = plan, nil
	a.goTo(moment)
}

// set changes one key. While adjusting, more changes of it are to follow.
func (a *App) set(key, value string, adjusting bool) error {
	defer a.afterChange(adjusting)
	value = scene.Typed(key, value)
	switch {
	case key == "preset" || key == "lesson" && value != "":
		return a.open(a.plan.With(key, value))
	case key == "guess":
		return a.guess(value)
	case key == "moment":
		return a.setMoment(value)
	case key == "rate" || strings.HasSuffix(key, ".rate") && strings.HasPrefix(key, "run"):
		return a.setRate(key, value)
	case a.isTyped(key):
		return a.setFormula(key, value, adjusting)
	}
	return a.edit(key, func(p *scene.Plan) scene.Scene { return p.With(key, value) })
}

func (a *App) afterChange(adjusting bool) {
	if adjusting {
		a.stir()
	} else {
		a.endGesture()
	}
}

// move changes a key of the view by a drag, a wheel or a key. Only a drag says when it is over.
func (a *App) move(key, value string) error {
	gesture := "drag " + key
	if len(a.contacts) == 0 {
		gesture = "nudge " + key
		if time.Since(a.movedAt) > nudgePause && a.history.Origin(gesture) != nil {
			a.endGesture()
		}
	}
	a.stir()
	return a.edit(gesture, func(p *scene.Plan) scene.Scene { return p.With(key, value) })
}

func (a *App) setMoment(value string) error {
	plan, err := a.compile(a.plan.Scene.With("moment", value))
	if err != nil {
		return err
	}
	a.seek(plan.View.Moment)
	return nil
}

// setAll changes several keys, given as a JSON object, as one: all or none.
func (a *App) setAll(object string) error {
	keys, err := await(a, func(context.Context) (map[string]string, error) {
		return scene.KeysFromJSON([]byte(object))
	})
	if err != nil {
		return err
	}
	if keys["preset"] != "" || keys["lesson"] != "" {
		last := a.plan.Scene
		s, err := await(a, func(ctx context.Context) (scene.Scene, error) {
			return last.WithContext(ctx).WithAll(keys), nil
		})
		if err != nil {
			return err
		}
		return a.open(s)
	}
	moment, rest := keys["moment"], maps.Clone(keys)
	delete(rest, "moment")
	if moment != "" {
		if _, err := a.compile(a.plan.Scene.With("moment", moment)); err != nil {
			return err
		}
	}
	err = a.edit("", func(p *scene.Plan) scene.Scene { return p.Scene.WithAll(rest) })
	if err != nil || moment == "" {
		return err
	}
	return a.setMoment(moment)
}

func (a *App) focus(run int) error {
	if run >= len(a.plan.Runs) {
		return nil
	}
	a.announcement = a.plan.Labels[run]
	return a.set("focus", strconv.Itoa(run+1), false)
}
