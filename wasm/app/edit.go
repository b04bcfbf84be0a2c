package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// maxUndo bounds the scenes that are kept to go back to.
const maxUndo = 100

// history is what can be undone.
type history struct {
	past    []scene.Scene
	gesture string // the key being adjusted, whose changes are undone as one
	edits   int
}

// remember keeps the present scene to go back to, unless a gesture goes on.
func (a *App) remember(gesture string) {
	if gesture == "" || gesture != a.gesture {
		a.past = append(a.past, a.plan.Scene)
		a.past = slices.Delete(a.past, 0, max(0, len(a.past)-maxUndo))
		a.edits++
	}
	a.gesture = gesture
}

func (a *App) undo() error {
	if len(a.past) == 0 {
		return nil
	}
	last := len(a.past) - 1
	plan, err := a.compile(a.past[last])
	if err != nil {
		return err
	}
	a.past, a.gesture = slices.Delete(a.past, last, last+1), ""
	a.edits++
	a.adopt(plan)
	a.announcement = "Undone."
	return nil
}

func (a *App) compile(s scene.Scene) (*scene.Plan, error) {
	plan, err := jobs.Recompile(s, a.plan)
	if err != nil {
		return nil, err
	}
	return plan, plan.CheckLive()
}

// open starts on a scene: at its moment if it names one, else from the beginning.
func (a *App) open(s scene.Scene) error {
	plan, err := a.compile(s)
	if err != nil {
		return err
	}
	moment := plan.View.Moment
	if s.Get("moment") != "" {
		if plan, err = jobs.Recompile(s.With("moment", ""), plan); err != nil {
			return err
		}
	}
	if a.plan != nil && !a.plan.Scene.Equal(plan.Scene) {
		a.remember("")
		a.announcement = plan.Title
		if plan.Lesson != nil {
			a.announcement = plan.Lesson.Title + ". " + plan.Lesson.Text
		}
	}
	a.plan, a.retuned, a.problem, a.toTell = plan, nil, nil, false
	a.running, a.lastTick = moment < 0 && a.config.Autoplay, time.Time{}
	a.goTo(float64(moment))
	a.changed.Store(true)
	return nil
}

// openText opens a link or a scene file. One that comes from the browser's own
// history is no new entry there, and restarts nothing that it does not change.
func (a *App) openText(text string, revisit bool) error {
	s, err := scene.Parse(text)
	if err != nil {
		return err
	}
	before, was, edits := a.plan, a.playhead, a.edits
	if err := a.open(s); err != nil || !revisit {
		return err
	}
	a.edits = edits
	if a.plan.RunKey == before.RunKey && s.Get("moment") == "" {
		a.playhead = was
		a.goTo(a.clock)
	}
	return nil
}

// edit changes the scene, or leaves it as it was and says why.
func (a *App) edit(gesture string, change func(*scene.Plan) scene.Scene) error {
	s := change(a.plan)
	if s.Equal(a.plan.Scene) {
		a.problem = nil
		return nil
	}
	plan, err := a.compile(s)
	if err == nil && plan.RunKey != a.plan.RunKey && len(a.retuned) > 0 {
		// The runs start anew, and should do so at the rates last given.
		if plan, err = a.compile(a.folded()); err == nil {
			plan, err = a.compile(change(plan))
		}
	}
	if err != nil {
		return err
	}
	a.remember(gesture)
	a.adopt(plan)
	return nil
}

// adopt moves on to a changed scene. If its particles take other paths, they
// play from the start; but a paused picture stays at its moment, to be compared.
func (a *App) adopt(plan *scene.Plan) {
	moment := a.clock
	if plan.RunKey != a.plan.RunKey {
		a.retuned = nil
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
	if adjusting {
		a.stir()
	} else {
		defer func() { a.gesture = "" }()
	}
	switch {
	case key == "preset" || key == "lesson" && value != "":
		return a.open(a.plan.Scene.With(key, value))
	case key == "moment":
		return a.setMoment(value)
	case key == "rate" || strings.HasSuffix(key, ".rate") && strings.HasPrefix(key, "run"):
		return a.setRate(key, value)
	}
	return a.edit(key, func(p *scene.Plan) scene.Scene { return p.Scene.With(key, scene.Typed(key, value)) })
}

// setLayer changes one width of the focused run. The scene's own refusal would
// speak of the whole list of widths, which the user did not type.
func (a *App) setLayer(layer int, sigma string) error {
	err := a.edit("layer "+strconv.Itoa(layer),
		func(p *scene.Plan) scene.Scene { return p.SetLayer(p.View.Run, layer, sigma) })
	var refusal *scene.Error
	if width, unread := strconv.ParseFloat(strings.TrimSpace(sigma), 64); errors.As(err, &refusal) &&
		(unread != nil || width < 0) {
		refusal.Message = fmt.Sprintf("σ takes one width of 0 or more, such as 0.5, not %.40q", sigma)
	}
	return err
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
	keys, err := scene.KeysFromJSON([]byte(object))
	if err != nil {
		return err
	}
	if keys["preset"] != "" || keys["lesson"] != "" {
		return a.open(a.plan.Scene.WithAll(keys))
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

func (a *App) openLesson(index int) error {
	if index < 0 || index >= len(a.plan.Lessons()) {
		return nil
	}
	return a.open(a.plan.LessonScene(index))
}

// lessonIndex is the open lesson, or -1.
func (a *App) lessonIndex() int {
	if a.plan.Lesson == nil {
		return -1
	}
	return a.plan.Lesson.Index
}

func (a *App) focus(run int) error {
	if run >= len(a.plan.Runs) {
		return nil
	}
	a.announcement = a.plan.Labels[run]
	return a.set("focus", strconv.Itoa(run+1), false)
}
