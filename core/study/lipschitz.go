package study

import (
	"slices"

	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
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

// Progress implements Piecewise.
func (s *Lipschitz) Progress() float64 {
	if s.Obstacle == TooCostly {
		return 1
	}
	return float64(len(s.Sigma)) / lipschitzLevels
}

// Do implements Piecewise, one σ at a time.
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
	reach, points := Reach(r.Kernel, l.Dim), afford(searchWork/8, hessianWork(l), 64, searchPoints)
	if len(s.Sigma) == 0 {
		if hessianWork(l) > searchWork/1000 {
			next.Obstacle = TooCostly
			return &next, nil
		}
		// A cusp at the minimum is one point, which the searches must be told of.
		next.Peaks = [][]float64{onPlane(spec, spec.Through)}
		if next.Flaw, err = roughness(raw, widen(l.Box, reach*s.Widest), next.Peaks, 8*points); err != nil {
			return nil, err
		}
	}
	// Closer together near 0, where the constant changes fastest.
	share := float64(len(s.Sigma)) / (lipschitzLevels - 1)
	sigma := s.Widest * share * (1 + 2*share) / 3
	exact, err := smoothing.NewExact(l, r.Kernel, sigma)
	if err != nil {
		return nil, err
	}
	smoothed, err := peak(curvature(exact, l.Dim, spectralNorm), l.Box, next.Peaks,
		afford(searchWork, hessianWork(l)*float64(exact.Nodes()), 48, searchPoints))
	if err != nil {
		return nil, err
	}
	next.Peaks = append(slices.Clone(next.Peaks), smoothed.X)
	bound, err := peak(curvature(raw, l.Dim, spectralNorm), widen(l.Box, reach*sigma), next.Peaks, points)
	if len(s.Raw) > 0 { // the region only grows
		bound.Value = max(bound.Value, s.Raw[len(s.Raw)-1])
	}
	next.Sigma, next.Raw = append(slices.Clone(s.Sigma), sigma), append(slices.Clone(s.Raw), bound.Value)
	next.Smoothed = append(slices.Clone(s.Smoothed), smoothed.Value)
	return &next, err
}

// planeOf describes a run's box as a field: beyond two dimensions, on the slice through the
// global minimum or, if there is none, through the box's centre.
func planeOf(r *swarm.Run, slice [2]int) (smoothing.FieldSpec, error) {
	spec := smoothing.FieldSpec{Landscape: r.Landscape, Kernel: r.Kernel, Slice: slice}
	for _, d := range slice[:min(len(r.Box), 2)] {
		spec.Window = append(spec.Window, r.Box[d])
	}
	goal, err := r.Goal()
	if spec.Through = centreOf(r.Box); len(goal.Points) > 0 {
		spec.Through = goal.Points[0]
	}
	return spec, err
}

// onPlane gives the coordinates of x that a field's window spans.
func onPlane(spec smoothing.FieldSpec, x []float64) []float64 {
	if len(x) == 1 {
		return x
	}
	return []float64{x[spec.Slice[0]], x[spec.Slice[1]]}
}
