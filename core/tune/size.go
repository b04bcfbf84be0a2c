package tune

import (
	"mlsgd/core/landscape"
	"mlsgd/core/optim/auto"
)

// Particles suggests the size of the swarm, or 0 for the usual one. A fit takes fewer: a linear one has only
// one minimum to find, and any other reads every row at each evaluation.
func Particles(l *landscape.Landscape) int {
	switch {
	case l.Data == nil:
		return 0
	case isNetwork(l):
		return networkParticles(l)
	case l.Data.Linear && l.Dim > mostNewtonDim:
		return 4
	case isLeastSquares(l), l.Data.Linear && l.Data.Count < 400:
		return 50
	}
	return int(rounded(min(max(20_000/float64(l.Data.Count), 16), 200)))
}

// AutoBatch suggests the batch of an automatic run, or 0 for all rows. A long table is searched in batches, and
// read whole only at the end.
func AutoBatch(l *landscape.Landscape) int {
	const batch = 100
	if l.Data == nil || isLeastSquares(l) || l.Data.Count <= landscape.SampleRows {
		return 0
	}
	return batch
}

// Budget suggests the evaluations of an automatic run, or 0 for the usual number. With small batches it is
// enough to end on all the rows, and so exactly.
func Budget(p Problem) int {
	const networkPasses = 100
	l := p.Landscape
	if l.Data == nil || isLeastSquares(l) || p.Batch == 0 || p.Batch >= l.Data.Count {
		return 0
	}
	if !isNetwork(l) {
		return int(rounded(float64(auto.FitBudget(l, p.Batch))))
	}
	if l.Data.Count/p.Batch <= 100 {
		return 0
	}
	return int(rounded(min(networkPasses*float64(l.Data.Count/p.Batch), 1e9)))
}
