package optim

import (
	"math"

	"mlsgd/core/optim/linalg"
)

// strategy holds the tutorial's default parameters for a population, under its names.
type strategy struct {
	weights              []float64
	weightSum, muEff     float64
	cSigma, damping, chi float64
	cC, c1, cMu          float64
	factorEvery          int // generations
}

func (e *evolution) strategy(population int) *strategy {
	if e.strategies[population] == nil {
		e.strategies[population] = newStrategy(population, float64(e.dim), float64(e.block))
	}
	return e.strategies[population]
}

func newStrategy(population int, n, block float64) *strategy {
	s := &strategy{weights: make([]float64, population)}
	for i := range s.weights {
		s.weights[i] = linalg.Log(float64(population+1) / float64(2*(i+1)))
	}
	good, bad := s.weights[:population/2], s.weights[population/2:]
	muEff, muEffBad := normalise(good), normalise(bad)
	s.muEff, s.cSigma = muEff, (muEff+2)/(n+muEff+5)
	s.damping = 1 + float64(2*max(0, math.Sqrt((muEff-1)/(n+1))-1)) + s.cSigma
	s.chi = math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	s.cC = (4 + muEff/n) / (n + 4 + 2*muEff/n)
	// The rates of learning are inverse to the entries of C that are learnt.
	s.c1 = 2 / (float64((n+1.3)*(block+1.3)) + muEff)
	s.cMu = min(1-s.c1, 2*(0.25+muEff+1/muEff-2)/(float64((n+2)*(block+2))+muEff))
	negative := min(1+s.c1/s.cMu, 1+2*muEffBad/(muEff+2), (1-s.c1-s.cMu)/(n*s.cMu))
	linalg.Scale(bad, -negative)
	s.weightSum, s.factorEvery = 1-negative, max(1, int(0.5/(block*(s.c1+s.cMu))*(block-1)/block))
	return s
}

// normalise scales weights to sum to 1, and gives their effective number.
func normalise(weights []float64) float64 {
	sum := 0.0
	for _, w := range weights {
		sum += w
	}
	linalg.Scale(weights, 1/sum)
	return 1 / linalg.Dot(weights, weights)
}
