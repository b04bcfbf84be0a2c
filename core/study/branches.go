package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// Branches follows the local minimisers of f_σ in a window as σ falls to 0. Beyond two dimensions
// they are those of a slice through the global minimum. Set the fields down to Start.
type Branches struct {
	Kernel string
	Window landscape.Box
	Slice  [2]int
	Widest float64
	Layers []float64 // the widths of a chain, in the order that it takes them
	Start  []float64 // of that chain

	Levels  []Level   // from Widest down
	Chain   []Link    // one for each of Layers, once finished
	Through []float64 // a point of the slice
	Rows    int       // of data that stood in for all of them; 0 if none were left out
	Count   int       // of levels, when finished
	Pole    []float64 // where f has one in the window, which leaves nothing to follow
}

// Level is the minimisers at one σ.
type Level struct {
	Sigma   float64
	Minima  []Spot // the lowest few, lowest first
	Count   int    // of all of them
	Globals int    // how many of the first are global within the window
	// Parents has for each the minimiser of the level above that descends into it, or −1 where a
	// branch appears.
	Parents []int
}

// Link is one layer of a chain, solved exactly: descent on f_σ from where the last layer ended.
type Link struct {
	Sigma    float64
	From, To []float64 // the same if there is no minimiser to descend to
	Found    bool
	Global   bool
	Curve    []float64 // f_σ evenly across the window, in one dimension
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (*Branches) LandscapeOnly() {}

// Progress implements jobs.Piecewise.
func (b *Branches) Progress() float64 {
	switch {
	case b.Pole != nil:
		return 1
	case b.Count == 0:
		return 0
	}
	return float64(len(b.Levels)+len(b.Chain)) / float64(b.Count+len(b.Layers))
}

// Do implements jobs.Piecewise: the chain first, then the levels.
func (b *Branches) Do(plan *scene.Plan) (any, error) {
	spec, err := planeOf(plan.Runs[0], b.Slice)
	if err != nil {
		return nil, err
	}
	spec.Kernel, spec.Window = smoothing.KernelNamed(b.Kernel), b.Window
	next := *b
	next.Through = spec.Through
	if b.Count == 0 && spec.Landscape.Dim <= 2 {
		next.Pole, err = poleIn(spec.Landscape, b.Window)
		if next.Pole != nil || err != nil {
			return &next, err
		}
	}
	next.Levels, next.Chain = slices.Clone(b.Levels), slices.Clone(b.Chain)
	side, perPiece := 1537, 40
	next.Count = 161
	if len(b.Window) == 2 {
		side, perPiece, next.Count = 161, 4, 57
	}
	for range perPiece {
		if next.Progress() == 1 {
			break
		}
		chaining := len(next.Chain) < len(b.Layers)
		spec.Sigma = b.Widest * (1 - float64(len(next.Levels))/float64(next.Count-1))
		if chaining {
			spec.Sigma = b.Layers[len(next.Chain)]
		}
		field, err := heightGridOf(spec, side)
		if err != nil {
			return nil, err
		}
		next.Rows = field.Rows
		if chaining {
			next.extendChain(spec, field)
		} else {
			next.addLevel(spec.Sigma, field.watershed())
		}
	}
	return &next, nil
}

func (b *Branches) extendChain(spec smoothing.FieldSpec, field heightGrid) {
	link, w := Link{Sigma: spec.Sigma, From: onPlane(spec, b.Start)}, field.watershed()
	if len(b.Chain) > 0 {
		link.From = b.Chain[len(b.Chain)-1].To
	}
	link.To = link.From
	if basin := w.Basin(link.From); basin >= 0 {
		link.To, link.Found, link.Global = w.Minima[basin].X, true, basin < w.Globals
	}
	if field.H == 1 {
		link.Curve = field.Values
	}
	b.Chain = append(b.Chain, link)
}

func (b *Branches) addLevel(sigma float64, w *Watershed) {
	const mostBranches = 150
	kept := min(len(w.Minima), mostBranches)
	level := Level{
		Sigma: sigma, Minima: w.Minima[:kept], Count: len(w.Minima), Globals: min(w.Globals, kept),
		Parents: slices.Repeat([]int{-1}, kept),
	}
	if len(b.Levels) > 0 {
		gaps := slices.Repeat([]float64{math.Inf(1)}, len(w.Minima))
		for parent, above := range b.Levels[len(b.Levels)-1].Minima {
			if child := w.Basin(above.X); child >= 0 && child < kept {
				if gap := floats.Distance(above.X, w.Minima[child].X, 2); gap < gaps[child] {
					gaps[child], level.Parents[child] = gap, parent
				}
			}
		}
		level.joinForks(b.Levels[len(b.Levels)-1])
	}
	b.Levels = append(b.Levels, level)
}

// joinForks gives a parent to a branch that splits from another. Descent from the fork takes only
// one side, but the other side lies about as near to it, the opposite way.
func (l *Level) joinForks(above Level) {
	for child, parent := range slices.Clone(l.Parents) {
		if parent < 0 {
			continue
		}
		fork := above.Minima[parent].X
		stride := Along(l.Minima[child].X, fork, -1)
		mirror := Along(fork, stride, -1)
		for twin, m := range l.Minima {
			if l.Parents[twin] < 0 && floats.Distance(m.X, mirror, 2) < Norm(stride)/2 {
				l.Parents[twin] = parent
			}
		}
	}
}
