package study

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// Lipschitz is the Lipschitz constant of ∇f_σ against σ, for the paper's Lemma 3.2. Beyond two
// dimensions it is that of a slice through the global minimum. Set Run, Slice and Widest.
type Lipschitz struct {
	Run    int
	Slice  [2]int
	Widest float64

	Sigma    []float64
	Smoothed []float64 // max ‖∇²f_σ‖ over the box
	Raw      []float64 // max ‖∇²f‖ over the box and as far beyond it as the kernel reaches
	Flaw               // if there is one, Raw is no bound
	Rows     int       // of data that stood in for all of them; 0 if none were left out
	Peaks    [][]float64
}

const lipschitzLevels = 25

// Progress implements jobs.Piecewise.
func (s *Lipschitz) Progress() float64 {
	if s.Obstacle == TooCostly || s.Singular() {
		return 1
	}
	return float64(len(s.Sigma)) / lipschitzLevels
}

// Do implements jobs.Piecewise, one σ at a time.
func (s *Lipschitz) Do(plan *scene.Plan) (any, error) {
	next, r := *s, plan.Runs[s.Run]
	spec, err := planeOf(r, s.Slice)
	if err != nil {
		return nil, err
	}
	l, _, rows := spec.Section()
	l.Box, next.Rows = spec.Window, rows
	raw, err := smoothing.NewExact(l, r.Kernel, 0)
	if err != nil {
		return nil, err
	}
	reach, points := Reach(r.Kernel, l.Dim), afford(searchWork/8, optim.HessianWork(l), 64, searchPoints)
	if len(s.Sigma) == 0 {
		if optim.HessianWork(l) > searchWork/1000 {
			next.Obstacle = TooCostly
			return &next, nil
		}
		// A cusp at the minimum is one point, which the searches must be told of.
		next.Peaks = [][]float64{onPlane(spec, spec.Through)}
		next.Flaw, err = roughness(raw, widen(l.Box, reach*s.Widest), next.Peaks, 8*points)
		if err != nil ||
			next.Singular() {
			return &next, err
		}
	}
	// Closer together near 0, where the constant changes fastest.
	share := float64(len(s.Sigma)) / (lipschitzLevels - 1)
	sigma := s.Widest * share * (1 + 2*share) / 3
	var smoothed Spot
	spec.Sigma = sigma
	if next.Obstacle == None {
		smoothed, err = sharpestByQuadrature(l, spec, next.Peaks)
	} else {
		smoothed, err = sharpestOnGrids(spec, next.At)
	}
	if err != nil {
		return nil, err
	}
	next.Peaks = append(slices.Clone(next.Peaks), smoothed.X)
	bound, err := maximize(curvature(raw.Hessians, l.Dim, spectralNorm), widen(l.Box, reach*sigma), next.Peaks, points)
	if len(s.Raw) > 0 { // the region only grows
		bound.Value = max(bound.Value, s.Raw[len(s.Raw)-1])
	}
	next.Sigma, next.Raw = append(slices.Clone(s.Sigma), sigma), append(slices.Clone(s.Raw), bound.Value)
	next.Smoothed = append(slices.Clone(s.Smoothed), smoothed.Value)
	return &next, err
}

func sharpestByQuadrature(l *landscape.Landscape, spec smoothing.FieldSpec, hints [][]float64) (Spot, error) {
	exact, err := smoothing.NewExact(l, spec.Kernel, spec.Sigma)
	if err != nil {
		return Spot{}, err
	}
	points := afford(searchWork, optim.HessianWork(l)*float64(exact.Nodes()), 48, searchPoints)
	return maximize(curvature(exact.Hessians, l.Dim, spectralNorm), l.Box, hints, points)
}

// sharpestOnGrids is for an f whose own Hessian would mislead quadrature, which misses a kink and
// is thrown by a cusp. It takes second differences of the field: over the box, and then closely
// around the sharpest place of that and around the flaw.
func sharpestOnGrids(spec smoothing.FieldSpec, flaw []float64) (Spot, error) {
	const coarseSide, closeSide, closeReach = 129, 49, 4
	box := spec.Window
	coarse, err := heightGridOf(spec, coarseSide)
	if err != nil || spec.Sigma == 0 {
		return Spot{flaw, math.Inf(1)}, err
	}
	best := Spot{X: flaw}
	for _, centre := range [][]float64{coarse.sharpest(box).X, flaw} {
		spec.Window = about(centre, closeReach*spec.Sigma)
		field, err := heightGridOf(spec, closeSide)
		if err != nil {
			return best, err
		}
		if spot := field.sharpest(box); spot.Value > best.Value {
			best = spot
		}
	}
	return best, nil
}

// sharpest is the node within a box where the Hessian, by second differences, has the greatest norm.
func (r heightGrid) sharpest(box landscape.Box) Spot {
	best := Spot{X: centreOf(box)}
	gap := Along(r.position([]float64{1, 1}), r.position([]float64{0, 0}), -1)
	for node, v := range r.Values {
		i, j := node%r.W, node/r.W
		h := []float64{(r.at(i-1, j) + r.at(i+1, j) - 2*v) / (gap[0] * gap[0])}
		if len(gap) == 2 {
			mixed := (r.at(i+1, j+1) + r.at(i-1, j-1) - r.at(i+1, j-1) - r.at(i-1, j+1)) / (4 * gap[0] * gap[1])
			h = append(h, mixed, mixed, (r.at(i, j-1)+r.at(i, j+1)-2*v)/(gap[1]*gap[1]))
		}
		if norm := spectralNorm(spectrum(h, len(gap))); norm > best.Value && inside(box, r.Position(node)) {
			best = Spot{r.Position(node), norm}
		}
	}
	return best
}
