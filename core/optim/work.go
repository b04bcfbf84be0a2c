package optim

import (
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
)

// Work is guessed from the formula, in rough nanoseconds, and never timed: it sizes pictures, and the same scene
// must give the same picture on every machine.

const perNode, perCoordinate = 0.25, 2

// PointWork is the work of f's value and gradient at one point, on a batch or (0) the whole.
func PointWork(l *landscape.Landscape, batch int) float64 {
	f, parts := l.F, 1.0
	switch {
	case batch > 0 && l.Data != nil:
		f, parts = l.Data.Loss, float64(batch)
	case batch > 0:
		parts = float64(batch) / float64(smoothing.Parts(l))
	case formula.Reads(f, formula.OpColumn):
		parts = float64(l.Data.Count)
	}
	return perNode*float64(formula.Size(f))*parts + perCoordinate*float64(l.Dim)
}

// HessianWork is the work of one Hessian and of decomposing it.
func HessianWork(l *landscape.Landscape) float64 {
	dim := float64(l.Dim)
	return dim*PointWork(l, 0) + 2*dim*dim*dim
}
