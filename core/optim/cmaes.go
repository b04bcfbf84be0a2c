package optim

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/optim/linalg"
)

// cmaes is the evolution strategy of Hansen's tutorial (arXiv 1604.00772), with its negative weights. Each restart
// doubles the population. C is used through its Cholesky factor, and lengths are in sides of the box.
var cmaes = GlobalSearch{
	Slots: func(dim int) int { return cmaNumbers + 3*dim + 2*dim*cmaBlock(dim) + mostPopulation },
	Work:  func(dim int) float64 { return 100 + float64(dim*(40+2*cmaBlock(dim))) },
	New: func(s *Setup) Searcher {
		dim := s.Landscape.Dim
		return &evolution{Setup: s, dim: dim, block: cmaBlock(dim), scratch: make([]float64, 4*dim)}
	},
}

const mostPopulation = 256

// cmaBlock is the side of C's blocks: it is whole in up to 100 dimensions, and diagonal beyond.
func cmaBlock(dim int) int {
	if dim > 100 {
		return 1
	}
	return dim
}

type evolution struct {
	*Setup
	dim, block int
	scratch    []float64
	order      []int
	strategies [mostPopulation + 1]*strategy // by population, made on first use

	numbers            *[cmaNumbers]float64
	mean               []float64
	sigmaPath, path    []float64
	covariance, factor []float64 // their blocks, each row by row
	values             []float64 // of this generation
}

const (
	cmaSigma      = iota
	cmaPopulation // λ
	cmaTried      // of this generation
	cmaKey        // from which its normals are drawn, and drawn again once they are ranked
	cmaGeneration // since the restart
	cmaLowest     // since the restart
	cmaImproved   // the generation that found it
	cmaNumbers
)

// attach turns to the particle whose state this is.
func (e *evolution) attach(state []float64) {
	e.numbers, state = (*[cmaNumbers]float64)(state), state[cmaNumbers:]
	e.mean, e.sigmaPath, e.path, state = state[:e.dim], state[e.dim:2*e.dim], state[2*e.dim:3*e.dim], state[3*e.dim:]
	size := e.dim * e.block
	e.covariance, e.factor, e.values = state[:size], state[size:2*size], state[2*size:]
}

func (e *evolution) Begin(state, x []float64, random Random) {
	e.attach(state)
	copy(e.mean, x)
	e.restart(4+math.Floor(3*linalg.Log(float64(e.dim))), random)
	e.ask(x)
}

func (e *evolution) restart(population float64, random Random) {
	const firstSigma = 0.25
	*e.numbers = [cmaNumbers]float64{
		cmaSigma: firstSigma, cmaPopulation: population, cmaKey: float64(random), cmaLowest: math.Inf(1),
	}
	for _, v := range [][]float64{e.sigmaPath, e.path, e.covariance, e.factor} {
		clear(v)
	}
	for d := range e.dim {
		e.covariance[e.diagonal(d)], e.factor[e.diagonal(d)] = 1, 1
	}
}

func (e *evolution) diagonal(d int) int { return d*e.block + e.inBlock(d) }

// inBlock is the place of a coordinate in its block.
func (e *evolution) inBlock(d int) int { return min(d, e.block-1) }

// sample gives member i of the generation, as z ~ N(0, I) and y ~ N(0, C).
func (e *evolution) sample(i int) (z, y []float64) {
	z, y = e.scratch[:e.dim], e.scratch[e.dim:2*e.dim]
	Random(e.numbers[cmaKey]).Child(i).Normals(z)
	for d := range y {
		inBlock := e.inBlock(d)
		y[d] = linalg.Dot(e.factor[d*e.block:][:inBlock+1], z[d-inBlock:])
	}
	return z, y
}

// ask writes the next point to try.
func (e *evolution) ask(point []float64) {
	_, y := e.sample(int(e.numbers[cmaTried]))
	for d, side := range e.Box {
		point[d] = e.mean[d] + float64((side.Hi-side.Lo)*e.numbers[cmaSigma]*y[d])
		if e.Bounded {
			point[d] = Fold(side, point[d])
		}
	}
}

func (e *evolution) Tell(state []float64, t *Trial) {
	e.attach(state)
	n := e.numbers
	e.values[int(n[cmaTried])] = t.F
	if t.F < n[cmaLowest] {
		n[cmaLowest], n[cmaImproved] = t.F, n[cmaGeneration]
	}
	n[cmaTried]++
	switch {
	case n[cmaTried] < n[cmaPopulation]:
	case e.adapt() && !e.finished(t.Lowest):
		n[cmaTried], n[cmaKey] = 0, float64(t.Random)
	default:
		t.Random.Child(1).InBox(e.Box, e.mean)
		e.restart(min(2*n[cmaPopulation], mostPopulation), t.Random)
	}
	e.ask(t.X)
}

// finished reports whether the search, with its generation ranked, has converged, or plainly will do so above
// the lowest value known.
func (e *evolution) finished(lowest float64) bool {
	n, values, variance := e.numbers, e.values[:int(e.numbers[cmaPopulation])], 0.0
	for d := range e.dim {
		variance = max(variance, e.covariance[e.diagonal(d)])
	}
	size, least := n[cmaSigma]*math.Sqrt(variance), values[e.order[0]]
	spread := values[e.order[len(values)-1]] - least
	stagnant := n[cmaGeneration]-n[cmaImproved] > 50+30*float64(e.dim)/math.Sqrt(n[cmaPopulation])
	return stagnant || !(size > 1e-11 && size < 1e6) || spread <= 1e-13*math.Abs(least) ||
		size < 1e-3 && 100*spread < least-lowest
}

// rank orders a generation from its lowest value. An insertion sort is the quickest for so few.
func (e *evolution) rank(values []float64) {
	order := slices.Grow(e.order[:0], len(values))[:len(values)]
	for i, value := range values {
		place := i
		for ; place > 0 && values[order[place-1]] > value; place-- {
			order[place] = order[place-1]
		}
		order[place] = i
	}
	e.order = order
}

// adapt learns from a ranked generation, and reports whether C is still positive definite.
func (e *evolution) adapt() bool {
	n, dim := e.numbers, float64(e.dim)
	s := e.strategy(int(n[cmaPopulation]))
	e.rank(e.values[:len(s.weights)])

	meanZ, meanY := e.scratch[2*e.dim:3*e.dim], e.scratch[3*e.dim:]
	clear(e.scratch)
	linalg.Scale(e.covariance, 1-s.c1-float64(s.cMu*s.weightSum))
	for rank, weight := range s.weights {
		z, y := e.sample(e.order[rank])
		if weight > 0 {
			linalg.AddScaled(meanZ, weight, z)
			linalg.AddScaled(meanY, weight, y)
		} else {
			weight *= dim / linalg.Dot(z, z)
		}
		e.addOuter(s.cMu*weight, y)
	}
	for d, side := range e.Box {
		e.mean[d] += float64((side.Hi - side.Lo) * n[cmaSigma] * meanY[d])
	}

	linalg.Scale(e.sigmaPath, 1-s.cSigma)
	linalg.AddScaled(e.sigmaPath, math.Sqrt(s.cSigma*(2-s.cSigma)*s.muEff), meanZ)
	stride := math.Sqrt(linalg.Dot(e.sigmaPath, e.sigmaPath)) / s.chi
	n[cmaSigma] *= linalg.Exp(min(s.cSigma/s.damping*(stride-1), 1))
	linalg.Scale(e.path, 1-s.cC)
	if stride < 1.4+2/(dim+1) { // while σ is growing fast, C need not
		linalg.AddScaled(e.path, math.Sqrt(s.cC*(2-s.cC)*s.muEff), meanY)
	}
	e.addOuter(s.c1, e.path)

	n[cmaGeneration]++
	return int(n[cmaGeneration])%s.factorEvery != 0 || e.factorise()
}

// addOuter adds weight·vvᵀ to the lower triangles of C's blocks.
func (e *evolution) addOuter(weight float64, v []float64) {
	for d := range v {
		inBlock := e.inBlock(d)
		linalg.AddScaled(e.covariance[d*e.block:], weight*v[d], v[d-inBlock:d+1])
	}
}

func (e *evolution) factorise() bool {
	for at := 0; at < len(e.factor); at += e.block * e.block {
		if !linalg.CholeskyIn(e.factor[at:], e.block).Decompose(e.covariance[at:], 0) {
			return false
		}
	}
	return true
}

func (e *evolution) Explain(state []float64, s *Step) {
	e.attach(state)
	s.Heading = fmt.Sprintf("CMA-ES, with λ = %.0f", e.numbers[cmaPopulation])
	s.Equations = []string{
		"λ points are drawn from N(m, σ²C), and m, σ and C move toward the better half. " +
			"The particle moves to the lowest trial.",
	}
	s.Normal = &Normal{Mean: slices.Clone(e.mean), Block: e.block, Covariance: slices.Clone(e.covariance)}
	length := func(d int) float64 { return e.numbers[cmaSigma] * (e.Box[d].Hi - e.Box[d].Lo) }
	for at := range e.covariance {
		d := at / e.block
		s.Normal.Covariance[at] *= length(d) * length(d-d%e.block+at%e.block)
	}
}
