package tune

import "mlsgd/core/landscape"

// Particles suggests the size of the swarm, or 0 for the usual one. A fit takes fewer: a linear one has only
// one minimum to find, and any other reads every row at each evaluation.
func Particles(l *landscape.Landscape) int {
	switch {
	case l.Data == nil:
		return 0
	case isNetwork(l):
		return networkParticles(l)
	case isLeastSquares(l) && l.Dim > mostNewtonDim:
		return 4
	case isLeastSquares(l):
		return 50
	}
	return int(rounded(min(max(20_000/float64(l.Data.Count), 16), 200)))
}

// Budget suggests the evaluations of an automatic run, or 0 for the usual number. With small batches it is
// enough to end on all the rows, and so exactly.
func Budget(p Problem) int {
	const passes = 1000
	l := p.Landscape
	if l.Data == nil || isLeastSquares(l) || p.Batch == 0 || l.Data.Count/p.Batch <= 10 {
		return 0
	}
	return int(rounded(min(passes*float64(l.Data.Count/p.Batch), 1e9)))
}
