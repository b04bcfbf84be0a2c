package study

import (
	"math"
	"runtime"
	"slices"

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

// Tile is the job that runs some starts of a basin map. Starts are numbered from coarse to fine,
// so that the first side² of them (side, in one dimension) are an even grid for each power of two.
type Tile struct {
	Run         int
	Window      landscape.Box
	Watershed   WatershedJob
	At          int // if above 0, the one step to map; in one dimension, a step to add to the others
	First, Size int // the starts; with no Size, the coarsest grid
}

// Ends is a Tile's answer.
type Ends struct {
	Tile
	Stops    []int     // steps
	Outcomes []Outcome // start i at stop k is at k*Size + i
	Goal     swarm.Goal
	Through  []float64 // a point of the slice
	// Typical is the median of f − f* over the box.
	Typical float64
	// Coarsest and Finest are the sides of the first and last grids, and PerTile the starts of a job.
	Coarsest, Finest, PerTile int
}

// RankTop is the f − f* at which a rank ends.
func (e *Ends) RankTop(rank int) float64 { return e.Typical * math.Pow(10, float64(rank+2-Ranks)/2) }

// FullSide is the side of a basin map in one and in two dimensions, where its cost allows.
var FullSide = [...]int{1: 1024, 2: 256}

// Cell gives the column and row, on the full map, of a start.
func Cell(start, dims int) (i, j int) {
	for stride := FullSide[dims] / 2; start > 0; stride, start = stride/2, start>>dims {
		i, j = i+stride*(start&1), j+stride*(start>>1&1)*(dims-1)
	}
	return i, j
}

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
	e.Through, e.Outcomes = spec.Through, make([]Outcome, len(e.Stops)*e.Size)
	threads := runtime.GOMAXPROCS(0)
	if plan.Threads > 0 {
		threads = min(threads, plan.Threads)
	}
	var group errgroup.Group
	for from, share := 0, max(e.Size/threads, 4*lanes); from < e.Size; from += share {
		group.Go(func() error { return e.run(r, from, min(share, e.Size-from)) })
	}
	return e, group.Wait()
}

// plan sizes the map to what the run costs.
func (e *Ends) plan(r *swarm.Run) (err error) {
	const firstBudget, mostTiles, fewest = pieceWork, 200, 64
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
	if e.At > 0 && dims == 2 {
		e.Stops = nil
	}
	if e.At > 0 {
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
	e.Coarsest = largest(min(e.Finest, FullSide[dims]/4), firstBudget, 16)
	e.PerTile = max(afford(2*pieceWork, work, 4*lanes, 1<<19/(l.Dim+stops)), power(e.Finest, dims)/mostTiles)
	if e.Size == 0 {
		e.Size = power(e.Coarsest, dims)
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
	dims := len(e.Window)
	starts := make([][]float64, n)
	for k := range starts {
		i, j := Cell(e.First+from+k, dims)
		starts[k] = slices.Clone(e.Through)
		for d, at := range []int{i, j}[:dims] {
			share := float64(at)/float64(FullSide[dims]) + 0.5/float64(e.Finest)
			starts[k][e.Watershed.Slice[d]] = e.Window[d].Lo + e.Window[d].Width()*share
		}
	}
	b := r.BeginAt(e.First+from, swarm.Columns(starts...))
	x := make([]float64, b.Dim)
	for k, stop := range e.Stops {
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
			e.Outcomes[k*e.Size+from+i] = e.outcome(x, b.F[i], arrived[i])
		}
	}
	return nil
}

func (e *Ends) outcome(x []float64, f float64, arrived bool) Outcome {
	if !(math.Abs(f) < 1e150) {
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
