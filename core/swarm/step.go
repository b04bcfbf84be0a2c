package swarm

import (
	"slices"

	"mlsgd/core/descent"
	"mlsgd/core/smoothing"
)

// overflow is the size from which a value or a gradient counts as diverged: its square still fits.
const overflow = 1e150

// layer takes the steps of the paper's Algorithm 2 at one width.
type layer struct {
	*Run
	sigma     float64
	source    smoothing.Source
	exact     *smoothing.Exact // in place of source, for line searches and Newton
	tolerance float64
}

func (r *Run) descend(sigma float64) (_ stepper, err error) {
	y := &layer{Run: r, sigma: sigma}
	if r.noiseless(sigma) {
		y.tolerance = r.Tolerance
	}
	switch {
	case r.needsExact():
		y.exact, err = smoothing.NewExact(r.Landscape, r.Kernel, sigma)
	case sigma == 0:
		y.source = smoothing.Sampling(r.Landscape, smoothing.RawGradient)
	default:
		y.source, err = r.Estimator.New(r.Landscape, r.Kernel, sigma)
	}
	return y.step, err
}

// step finds the gradient, lets the rule turn it into a direction, and moves along that.
func (y *layer) step(l *live, k int) error {
	ruleSlots := len(y.Rule.Memory) * len(l.x)
	p := descent.Points{N: l.n, Dim: y.Landscape.Dim, K: k, G: l.gradient, Memory: l.state[:ruleSlots]}
	var f []float64
	var err error
	if y.exact != nil {
		f, p.G, err = y.exact.Gradients(l.x)
	} else {
		err = y.source(l.workspace, y.query(l), l.state[ruleSlots:], p.G)
	}
	if err == nil && y.Rule.NeedsHessian {
		p.Hessian, err = y.exact.Hessians(l.x)
	}
	if err != nil {
		return err
	}
	l.spent += y.stepCost(y.sigma)
	if l.detail != nil {
		l.detail.noteGradient(f, &p)
	}
	l.screen(p.G, y.tolerance)

	if y.Method.Searching() {
		return y.search(l, f, &p)
	}
	y.Rule.Apply(&y.Method, &p)
	if y.Rule.NeedsHessian {
		l.screen(p.G, 0) // a nearly flat Hessian can overflow the direction
	}
	rate := y.RateAt(l.block.Step)
	descent.Move(l.x, p.G, rate)
	if l.detail != nil {
		l.detail.noteMove(&p, rate)
	}
	return nil
}

func (y *layer) query(l *live) smoothing.Query {
	q := smoothing.Query{N: l.n, X: l.x, Keys: l.keys, StepKey: l.stepKey, Sigma: y.sigma, Batch: y.Batch}
	if y.sigma > 0 {
		q.Samples = y.Estimator.Draws(y.Samples)
	}
	return q
}

// screen stops the particles whose gradient has overflowed, is undefined or is within the
// tolerance, and clears it.
func (l *live) screen(g []float64, tolerance float64) {
	if tolerance == 0 && squaredNorm(g) < overflow*overflow {
		return
	}
	for i := range l.n {
		squared := 0.0
		for at := i; at < len(g); at += l.n {
			squared += float64(g[at] * g[at])
		}
		switch {
		case !(squared < overflow*overflow):
			l.stop(i, Diverged)
		case tolerance > 0 && squared <= tolerance*tolerance:
			l.stop(i, Converged)
		default:
			continue
		}
		for at := i; at < len(g); at += l.n {
			g[at] = 0
		}
	}
}

// squaredNorm runs on every step, so it keeps four sums going at once.
func squaredNorm(v []float64) float64 {
	var a, b, c, d float64
	for ; len(v) >= 4; v = v[4:] {
		a, b, c, d = a+v[0]*v[0], b+v[1]*v[1], c+v[2]*v[2], d+v[3]*v[3]
	}
	for _, x := range v {
		a += x * x
	}
	return a + b + c + d
}

func (y *layer) search(l *live, f []float64, p *descent.Points) error {
	lines := descent.Lines{N: l.n, X: l.x, F: f, G: slices.Clone(p.G), D: p.G, Evaluate: y.exact.Gradients}
	for _, side := range y.Box {
		lines.BoxSize = max(lines.BoxSize, side.Hi-side.Lo)
	}
	if l.detail != nil {
		lines.Observe = func(t descent.Trial) { l.detail.Trials = append(l.detail.Trials, t) }
	}
	y.Rule.Apply(&y.Method, p)
	l.screen(p.G, 0)
	rays, err := lines.Search(&y.Method)
	if err != nil {
		return err
	}
	for i := range rays {
		l.block.Evaluations += float64(rays[i].Trials)
		switch rays[i].Outcome {
		case descent.NoLower:
			l.stop(i, Stalled)
		case descent.Unbounded:
			l.stop(i, Diverged)
		}
	}
	if l.detail != nil {
		l.detail.noteMove(p, rays[0].End.T)
	}
	return nil
}
