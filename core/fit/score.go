package fit

import (
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/smoothing"
)

// Score is how well a fit predicts some rows.
type Score struct {
	Rows int     `json:"rows"`
	Loss float64 `json:"loss"` // the mean over the rows, without the ridge penalty
	// Accuracy is the share of the rows that a classifier gets right.
	Accuracy *float64 `json:"accuracy,omitempty"`
	// R2 is the share of the target's variance that a fit by least squares explains.
	R2 *float64 `json:"r2,omitempty"`
}

// Losses gives the mean loss over d's rows, without the ridge penalty, at many points. x has a column for each of
// dim coordinates. For the test loss, give it d.Test.
func Losses(d *landscape.Data, dim int, x []float64) ([]float64, error) {
	return meanOver(d, d.LossFunction.Of(d.Prediction, d.TargetCell()), dim, x)
}

// Accuracies is Losses for the share of the rows that a classifier gets right.
func Accuracies(d *landscape.Data, dim int, x []float64) ([]float64, error) {
	right := formula.Equal(formula.Less(formula.Const(0), d.Prediction), d.TargetCell())
	shares, err := meanOver(d, right, dim, x)
	for i, share := range shares {
		shares[i] = roundTo(share, d.Count) // the sum is scaled by a rounded 1/rows
	}
	return shares, err
}

// Explained is Losses for R², the share of the target's variance that the prediction explains.
func Explained(d *landscape.Data, dim int, x []float64) ([]float64, error) {
	shares, err := meanOver(d, landscape.Squares.Of(d.Prediction, d.TargetCell()), dim, x)
	variance := targetVariance(d)
	for i, loss := range shares {
		shares[i] = explained(loss, variance)
	}
	return shares, err
}

func explained(halfMeanSquare, variance float64) float64 { return 1 - 2*halfMeanSquare/variance }

func roundTo(share float64, rows int) float64 {
	return float64(int(share*float64(rows)+0.5)) / float64(rows)
}

func meanOver(d *landscape.Data, ofRow formula.Expr, dim int, x []float64) ([]float64, error) {
	return smoothing.Values(&landscape.Landscape{Dim: dim, F: ofRow, Data: d}, x)
}

func scoreOf(d *landscape.Data, theta []float64) (*Score, error) {
	losses, err := Losses(d, len(theta), theta)
	if err != nil {
		return nil, err
	}
	s := &Score{Rows: d.Count, Loss: losses[0]}
	if d.LossFunction.Classifies {
		shares, err := Accuracies(d, len(theta), theta)
		if err != nil {
			return nil, err
		}
		s.Accuracy = &shares[0]
	}
	if variance := targetVariance(d); d.LossFunction == landscape.Squares && variance > 0 {
		s.R2 = numeric.FiniteOrNil(explained(s.Loss, variance))
	}
	return s, nil
}
