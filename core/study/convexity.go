package study

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// Curvature is the job that finds a Convexity.
type Curvature struct{ Start []float64 }

// Convexity holds the m and M of mI ≼ ∇²f ≼ MI on the sublevel set {f ≤ f(Start)}, which the
// analysis of gradient descent assumes.
type Convexity struct {
	Least, Greatest float64
	Distance        float64 // from Start to the nearest minimiser
	Flaw
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (Curvature) LandscapeOnly() {}

// Do searches the sublevel set.
func (job Curvature) Do(plan *scene.Plan) (any, error) {
	r := plan.Runs[0]
	l := r.Landscape
	goal, err := r.Goal()
	switch {
	case err != nil:
		return nil, err
	case len(goal.Points) == 0:
		return &Convexity{Flaw: Flaw{Obstacle: NoMinimum}}, nil
	case !hessiansAffordable(l):
		return &Convexity{Flaw: Flaw{Obstacle: TooCostly}}, nil
	}
	raw, err := smoothing.NewExact(l, r.Kernel, 0)
	if err != nil {
		return nil, err
	}
	level, err := raw.Values(job.Start)
	if err != nil || !numeric.Finite(level[0]) {
		return &Convexity{Flaw: Flaw{Undefined, job.Start}}, err
	}
	home, distance := goal.Nearest(job.Start)
	set := sublevel{raw, r.Box, goal.Points[home], level[0]}
	c, err := set.convexity(l)
	if err != nil {
		return nil, err
	}
	c.Distance = distance
	if c.Obstacle == None && len(goal.Points) > 1 {
		c.Flaw = Flaw{Stationary, goal.Points[(home+1)%len(goal.Points)]}
	}
	return c, nil
}

// sublevel is the set where f ≤ level, seen from a minimiser.
type sublevel struct {
	raw    *smoothing.Exact
	box    landscape.Box
	centre []float64
	level  float64
}

const edgeRounds = 36

func (s sublevel) convexity(l *landscape.Landscape) (*Convexity, error) {
	cube := slices.Repeat(landscape.Box{{Lo: -1, Hi: 1}}, l.Dim)
	points := afford(searchWork, optim.HessianWork(l)+edgeRounds*optim.PointWork(l, 0), 8, searchPoints)
	hints := [][]float64{centreOf(cube)}
	over := func(g objective) objective {
		return func(p []float64) ([]float64, error) {
			x, err := s.place(p)
			if err != nil {
				return nil, err
			}
			return g(x)
		}
	}
	flaw, err := roughness(s.raw, enclose(s.box, s.centre), [][]float64{s.centre}, 8*points)
	if err != nil {
		return nil, err
	}
	if flaw.At != nil {
		if f, err := s.raw.Values(flaw.At); err != nil || f[0] <= s.level {
			return &Convexity{Flaw: flaw}, err
		}
	}
	least, err := minimize(over(curvature(s.raw.Hessians, l.Dim, leastCurvature)), cube, hints, points)
	if err != nil {
		return nil, err
	}
	greatest, err := maximize(over(curvature(s.raw.Hessians, l.Dim, spectralNorm)), cube, hints, points)
	if err != nil {
		return nil, err
	}
	c := &Convexity{Least: least.Value, Greatest: greatest.Value}
	if !numeric.Finite(c.Least + c.Greatest) {
		c.Obstacle = Undefined
	} else if c.Least <= 1e-12*c.Greatest {
		c.Obstacle = NotConvex
		c.At, err = s.place(least.X)
	}
	return c, err
}

// place maps points of the cube [−1, 1]ⁿ onto the set: its centre to the minimiser and its
// surface to the set's edge, which is found along each ray by doubling and then bisection.
func (s sublevel) place(p []float64) ([]float64, error) {
	n := len(p) / len(s.centre)
	radius, within, beyond := make([]float64, n), make([]float64, n), slices.Repeat([]float64{math.Inf(1)}, n)
	for at, v := range p {
		radius[at%n] = max(radius[at%n], math.Abs(v), 1e-300)
	}
	x := make([]float64, len(p))
	aim := func(length func(i int) float64) {
		for at, v := range p {
			d, i := at/n, at%n
			x[at] = s.centre[d] + v/radius[i]*length(i)*(s.box[d].Hi-s.box[d].Lo)
		}
	}
	trial := func(i int) float64 { return min((within[i]+beyond[i])/2, max(2*within[i], 0.125)) }
	for range edgeRounds {
		aim(trial)
		values, err := s.raw.Values(x)
		if err != nil {
			return nil, err
		}
		for i, f := range values {
			if f <= s.level {
				within[i] = trial(i)
			} else {
				beyond[i] = trial(i)
			}
		}
	}
	aim(func(i int) float64 { return radius[i] * within[i] })
	return x, nil
}
