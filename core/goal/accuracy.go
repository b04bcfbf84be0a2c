package goal

import (
	"math"
	"strconv"

	"mlsgd/core/fit"
	"mlsgd/core/landscape"
	"mlsgd/core/optim"
)

// Arrivals reports which of many points, given in columns with their values, have arrived.
func (g *Goal) Arrivals(l *landscape.Landscape, x, f []float64) ([]bool, error) {
	arrived := make([]bool, len(f))
	if g.Accuracy > 0 {
		measure := fit.Explained
		if l.Data.LossFunction.Classifies {
			measure = fit.Accuracies
		}
		accuracies, err := measure(l.Data, l.Dim, x)
		for i, accuracy := range accuracies {
			arrived[i] = math.Abs(f[i]) < optim.Overflow && accuracy >= g.Accuracy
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
