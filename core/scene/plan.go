package scene

import (
	"sort"

	"mlsgd/core/dataset"
	"mlsgd/core/landscape"
	"mlsgd/core/swarm"
)

// Plan is a compiled scene. It is immutable and safe across goroutines.
type Plan struct {
	Scene  Scene
	Title  string
	Runs   []*swarm.Run // all on one landscape, from the same starts
	Labels []string     // one for each run
	Fair   bool         // the runs have the same budget of evaluations
	// NeedsTuning is set by tune=true. Until Tuned has chosen them, the runs have the settings that it starts from.
	NeedsTuning bool
	View        View
	Lesson      *OpenLesson // nil unless the scene is a lesson
	// Threads is the most cores to use; 0 means every core.
	Threads int
	// Notes are things the user should know, such as rows of data left out.
	Notes []string
	// RunKey is equal in two plans while every particle's path is.
	RunKey string
	// LandscapeKey is equal in two plans while the landscape and its box are.
	LandscapeKey string

	sheet     *dataset.Sheet // the user's data, with the columns that are not in use
	lessons   []Lesson
	judged    *int // if set, Run leaves out the other runs, as no verdict depends on them
	landscape *landscape.Landscape
	common    values   // the shared settings in force
	perRun    []values // each run's settings in force
}

// View holds the settings that change the picture and restart nothing.
type View struct {
	Kind    string // data, map, surface, step, continuation, chart, theory, basins or sweep
	Chart   string // curves, error, arrived or losses
	Axis    string // steps, epochs or evaluations
	Log     bool
	Theory  string // variance, sgd, linear or lipschitz
	Sweep   Sweep
	Overlay bool
	Theme   string // light, dark, projector or print
	Titled  bool   // exports carry the title
	Speed   float64
	// Principal is set if the map shows the plane of the picked path, and so has no Window or Slice.
	Principal bool
	// Window is the part in sight: one Range in one dimension, otherwise two,
	// along the coordinates of Slice.
	Window landscape.Box
	// Framed is set if the map is to frame its one path, and show Window only until that is known.
	Framed bool
	// Arrows and Hessian are drawn on the map, and the chart stands Beside it.
	Arrows, Hessian, Beside bool

	Slice  [2]int     // the coordinates shown, from 0
	Orbit  [3]float64 // yaw and pitch in degrees, and zoom
	Smooth float64    // the σ at which the landscape is drawn; negative follows the layers
	Moment int        // negative when unset: live views play from 0, stills show the end
	// Run and Particle are the picked ones, from 0.
	Run, Particle int
	// Dropped are the starts of extra particles, each with every coordinate.
	// The i-th has the index Particles + i in every run.
	Dropped [][]float64
}

// Landscape returns the landscape that all runs share.
func (p *Plan) Landscape() *landscape.Landscape { return p.landscape }

// Focused returns the plan as it is with a run in focus, for its Controls and Values. Its Scene is unchanged.
func (p *Plan) Focused(run int) *Plan {
	focused := *p
	focused.View.Run = run
	return &focused
}

// Length returns the last moment of the timeline: the steps of the longest run.
// Fair runs get enough moments that none of their steps is passed over.
func (p *Plan) Length() int {
	length := 0
	for _, run := range p.Runs {
		length = max(length, run.Steps())
		if p.Fair {
			length = max(length, cheapestSteps(run))
		}
	}
	return length
}

// cheapestSteps is how many of a run's cheapest steps would spend what all its steps do.
func cheapestSteps(run *swarm.Run) int {
	total, cheapest := run.Cost(run.Steps()), run.LeastStepCost()
	return (total + cheapest - 1) / cheapest
}

// StepOf returns the step that a run has reached at a moment. Fair runs spend
// their evaluations at the same pace and finish together; other runs take one
// step a moment and wait at their end.
func (p *Plan) StepOf(run, moment int) int {
	r, length := p.Runs[run], p.Length()
	steps := r.Steps()
	moment = max(moment, 0)
	if !p.Fair || moment >= length {
		return min(moment, steps)
	}
	spent := float64(r.Cost(steps)) * float64(moment) / float64(length)
	return sort.Search(steps, func(step int) bool { return float64(r.Cost(step+1)) > spent })
}

// MomentOf returns the first moment at which a run has reached a step, or else the last.
func (p *Plan) MomentOf(run, step int) int {
	r, length := p.Runs[run], p.Length()
	switch {
	case step > r.Steps():
		return length
	case !p.Fair:
		return max(step, 0)
	}
	needed, total := float64(r.Cost(step)), float64(r.Cost(r.Steps()))
	return sort.Search(length, func(moment int) bool { return needed <= total*float64(moment)/float64(length) })
}

// Value returns the text of a setting as it is in force, after presets,
// suggestions and defaults. A run's setting given by its plain key is that of
// the focused run.
func (p *Plan) Value(key string) string {
	run, name := splitKey(key)
	if v, ok := p.common[name]; ok {
		return v.text
	}
	if run == shared {
		run = p.View.Run
	}
	if run >= len(p.perRun) {
		return ""
	}
	return p.perRun[run][name].text
}

// CheckLive refuses a plan whose particles are too many to hold all at once, as
// whatever draws them must. A run that only reports streams them instead.
func (p *Plan) CheckLive() error {
	first := p.Runs[0]
	// Besides its coordinates, a particle holds about as much as two more.
	most := MaxLiveCoordinates / (len(p.Runs) * (first.Landscape.Dim + 2))
	state := 1
	for _, run := range p.Runs {
		state += run.Slots()
	}
	most = min(most, MaxLiveState/state)
	if first.Particles > most {
		return refuse("particles",
			"particles takes at most %s for a picture of this scene, not %s; mlsgd run takes more",
			Count(most), Count(first.Particles))
	}
	return nil
}
