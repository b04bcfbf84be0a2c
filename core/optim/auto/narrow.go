package auto

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linalg"
	"mlsgd/core/smoothing"
)

// A step goes against the gradient g by stride·σ in each coordinate, on average:
//
//	x ← x − stride·σ·√n·ĝ,   ĝ = g / √(running mean of ‖g‖²)
//
// The agreement ĝ·(sum of recent ĝ) is positive while a particle travels and negative once it
// rattles about a minimum. Both the stride and σ follow it, and fall with time besides.
// Rates are natural logarithms over a whole layer.
const (
	firstStride    = 0.2
	strideHalved   = 0.05 // the share of the layer after which it is, since it falls like 1/k to average the noise
	strideFall     = 1    // besides that
	strideResponse = 40
	widthFall      = 3.5 // most of it late, since wide samples see through ripples best
	widthResponse  = 4

	news    = 0.1 // the weight of one step in a running mean
	outlier = 9   // ‖g‖² counts as at most this many times its mean
)

// narrowSlots counts the blend's columns, then the stride, the mean of ‖g‖² and the sum of recent ĝ.
func narrowSlots(dim int) int { return smoothing.Blend.Slots(dim) + 2 + dim }

// narrow makes the steps of the first layer.
func (r *run) narrow() (optim.Stepper, error) {
	source := smoothing.RoamingBlend(r.Landscape, r.Kernel, r.stretch)
	return func(p *optim.Particles, k int) error {
		blend := p.State[:smoothing.Blend.Slots(r.Landscape.Dim)*p.N]
		weight := smoothing.BlendWeight(blend, p.N, 0)
		q := smoothing.Query{
			N: p.N, X: p.Scratch(len(p.X) + p.N), Keys: p.Keys, StepKey: p.StepKey,
			Samples: r.Samples / 2, Batch: r.Batch,
		}
		copy(q.X[copy(q.X, p.X):], p.Sigma)
		if err := source(p.Workspace, q, blend, p.Gradient); err != nil {
			return err
		}
		if p.Detail != nil && blend[1] != 0 {
			p.Detail.Weight = weight
		}
		if p.Detail != nil {
			p.Detail.Heading, p.Detail.Equations = "The update", []string{r.narrowEquation()}
		}
		p.Spent += p.N * r.Samples
		r.stride(p, p.Sigma, k, r.Layers[0].Steps)
		return nil
	}, nil
}

// settle makes the steps of a polish on batches: more strides, with no smoothing. The width that
// sets their length moves out of sight, into the blend's first column.
func (r *run) settle() (optim.Stepper, error) {
	source, trials := smoothing.Sampling(r.Landscape, smoothing.RawGradient), r.trials
	return func(p *optim.Particles, k int) error {
		width := p.State[:p.N]
		if k == 0 {
			copy(width, p.Sigma)
			clear(p.Sigma)
		}
		detail := p.Detail
		p.Detail = nil
		for trial := range trials {
			q := smoothing.Query{N: p.N, X: p.X, Keys: p.Keys, StepKey: p.StepKey, Batch: r.Batch}
			if trial > 0 {
				q.StepKey = smoothing.StepKey(p.StepKey, trial)
			}
			if err := source(p.Workspace, q, nil, p.Gradient); err != nil {
				return err
			}
			for d, stretch := range r.stretch {
				for at := d * p.N; at < (d+1)*p.N; at++ {
					p.Gradient[at] *= stretch
				}
			}
			r.stride(p, width, k*trials+trial, r.Layers[1].Steps*trials)
		}
		p.Spent += p.N * trials
		p.Detail = detail
		return r.explainPolish(p)
	}, nil
}

// stride takes step k of some steps against p.Gradient, and adapts the strides and the widths.
func (r *run) stride(p *optim.Particles, width []float64, k, steps int) {
	n, g := p.N, p.Gradient
	state := p.State[smoothing.Blend.Slots(r.Landscape.Dim)*n:]
	strides, usual, recent := state[:n], state[n:2*n], state[2*n:]
	scratch := p.Scratch(3 * n)
	clear(scratch)
	scale, agreement, rate := scratch[:n], scratch[n:2*n], scratch[2*n:]
	for at := 0; at < len(g); at += n {
		sums := recent[at:][:n]
		for i, slope := range g[at:][:n] {
			scale[i] += float64(slope * slope)
			agreement[i] += float64(slope * sums[i])
		}
	}

	const fewestSteps = 100 // with fewer, one noisy step would count for too much
	pace, elapsed := 1/float64(steps), float64(k)/float64(steps)
	response := min(pace, 1.0/fewestSteps)
	narrowing := float64(5 * widthFall * elapsed * elapsed * elapsed * elapsed * pace)
	fall := float64(strideFall*pace) + pace/(elapsed+strideHalved)
	rootDim := math.Sqrt(float64(r.Landscape.Dim))
	for i := range n {
		if k == 0 {
			strides[i] = firstStride
		}
		agreed := 0.0
		if scale[i] = normaliser(scale[i], &usual[i]); scale[i] > 0 {
			agreed = unitRange.Clamp(agreement[i]*scale[i]) * response
		} else {
			for at := i; at < len(g); at += n {
				g[at] = 0
			}
		}
		rate[i] = strides[i] * width[i] * rootDim * scale[i]
		strides[i] = linalg.Min(strides[i]*growth(float64(strideResponse*agreed)-fall), firstStride)
		width[i] = linalg.Min(width[i]*growth(float64(widthResponse*agreed)-narrowing), r.Layers[0].Sigma)
	}

	for d, stretch := range r.stretch {
		x, sums := p.X[d*n:][:n], recent[d*n:][:n]
		for i, slope := range g[d*n:][:n] {
			sums[i] = float64((1-news)*sums[i]) + float64(scale[i]*slope)
			x[i] -= float64(rate[i] * slope * stretch)
		}
		if s := p.Detail; s != nil {
			s.T, s.Gradient, s.Direction = rate[0], append(s.Gradient, g[d]/stretch), append(s.Direction, -g[d]*stretch)
		}
	}
}

// normaliser gives the factor that turns g into ĝ, or 0 if g is of no use, and updates the
// running mean of ‖g‖².
func normaliser(squared float64, usual *float64) float64 {
	const onlyWall = smoothing.Wall * smoothing.Wall * 1e40
	switch {
	case !(squared > 0 && squared < optim.Overflow*optim.Overflow):
		return 0
	case squared < onlyWall:
		return 1 / math.Sqrt(squared)
	case *usual == 0:
		*usual = squared
	}
	*usual += float64(news * (linalg.Min(squared, outlier**usual) - *usual))
	return 1 / math.Sqrt(linalg.Max(*usual, squared/outlier))
}

var unitRange = landscape.Range{Lo: -1, Hi: 1}

// growth is close to exp(rate) for a small rate, and rounds alike on every platform.
func growth(rate float64) float64 {
	rate = unitRange.Clamp(rate)
	return (2 + rate) / (2 - rate)
}
