package sweep

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

const (
	pieceTime = 60 * time.Millisecond
	// stripes is how many jobs share the points of the view's grid, and so how many workers can.
	stripes = 4
)

// OfView is the grid of a plan with view=sweep. Unlike New it compiles nothing, so it is quick at any size.
func OfView(plan *scene.Plan) *Grid {
	g := gridOn(plan, plan.View.Sweep.Axes)
	g.Measure, g.Within, g.Heat = plan.View.Sweep.Measure, plan.View.Sweep.Within, len(g.Axes) > 1
	return g
}

func gridOn(plan *scene.Plan, axes []Axis) *Grid {
	g := &Grid{Axes: axes, Runs: len(plan.Runs), base: plan.SweptScene(axes), cells: 1}
	for _, a := range axes {
		g.cells *= len(a.Values)
	}
	return g
}

// Particles is how many of a plan's particles the view runs at each point: fewer where the grid is large or dear.
func (g *Grid) Particles(plan *scene.Plan) int {
	const fewest, most, work = 16, 400, 3e9 // nanoseconds, roughly
	each := 0.0
	for _, run := range plan.Runs {
		each += run.StepWork() * float64(run.Steps())
	}
	affordable := int(min(max(work/(each*float64(g.cells)), fewest), most)) / fewest * fewest
	return min(plan.Runs[0].Particles, affordable)
}

// Follow declares the jobs of the view's grid, and returns the rows so far, in order, and the share that is done.
func (g *Grid) Follow(source jobs.Source, plan *scene.Plan) (rows []Row, progress float64, err error) {
	var parts [stripes][]Row
	for i := range stripes {
		start := stripe{Axes: g.Axes, Within: g.Within, Particles: g.Particles(plan), Cell: i, Cells: g.cells}
		state, err := jobs.Follow(source, "sweep/"+strconv.Itoa(i), start)
		if err != nil {
			return nil, 0, err
		}
		// The answer to an earlier job may stand in, if it has the same points.
		if reflect.DeepEqual(state.Axes, g.Axes) {
			parts[i], progress = state.Rows, progress+state.Progress()/stripes
		}
	}
	return g.interleaved(parts), progress, nil
}

// interleaved puts the stripes' rows in the order of the points. It runs in every frame, so it does not sort.
func (g *Grid) interleaved(parts [stripes][]Row) []Row {
	rows := make([]Row, 0, stripes*len(parts[0]))
	for cell := range g.cells {
		part, at := &parts[cell%stripes], g.at(cell)
		for ; len(*part) > 0 && slices.Equal((*part)[0].At, at); *part = (*part)[1:] {
			if row := (*part)[0]; row.Run < g.Runs {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// stripe is the job of every stripes-th point of a grid. It takes all the measures, so that a change of that key
// costs no work.
type stripe struct {
	Axes      []Axis
	Within    float64
	Particles int

	Cell, Cells int
	Descents    []descent // of the point in hand, one for each run that has begun
	Rows        []Row
}

func init() { jobs.Register(stripe{}, stripe{}) }

// Progress implements jobs.Piecewise.
func (s stripe) Progress() float64 { return min(float64(s.Cell)/float64(s.Cells), 1) }

// Do implements jobs.Job.
func (s stripe) Do(plan *scene.Plan) (any, error) {
	g, deadline := gridOn(plan, s.Axes), time.Now().Add(pieceTime)
	s.Rows, s.Descents = slices.Clone(s.Rows), slices.Clone(s.Descents)
	for i, d := range s.Descents {
		s.Descents[i] = descent{d.Block.Clone(), slices.Clone(d.Steps)}
	}
	for s.Cell < s.Cells && time.Now().Before(deadline) {
		rows, err := s.advance(g, deadline)
		if err != nil {
			// One point that cannot run, such as a batch beyond the rows, leaves the others worth seeing.
			for run := range g.Runs {
				rows = append(rows, Row{At: g.at(s.Cell), Run: run, Refused: err.Error()})
			}
		}
		if rows != nil {
			s.Rows, s.Descents, s.Cell = append(s.Rows, rows...), nil, s.Cell+stripes
		}
	}
	return s, nil
}

// advance takes the point in hand further, and returns its rows once it is finished.
func (s *stripe) advance(g *Grid, deadline time.Time) ([]Row, error) {
	at := g.at(s.Cell)
	plan, err := g.compile(at)
	if err != nil {
		return nil, err
	}
	reporter, samples := scene.NewReporter(plan), make([]sample, len(plan.Runs))
	for i, run := range plan.Runs {
		if i == len(s.Descents) {
			s.Descents = append(s.Descents, begin(run, s.particlesOf(run)))
		}
		d := &s.Descents[i]
		finished, err := d.advance(run, s.Within, deadline)
		if !finished || err != nil {
			return nil, err
		}
		reporter.Add(i, d.Block)
		samples[i].add(d.Block)
		samples[i].Steps = slices.Clone(d.Steps)
	}
	report, err := reporter.Report(0)
	if err != nil {
		return nil, err
	}
	return g.rows(at, plan, report, samples)
}

func (s *stripe) particlesOf(run *swarm.Run) int {
	if isDeterministic(run) {
		return 1
	}
	const mostNumbers = 1 << 18 // a cell's block travels in one message
	return min(s.Particles, run.Particles, max(mostNumbers/run.Landscape.Dim, 1))
}
