package study

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// Plane is the points Origin + x·Directions[0] + y·Directions[1].
type Plane struct {
	Origin     []float64
	Directions [2][]float64
	// Shares are the parts of some points' variance that lie along each direction; 0 if the points do not vary.
	Shares [2]float64
}

// Project gives the coordinates of a point's foot on the plane, whose directions must be orthonormal.
func (p *Plane) Project(point []float64) (x, y float64) {
	for d, at := range point {
		x += (at - p.Origin[d]) * p.Directions[0][d]
		y += (at - p.Origin[d]) * p.Directions[1][d]
	}
	return x, y
}

// principalPlane lays the two principal directions of some points through an origin. Weights may be nil.
func principalPlane(points []swarm.Floats, weights, origin []float64) (Plane, error) {
	dim := len(origin)
	p := Plane{Origin: origin, Directions: [2][]float64{make([]float64, dim), make([]float64, dim)}}
	if !slices.ContainsFunc(points, func(x swarm.Floats) bool { return !slices.Equal(x, points[0]) }) {
		p.Directions[0][0], p.Directions[1][1] = 1, 1
		return p, nil
	}
	var pc stat.PC
	if !pc.PrincipalComponents(mat.NewDense(len(points), dim, slices.Concat(points...)), weights) {
		return p, errors.New("the principal directions could not be found")
	}
	var vectors mat.Dense
	pc.VectorsTo(&vectors)
	variances := pc.VarsTo(nil)
	for k, direction := range p.Directions {
		mat.Col(direction, k, &vectors)
		p.Shares[k] = variances[k] / floats.Sum(variances)
	}
	return p, nil
}

// Trajectory follows one particle, and then finds the plane of its path's two principal directions through the
// path's end (Li et al., arXiv 1712.09913, section 7). Set Run and Particle.
type Trajectory struct {
	Run      int
	Particle Pick

	Walk
	Points []swarm.Floats // at each stop so far, until it diverges; dropped once they are projected

	// These are set at the end.
	Plane  Plane
	X, Y   swarm.Floats  // the path on the plane, at the first of the Stops
	Window landscape.Box // holds the path
}

// Do implements jobs.Piecewise.
func (t *Trajectory) Do(plan *scene.Plan) (_ any, err error) {
	// The decomposition takes about dim·stops² operations.
	const budget, decompositionWork, farthest = 1.5e9, 8e6, 1e100
	next, r := *t, plan.Runs[t.Run]
	if t.Block == nil {
		alone := *r
		alone.Particles = 1
		stops := min(int(math.Sqrt(decompositionWork/float64(r.Landscape.Dim))), 400)
		next.Walk, err = newWalk(&alone, budget, stops, 0)
		if err != nil {
			return nil, err
		}
		next.Block = t.Particle.begin(r)
	}
	next.Points = slices.Clone(t.Points)
	next.Walk, err = next.further(r, func(b *swarm.Block) error {
		if b.Step == 0 || b.Status[0] != swarm.Diverged && floats.Norm(b.X, 2) < farthest {
			next.Points = append(next.Points, b.Position(0))
		}
		return nil
	})
	if err == nil && next.Progress() == 1 {
		err = next.project(r)
	}
	return &next, err
}

func (t *Trajectory) project(r *swarm.Run) (err error) {
	// The stops are uneven, so each counts for the steps that are nearest to it.
	last := len(t.Points) - 1
	weights := make([]float64, len(t.Points))
	for i := range last {
		half := float64(t.Stops[i+1]-t.Stops[i]) / 2
		weights[i] += half
		weights[i+1] += half
	}
	weights[0] += 0.5
	weights[last] += 0.5
	t.Plane, err = principalPlane(t.Points, weights, t.Points[last])
	if err != nil {
		return err
	}
	// A direction's sign is free. The path is made to run from the upper left.
	x, y := t.Plane.Project(t.Points[0])
	floats.Scale(math.Copysign(1, -x), t.Plane.Directions[0])
	floats.Scale(math.Copysign(1, y), t.Plane.Directions[1])
	t.X, t.Y = nil, nil
	for _, point := range t.Points {
		x, y := t.Plane.Project(point)
		t.X, t.Y = append(t.X, x), append(t.Y, y)
	}
	// The window is square, so that it fits a straight path too.
	reach := 0.68 * max(floats.Max(t.X)-floats.Min(t.X), floats.Max(t.Y)-floats.Min(t.Y))
	if !(reach > 1e-9*r.Box.Narrowest()) {
		reach = r.Box.Narrowest() / 2
	}
	t.Points, t.Window = nil, nil
	for _, along := range []swarm.Floats{t.X, t.Y} {
		middle := (floats.Min(along) + floats.Max(along)) / 2
		t.Window = append(t.Window, landscape.Range{Lo: middle - reach, Hi: middle + reach})
	}
	return nil
}
