package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
)

// slopes say how the prediction depends on the coefficients in the data's units.
type slopes struct {
	sizes []float64 // the root mean square over the rows of each coefficient's slope
	// factor is a square matrix A with AᵀA = JᵀJ/rows, whose columns have been divided by sizes.
	factor *mat.Dense
}

func slopesAt(d *landscape.Data, theta []float64) (slopes, error) {
	n := len(theta)
	cells, err := d.Solver().Factor(d.Rows, theta)
	if err != nil {
		return slopes{}, err
	}
	s := slopes{make([]float64, n), mat.NewDense(n, n, cells)}
	for row := range n {
		d.UnstandardiseSlopes(s.factor.RawRowView(row))
	}
	for j := range n {
		column := mat.Col(nil, j, s.factor)
		s.sizes[j] = floats.Norm(column, 2)
		for i, entry := range column {
			if s.sizes[j] > 0 {
				s.factor.Set(i, j, entry/s.sizes[j])
			}
		}
	}
	return s, nil
}

// digits is how many the coefficients need for their rounding to move the prediction by under a millionth of scale.
func (s slopes) digits(coefficients []Coefficient, scale float64) int {
	const fewest, most = 6, 17
	var swing float64
	for i, c := range coefficients {
		swing += math.Abs(c.Value) * s.sizes[i]
	}
	needed := math.Ceil(math.Log10(5e6 * swing / scale))
	if math.IsNaN(needed) {
		return most
	}
	return int(max(fewest, min(needed, most)))
}

// spreads are the roots of the diagonal of (JᵀJ/rows)⁻¹. One is +Inf if others can make up for its coefficient.
func (s slopes) spreads() []float64 {
	const singular, involved = 1e-13, 1e-3
	n := len(s.sizes)
	var svd mat.SVD
	if !numeric.Finite(floats.Sum(s.sizes)) || !svd.Factorize(s.factor, mat.SVDThinV) {
		return slices.Repeat([]float64{math.Inf(1)}, n)
	}
	var v mat.Dense
	svd.VTo(&v)
	values, spreads := svd.Values(nil), make([]float64, n)
	for i := range n {
		for k, value := range values {
			switch {
			case value > singular*values[0]:
				spreads[i] = math.Hypot(spreads[i], v.At(i, k)/value)
			case math.Abs(v.At(i, k)) > involved:
				spreads[i] = math.Inf(1)
			}
		}
		spreads[i] /= s.sizes[i]
	}
	return spreads
}
