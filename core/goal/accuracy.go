package goal

import (
	"cmp"
	"math"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

// Arrivals reports which of many points, given in columns with their values, have arrived.
func (g *Goal) Arrivals(l *landscape.Landscape, x, f []float64) ([]bool, error) {
	arrived := make([]bool, len(f))
	if g.Accuracy > 0 {
		const rounding = 1e-9 // 190 of 200 is 95%
		accuracies, err := Accuracies(l, x)
		for i, accuracy := range accuracies {
			arrived[i] = math.Abs(f[i]) < optim.Overflow && accuracy >= g.Accuracy-rounding
		}
		return arrived, err
	}
	point := make([]float64, l.Dim)
	for i := range arrived {
		for d := range point {
			point[d] = x[d*len(f)+i]
		}
		arrived[i] = g.Arrived(point, f[i])
	}
	return arrived, nil
}

// Accuracies gives for many points of a fit the share of its rows that each classifies rightly or,
// for a target of numbers, the share of its variance that each explains: R².
func Accuracies(l *landscape.Landscape, x []float64) ([]float64, error) {
	d, misses, worst := l.Data, *l, 1.0
	if d.LossFunction.Classifies {
		misses.F = formula.Abs(formula.Sub(formula.Less(formula.Const(0), d.Prediction), d.TargetCell()))
	} else {
		misses.F = landscape.Squares.Of(d.Prediction, d.TargetCell())
		worst = cmp.Or(stat.PopVariance(d.Table.Columns[d.Target], nil), 1) / 2
	}
	accuracies, err := smoothing.Values(&misses, x)
	for i, missed := range accuracies {
		accuracies[i] = 1 - missed/worst
	}
	return accuracies, err
}

// Stated is in words what a goal asks of a particle's accuracy or value, or "" if it asks to be near a minimum.
func (g *Goal) Stated(l *landscape.Landscape) string {
	switch {
	case g.Below.Set:
		return "f at most " + strconv.FormatFloat(g.Below.F, 'g', -1, 64)
	case g.Accuracy == 0:
		return ""
	case l.Data.LossFunction.Classifies:
		return "training accuracy of " + strconv.FormatFloat(100*g.Accuracy, 'g', 10, 64) + "% or more"
	}
	return "training R² of " + strconv.FormatFloat(g.Accuracy, 'g', -1, 64) + " or more"
}
