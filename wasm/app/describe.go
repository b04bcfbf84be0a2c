package app

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"sync"

	"mlsgd/core/numeric"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render/figure"
	"mlsgd/render/plot"
	"mlsgd/render/views"
)

// description is the part of the State that is dear to make, and what it was made from.
type description struct {
	plan   *scene.Plan
	paused int
	rates  [scene.MaxRuns]float64
	boxed  bool
	state  State
}

var menus = sync.OnceValue(func() (s State) {
	for _, preset := range scene.Presets() {
		s.Presets = append(s.Presets, Preset{preset.Name, preset.Title})
	}
	for _, b := range bindings() {
		s.Shortcuts = append(s.Shortcuts, b.Shortcut)
	}
	return s
})

// State returns what there is to show beside the picture. Its slices are
// shared, and not to be changed.
func (a *App) State() State {
	s := a.describeScene()
	s.Playing, s.Moment, s.Busy = a.playing(), a.momentShown(), a.busy
	if p := a.shown.Picture; p != nil && p.Serves(a.plan) {
		s.Finished = p.Moment == s.Length && s.Moment == s.Length
	}
	if a.plan.Runs[a.plan.View.Run].Stretch() != nil {
		s.Layers = a.chosenBands()
	}
	s.Sigma, s.Runs = a.sigmaShown(), a.runStates()
	s.Problem, s.Announcement = a.problem, a.announcement
	s.Waiting, s.Progress = a.Waiting(), cmp.Or(a.preparing(), a.tasks.progress(), a.seeking())
	s.Edits, s.Entry, s.CanUndo = a.edits, a.history.Position(), a.canWalk(-1)
	s.Fit, s.LessonPanel = a.fit, a.lessonPanel()
	s.Verdict, s.Revealed = a.verdict(), a.isRevealed(s.Finished)
	s.Draft = a.draftShown(s.Controls)
	if a.width > 0 {
		s.Height = math.Round(figure.Height(a.plan, a.width))
	}
	return s
}

// describeScene returns the part of the State that only a command changes.
func (a *App) describeScene() State {
	p, d := a.plan, &a.described
	paused := a.pausedAt()
	var rates [scene.MaxRuns]float64
	for run := range p.Runs {
		rates[run] = a.rateInForce(run)
	}
	if d.plan != p || d.rates != rates || d.boxed != a.boxed {
		d.state = menus()
		s := &d.state
		s.Title, s.Length, s.Layers, s.Retunes = p.Title, p.Length(), a.layerBands(p.View.Run), a.retunes()
		s.SigmaMax, s.Following = a.sigmaMax(), p.View.Smooth < 0
		s.Preset, s.View, s.Theme = p.Scene.Get("preset"), p.View.Kind, p.View.Theme
		s.Speed, s.Dropped = p.View.Speed, len(p.View.Dropped) > 0
		s.Moved = p.Scene.Get("window")+p.Scene.Get("orbit") != ""
		s.Controls, s.Notes = a.withRunPicker(a.controls(p.View.Run)), append([]string{}, p.Notes...)
		s.Rates, s.Comparison = a.rateCurve(), a.comparison()
		a.describeLessons(s)
	} else if d.paused == paused {
		return d.state
	}
	whole := a.sceneAt(paused)
	d.state.Query, d.state.LinkTooLong = a.linkOf(whole)
	d.state.CommandLine = whole.CommandLine()
	d.plan, d.paused, d.rates, d.boxed = p, paused, rates, a.boxed
	return d.state
}

// controls returns a run's controls, with the rate and the bounds that are in force at the moment.
func (a *App) controls(run int) []scene.Control {
	controls, rate := a.plan.Focused(run).Controls(), a.rateInForce(run)
	for i, c := range controls {
		switch {
		case c.Name == "rate" && rate > 0:
			controls[i].Value = scene.Format(rate)
		case c.Name == "bounded" && a.boxed:
			controls[i].Value = "true"
		}
	}
	return controls
}

// layerBands lays a run's layers along the timeline.
func (a *App) layerBands(run int) []LayerBand {
	bands, steps, from := []LayerBand{}, 0, 0
	for _, layer := range a.plan.Runs[run].Layers {
		steps += layer.Steps
		to := a.plan.MomentOf(run, steps)
		bands, from = append(bands, band(from, to, layer.Sigma, "=")), to
	}
	return bands
}

func (a *App) retunes() []Retune {
	marks := []Retune{}
	for _, change := range a.plan.Runs[a.plan.View.Run].RateChanges {
		marks = append(marks, Retune{a.plan.MomentOf(a.plan.View.Run, change.Step), change.Rate})
	}
	return marks
}

// chosenBands shows the widths that an automatic run has had, as far as it has been played.
func (a *App) chosenBands() []LayerBand {
	length := a.plan.Length()
	bands := []LayerBand{}
	if p := a.shown.Picture; p != nil && p.Plan.RunKey == a.plan.RunKey {
		for part, sigma := range a.shown.Widths[a.plan.View.Run] {
			next := band(part*length/playback.WidthParts, (part+1)*length/playback.WidthParts, sigma, "≈")
			switch last := len(bands) - 1; {
			case math.IsNaN(sigma):
			case last >= 0 && (bands[last].Label == next.Label || next.From == next.To):
				bands[last].To = next.To
			case last >= 0:
				bands[last].To = next.From
				fallthrough
			default:
				bands = append(bands, next)
			}
		}
	}
	if len(bands) == 0 {
		bands = append(bands, LayerBand{To: length, Label: "σ is chosen on the way"})
	}
	for i := range bands {
		bands[i].Auto = true
	}
	return bands
}

func band(from, to int, sigma float64, relation string) LayerBand {
	if !(sigma > 0) || !numeric.Finite(sigma) {
		return LayerBand{From: from, To: to, Label: "no smoothing"}
	}
	nu := min(swarm.Nu(sigma), math.MaxFloat64)
	return LayerBand{From: from, To: to, Sigma: sigma, Nu: nu, Label: "σ " + relation + " " + plot.Number(sigma, 2)}
}

// sigmaShown is where the σ slider stands.
func (a *App) sigmaShown() float64 {
	v := a.plan.View
	if v.Smooth >= 0 {
		return v.Smooth
	}
	if p := a.shown.Picture; p != nil && v.Run < len(p.Runs) && numeric.Finite(p.Runs[v.Run].Sigma) {
		return p.Runs[v.Run].Sigma
	}
	return 0
}

// sigmaMax is where the σ slider ends: past the widest layer, and wide enough
// to wipe out ripples that are a fair part of the box. It is 0 if the view has no use for the slider.
func (a *App) sigmaMax() float64 {
	if views.Of(a.plan).NoLandscape {
		return 0
	}
	box := a.plan.Runs[0].Box[a.plan.View.Slice[0]]
	most := (box.Hi - box.Lo) / 8
	if data := a.plan.Landscape().Data; data != nil && data.Network != nil {
		most = box.Hi - box.Lo // weights grow far beyond the box that they start in
	}
	for _, run := range a.plan.Runs {
		for _, layer := range run.Layers {
			most = max(most, 1.5*layer.Sigma)
		}
	}
	return max(plot.RoundTo(most, most/10), a.plan.View.Smooth)
}

func (a *App) runStates() []RunState {
	runs := make([]RunState, len(a.plan.Runs))
	picture := a.shown.Picture
	for i := range runs {
		runs[i] = RunState{Label: a.plan.Labels[i], Focused: i == a.plan.View.Run}
		if picture != nil && picture.Plan.RunKey == a.plan.RunKey {
			tally := picture.Runs[i].Tally
			runs[i].Summary, runs[i].Share = a.summary(tally), tally.Share()
			runs[i].Low, runs[i].High = tally.Interval()
		}
	}
	return runs
}

func (a *App) summary(t swarm.Tally) string {
	text := plot.Percent(t.Share()) + " arrived"
	if t.Arrived == 0 && a.plan.Landscape().Minima == nil && a.plan.Value("accuracy")+a.plan.Value("below") == "" {
		text = "none at a known minimum" // there may be none to arrive at
	}
	text += " · " + plot.Count(int(math.Round(t.EvaluationsEach()))) + " evaluations each"
	if t.Diverged > 0 {
		text += " · " + plot.Count(t.Diverged) + " diverged"
	}
	return text
}

// Changes returns a JSON object of the fields that differ from an earlier
// State, or nil if none does. With no earlier State, it holds them all.
func (s State) Changes(before *State) ([]byte, error) {
	if before == nil {
		return json.Marshal(s)
	}
	now, then := reflect.ValueOf(s), reflect.ValueOf(*before)
	changes := map[string]any{}
	for i := range now.NumField() {
		if value := now.Field(i).Interface(); !reflect.DeepEqual(value, then.Field(i).Interface()) {
			changes[now.Type().Field(i).Tag.Get("json")] = value
		}
	}
	if len(changes) == 0 {
		return nil, nil
	}
	return json.Marshal(changes)
}
