package app

import (
	"slices"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render/plot"
)

// binding is a row of the table of shortcuts. Its action is told which of the
// keys was pressed.
type binding struct {
	Shortcut
	act func(a *App, key int) error
}

// bindings returns the one table of keyboard shortcuts.
func bindings() []binding {
	row := func(label, help string, act func(*App, int) error, keys ...string) binding {
		return binding{Shortcut{Keys: keys, Label: label, Help: help}, act}
	}
	return []binding{
		row("Space", "Play or pause", send("toggle"), " ", "k"),
		row(", .", "One step back or on", send("back", "step"), ",", "."),
		row("j l", "A twentieth of the run back or on", (*App).skip, "j", "l"),
		row("r", "Restart", send("restart"), "r", "Home"),
		row("End", "Go to the end", sendValues("seek", strconv.Itoa(scene.MaxSteps)), "End"),
		row("< >", "Slower or faster", (*App).changeSpeed, "<", ">"),
		row("a s", "Draw the landscape less or more smoothed", (*App).changeSmoothing, "a", "s"),
		row("f", "Let the smoothing follow the layers", func(a *App, _ int) error { return a.set("smooth", "", false) }, "f"),
		row("← → ↑ ↓", "Pan, or orbit the surface", (*App).nudge, "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"),
		row("+ −", "Zoom in or out", sendValues("zoom", "1.25", "1.25", "0.8"), "+", "=", "-"),
		row("0", "Reset the view", send("resetView"), "0"),
		row("d", "Drop a particle in the middle", send("drop"), "d"),
		row("c", "Clear the dropped particles", send("clearDrops"), "c"),
		row("[ ]", "Pick the previous or next particle", sendValues("pick", "-1", "+1"), "[", "]"),
		row("1 … 6", "Focus on a run", (*App).focus, "1", "2", "3", "4", "5", "6"),
		row("v", "Next view", cycle("view"), "v"),
		row("t", "Next theme", cycle("theme"), "t"),
		row("p n", "Previous or next lesson", send("previousLesson", "nextLesson"), "p", "n"),
		row("Ctrl+Z", "Undo", send("undo"), "Ctrl+z"),
		row("Ctrl+Y", "Redo", send("redo"), "Ctrl+y"),
	}
}

// press does what a key stands for, if anything.
func (a *App) press(key string) error {
	for _, b := range bindings() {
		if i := slices.Index(b.Keys, key); i >= 0 {
			return b.act(a, i)
		}
	}
	return nil
}

// send gives each key its command; the last serves any further keys.
func send(commands ...string) func(*App, int) error {
	return func(a *App, key int) error { return a.do(Command{Do: commands[min(key, len(commands)-1)]}) }
}

// sendValues gives each key its value for one command.
func sendValues(command string, values ...string) func(*App, int) error {
	return func(a *App, key int) error { return a.do(Command{Do: command, Value: values[key]}) }
}

// cycle moves a setting on to its next choice.
func cycle(name string) func(*App, int) error {
	return func(a *App, _ int) error {
		controls := a.plan.Controls()
		c := controls[slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == name })]
		at := slices.IndexFunc(c.Choices, func(choice scene.Choice) bool { return choice.Value == c.Value })
		next := c.Choices[(at+1)%len(c.Choices)]
		a.announcement = c.Label + ": " + next.Label
		return a.set(c.Key, next.Value, false)
	}
}

// sign is -1 for the first of two keys and 1 for the second.
func sign(key int) float64 { return float64(2*key - 1) }

func (a *App) skip(key int) error {
	a.seek(a.momentShown() + int(sign(key))*max(1, a.plan.Length()/20))
	return nil
}

func (a *App) changeSpeed(key int) error {
	speed := scene.Format(max(1.0/16, min(a.plan.View.Speed*[]float64{0.5, 2}[key], 16)))
	a.announcement = "Speed " + speed
	return a.set("speed", speed, false)
}

func (a *App) changeSmoothing(key int) error {
	most := a.sigmaMax()
	sigma := scene.Format(plot.RoundTo(max(0, min(a.sigmaShown()+sign(key)*most/20, most)), most/200))
	a.announcement = "σ " + sigma
	return a.move("smooth", sigma)
}

func (a *App) nudge(key int) error {
	const share, degrees = 0.1, 10
	way := [][2]float64{{-1, 0}, {1, 0}, {0, 1}, {0, -1}}[key]
	if a.orbiting() {
		return a.orbit(way[0]*degrees, way[1]*degrees, 1)
	}
	return a.panShare(way[0]*share, way[1]*share)
}
