package study

import (
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Outcome is where a particle is: below Arrived a node of the watershed's lattice, otherwise one of the
// constants plus an offset.
type Outcome uint16

// The outcomes that are not nodes.
const (
	Arrived  Outcome = 65100 // plus the index of the global minimiser
	Higher   Outcome = 65400 // beyond two dimensions, where there is no watershed: plus a Rank of f − f*
	Outside  Outcome = 65500
	Diverged Outcome = 65501
)

// Ranks is how many ranks of f − f* there are: each spans a factor of √10, and the last
// holds everything from Ends.Typical up.
const Ranks = 6

// WholeRun is the At of a basin map that has stops all along the run.
const WholeRun = -1

// Tile is the job that runs some starts of a basin map.
type Tile struct {
	Run       int
	Window    landscape.Box
	Watershed WatershedJob
	At        int // the one step to map, or WholeRun; in one dimension, a step to add to the others

	// The rest is left at zero for the coarsest grid, which is run whole.
	Side     int     // of the grid
	Cells    []int32 // its starts, counted in rows from the bottom
	First    int     // the number of the first one's particle
	LastStop int
}

// Ends is a Tile's answer.
type Ends struct {
	Tile
	Stops    []int     // steps
	Outcomes []Outcome // start i at stop k is at k*len(Cells) + i
	Goal     swarm.Goal
	Through  []float64 // a point of the slice
	// Typical is the median of f − f* over the box.
	Typical float64
	// Finest is the side of the last grid, and Complete that of the last on which every start is run.
	Finest, Complete int
	PerTile          int // starts of a job

	// grid holds, in a map's first tile, all that has been built on it. So the map is kept while another is refined.
	grid atomic.Pointer[grid]
}

// Basin is the index of the watershed's minimum that an outcome drains into, or −1. The watershed may be nil.
func (e *Ends) Basin(w *Watershed, outcome Outcome) int {
	switch {
	case outcome >= Arrived || w == nil:
		return -1
	case w.Side == e.Watershed.Side && slices.Equal(w.Window, e.Watershed.Window):
		return int(w.Drains[outcome])
	}
	return w.Basin(e.Watershed.Position(int(outcome)))
}

// RankTop is the f − f* at which a rank ends.
func (e *Ends) RankTop(rank int) float64 { return e.Typical * math.Pow(10, float64(rank+2-Ranks)/2) }

// FullSide is the side of a basin map in one and in two dimensions, where its cost allows.
var FullSide = [...]int{1: 1024, 2: 256}

func power(side, dims int) int { return int(math.Pow(float64(side), float64(dims))) }

// Do runs the starts.
func (t Tile) Do(plan *scene.Plan) (any, error) {
	r := plan.Runs[t.Run]
	e := &Ends{Tile: t}
	if err := e.plan(r); err != nil {
		return nil, err
	}
	spec, err := planeOf(r, t.Watershed.Slice)
	if err != nil {
		return nil, err
	}
	e.Through, e.Outcomes = spec.Through, make([]Outcome, (e.LastStop+1)*len(e.Cells))
	threads := runtime.GOMAXPROCS(0)
	if plan.Threads > 0 {
		threads = min(threads, plan.Threads)
	}
	var group errgroup.Group
	for from, share := 0, max(len(e.Cells)/threads+1, 4*lanes); from < len(e.Cells); from += share {
		group.Go(func() error { return e.run(r, from, min(share, len(e.Cells)-from)) })
	}
	return e, group.Wait()
}

// plan sizes the map to what the run costs.
func (e *Ends) plan(r *swarm.Run) (err error) {
	const firstBudget, completeBudget, mostTiles, fewest = pieceWork, 5e8, 200, 64
	budget, dims, l := 1.6e10, len(e.Window), r.Landscape
	if l.Dim > 2 {
		budget /= 6 // a slice is worth less
	}
	if e.Goal, err = r.Goal(); err != nil {
		return err
	}
	if len(e.Goal.Points) == 0 {
		e.Goal.Value = math.Inf(-1)
	}
	step := r.StepWork()
	steps := afford(budget/4, fewest*step+callWork, 1, r.Steps())
	stops := min(afford(max(step*float64(steps), 2000), optim.PointWork(l, 0), 1, 20*(3-dims)), steps)
	for k := range stops + 1 {
		// Closer together at first, when most changes.
		share := float64(k) / float64(max(stops, 1))
		e.Stops = append(e.Stops, int(math.Ceil(float64(steps)*share*(1+share)/2)))
	}
	if ends := layerEnds(r, steps); len(ends) <= stops {
		e.Stops = append(e.Stops, ends...)
	}
	if e.At != WholeRun && dims == 2 {
		e.Stops = nil
	}
	if e.At != WholeRun {
		e.Stops = append(e.Stops, min(e.At, steps))
	}
	slices.Sort(e.Stops)
	e.Stops = slices.Compact(e.Stops)
	work := step*float64(steps) + float64(stops+1)*(optim.PointWork(l, 0)+20)
	largest := func(side int, budget float64, least int) int {
		for power(side, dims) > least && float64(power(side, dims))*work > budget {
			side /= 2
		}
		return side
	}
	e.Finest = largest(FullSide[dims], budget, fewest)
	work = step*float64(slices.Max(e.Stops)) + float64(len(e.Stops))*(optim.PointWork(l, 0)+20)
	e.Complete = largest(e.Finest, completeBudget, 64*64)
	e.PerTile = max(afford(2*pieceWork, work, 4*lanes, 1<<19/(l.Dim+stops)), power(e.Finest, dims)/mostTiles)
	if e.Side == 0 {
		e.Side, e.LastStop = largest(min(e.Finest, FullSide[dims]/4), firstBudget, 16), len(e.Stops)-1
		for cell := range power(e.Side, dims) {
			e.Cells = append(e.Cells, int32(cell))
		}
	}
	if l.Dim > 2 {
		b := scattered(r, 33)
		err = r.Advance(b, 0)
		e.Typical = read(b, e.Goal.Value).Median
	}
	return err
}

// run takes n of the tile's starts through the stops.
func (e *Ends) run(r *swarm.Run, from, n int) error {
	starts := make([]float64, 0, n*len(e.Through))
	for _, through := range e.Through {
		starts = append(starts, slices.Repeat([]float64{through}, n)...)
	}
	for k, cell := range e.Cells[from:][:n] {
		for d, side := range e.Window {
			at := [...]int{int(cell) % e.Side, int(cell) / e.Side}[d]
			share := float64(at)/float64(e.Side) + 0.5/float64(e.Finest)
			starts[e.Watershed.Slice[d]*n+k] = side.Lo + side.Width()*share
		}
	}
	b := r.BeginAt(e.First+from, starts)
	x := make([]float64, b.Dim)
	for k, stop := range e.Stops[:e.LastStop+1] {
		if err := r.Advance(b, stop); err != nil {
			return err
		}
		arrived, err := e.Goal.Arrivals(r.Landscape, b.X, b.F)
		if err != nil {
			return err
		}
		for i := range n {
			for d := range x {
				x[d] = b.X[d*n+i]
			}
			e.Outcomes[k*len(e.Cells)+from+i] = e.outcome(x, b.F[i], arrived[i])
		}
	}
	return nil
}

func (e *Ends) outcome(x []float64, f float64, arrived bool) Outcome {
	if !(math.Abs(f) < optim.Overflow) {
		return Diverged
	}
	if arrived {
		home, _ := e.Goal.Nearest(x)
		return Arrived + min(Outcome(home), Higher-Arrived-1)
	}
	var node int
	switch slice := e.Watershed.Slice; len(x) {
	case 1:
		node = e.Watershed.Node(x[0])
	case 2:
		node = e.Watershed.Node(x[slice[0]], x[slice[1]])
	default:
		if rank := Ranks - 1 + 2*math.Log10((f-e.Goal.Value)/e.Typical); rank > 0 {
			return Higher + Outcome(min(rank, Ranks-1))
		}
		return Higher
	}
	if node < 0 {
		return Outside
	}
	return Outcome(node)
}
