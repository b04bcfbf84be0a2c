package app

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/core/scene"
)

// Send carries out a command after those before it, and then calls done, which may be nil. If the
// command fails, the scene stays as it was and the error is also the State's Problem.
func (a *App) Send(c Command, done func(error)) {
	if c.Do == "cancel" {
		a.cancelActions()
	}
	next := &action{do: func() error { return a.do(c) }, done: done}
	if c.Do == "data" {
		next.label = "Reading " + c.Key
	}
	if strings.HasPrefix(c.Do, "adjust") {
		next.series = c.Do + " " + c.Key
	}
	a.enqueue(next)
}

// Do is Send that returns the command's error, or nil if it outlasts the Config's Patience.
func (a *App) Do(c Command) error {
	var result error
	a.Send(c, func(err error) { result = err })
	return result
}

// guarded turns a panic into an error. In a page a panic ends the program, and
// no fault in one formula or view is worth the user's scene.
func guarded(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return f()
}

func (a *App) do(c Command) error {
	switch c.Do {
	case "play":
		a.play()
	case "pause":
		a.pause()
	case "toggle":
		a.toggle()
	case "step":
		a.stepBy(1)
	case "back":
		a.stepBy(-1)
	case "restart":
		a.restart()
	case "seek":
		return withNumbers(c, 1, func(n []float64) error {
			a.stir()
			a.seek(int(max(0, min(math.Round(n[0]), scene.MaxSteps))))
			return nil
		})
	case "undo":
		return a.walk(-1, "Undone.")
	case "redo":
		return a.walk(1, "Done again.")
	case "visit":
		position, err := strconv.Atoi(c.Key)
		if err != nil {
			return fmt.Errorf("visit takes the number of an entry, not %.40q", c.Key)
		}
		return a.visit(position, c.Value)
	case "revert":
		a.revert(c.Key)
		a.problem = nil
		if a.draft != nil && a.draft.Key == c.Key {
			a.draft = nil
		}
	case "cancel":
		a.cancel()
	case "dismiss":
		a.problem = nil
	case "key":
		return a.press(c.Value)
	default:
		return a.doToScene(c)
	}
	return nil
}

func (a *App) doToScene(c Command) error {
	switch c.Do {
	case "set", "adjust":
		return a.set(c.Key, c.Value, c.Do == "adjust")
	case "setAll":
		return a.setAll(c.Value)
	case "preset":
		return a.set("preset", c.Value, false)
	case "open":
		return a.openText(c.Value)
	case "openFile":
		return a.openFile(c.Value)
	case "data":
		return a.openData(c.Key, c.Value)
	case "addRun", "copyRun", "removeRun":
		return a.changeRuns(c)
	case "addLayer", "removeLayer", "setLayer", "adjustLayer":
		defer a.afterChange(c.Do == "adjustLayer")
		return a.changeLayers(c)
	case "compare":
		return a.compare()
	case "nextLesson":
		return a.openLesson(a.lessonIndex() + 1)
	case "previousLesson":
		return a.openLesson(a.lessonIndex() - 1)
	case "resetLesson":
		return a.resetLesson()
	case "addLesson":
		return a.addLesson()
	case "updateLesson", "removeLesson", "moveLesson", "writeLesson", "adjustLesson":
		return a.changeLesson(c)
	case "preview":
		return a.preview()
	case "lesson":
		if c.Value == "" {
			return a.set("lesson", "", false)
		}
		return withIndex(c.Do, c.Value, 0, len(a.plan.Lessons()), a.openLesson)
	}
	return a.doToView(c)
}

func (a *App) changeRuns(c Command) error {
	runs := len(a.plan.Runs)
	if c.Do != "removeRun" && runs == scene.MaxRuns {
		return &scene.Error{Key: "runs", Message: fmt.Sprintf("a scene compares at most %d runs", runs), Position: -1}
	}
	return withIndex(c.Do, c.Value, a.plan.View.Run, runs, func(run int) error {
		return a.edit("", func(p *scene.Plan) scene.Scene {
			switch c.Do {
			case "addRun":
				return p.AddRun()
			case "copyRun":
				return p.Scene.CopyRun(run)
			}
			return p.Scene.RemoveRun(run)
		})
	})
}

func (a *App) doToView(c Command) error {
	switch c.Do {
	case "resetView":
		return a.edit("", func(p *scene.Plan) scene.Scene { return p.Scene.With("window", "").With("orbit", "") })
	case "clearDrops":
		return a.set("drop", "", false)
	case "drop":
		if c.Value == "" {
			return a.drop(a.centre(), a.focusedPanel().Through)
		}
		return withNumbers(c, len(a.plan.View.Window), func(n []float64) error {
			return a.drop(n, a.focusedPanel().Through)
		})
	case "pan":
		return withNumbers(c, 2, func(n []float64) error { return a.panShare(n[0], n[1]) })
	case "zoom":
		return withNumbers(c, 1, func(n []float64) error { return a.zoom(n[0], a.centre()) })
	case "orbit":
		return withNumbers(c, 2, func(n []float64) error { return a.orbit(n[0], n[1], 1) })
	case "pick":
		count := a.plan.Runs[0].Particles + len(a.plan.View.Dropped)
		if by, relative := map[string]int{"+1": 1, "-1": -1}[c.Value]; relative {
			return a.pick(a.plan.View.Run, (a.plan.View.Particle+by+count)%count)
		}
		return withIndex(c.Do, c.Value, 0, count, func(i int) error { return a.pick(a.plan.View.Run, i) })
	}
	return fmt.Errorf("there is no command %.40q", c.Do)
}

// withIndex calls f with the index in text, or with a default if that is empty.
func withIndex(command, text string, otherwise, count int, f func(int) error) error {
	index, err := otherwise, error(nil)
	if text != "" {
		index, err = strconv.Atoi(text)
	}
	if count == 0 {
		return fmt.Errorf("%s: this run has none to choose from", command)
	}
	if err != nil || index < 0 || index >= count {
		return fmt.Errorf("%s takes a whole number from 0 to %d, not %.40q", command, count-1, text)
	}
	return f(index)
}

// withNumbers calls f with the so many numbers of a command's value.
func withNumbers(c Command, count int, f func([]float64) error) error {
	var numbers []float64
	items := strings.SplitN(c.Value, ",", count)
	for _, item := range items {
		if x, err := strconv.ParseFloat(strings.TrimSpace(item), 64); err == nil && numeric.Finite(x) {
			numbers = append(numbers, x)
		}
	}
	if len(numbers) != count {
		return fmt.Errorf("%s takes %s, not %.40q", c.Do, []string{1: "a number", 2: "two numbers, as in 1,2"}[count],
			c.Value)
	}
	return f(numbers)
}
