package study

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/fit"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// PredictJob finds what some particles predict over a plot of the data.
type PredictJob struct {
	Axes      DataAxes
	Side      int // points along each axis
	Particles []int
	Thetas    []swarm.Floats // their positions
	Bare      bool           // only the lines are wanted
}

// Predictions is a PredictJob's answer.
type Predictions struct {
	LandscapeKey string
	Side         int
	Each         []Prediction

	// Cache is for whoever draws them, to keep what it derives.
	Cache any
}

// Prediction is what one particle makes of the data. A classifier predicts the probability of its second class.
type Prediction struct {
	Particle    int
	X, Y        swarm.Floats // its curve, or the pieces of its decision boundary with NaN between them
	Grid        swarm.Floats // over the window, from the top row down; only in the form Boundary
	AtRows      swarm.Floats // at the rows of the DataPlot
	Train, Test Score
}

// Score is how well a fit does on some rows.
type Score struct {
	Loss     float64 // without the ridge penalty
	Accuracy float64 // the share of the rows that are right or, for a target of numbers, R²
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (PredictJob) LandscapeOnly() {}

// Do predicts.
func (j PredictJob) Do(plan *scene.Plan) (any, error) {
	result := &Predictions{LandscapeKey: plan.LandscapeKey, Side: j.Side, Each: make([]Prediction, len(j.Thetas))}
	if len(j.Thetas) == 0 {
		return result, nil
	}
	var thetas [][]float64
	for i, theta := range j.Thetas {
		thetas, result.Each[i].Particle = append(thetas, theta), j.Particles[i]
	}
	if err := j.trace(plan.Landscape(), thetas, result.Each); err != nil || j.Bare {
		return result, err
	}
	return result, score(plan.Landscape(), thetas, result.Each)
}

// trace fills in the curves or the boundaries.
func (j PredictJob) trace(l *landscape.Landscape, thetas [][]float64, each []Prediction) error {
	switch FormOf(l.Data) {
	case Curve:
		xs := floats.Span(make([]float64, 3*j.Side), j.Axes.Window[0].Lo, j.Axes.Window[0].Hi)
		curves, err := fit.Predict(l, thetas, [][]float64{xs})
		for i, curve := range curves {
			each[i].X, each[i].Y = xs, asShown(l.Data, curve)
		}
		return err
	case Boundary:
		grids, err := fit.Predict(l, thetas, j.Axes.grid(j.Side))
		for i, logOdds := range grids {
			each[i].X, each[i].Y = zeroLine(logOdds, j.Side, j.Axes.Window)
			each[i].Grid = asShown(l.Data, logOdds)
		}
		return err
	}
	return nil
}

// score fills in how the particles do on the rows.
func score(l *landscape.Landscape, thetas [][]float64, each []Prediction) error {
	features, _, _ := plottedRows(l.Data)
	atRows, err := fit.Predict(l, thetas, features)
	if err != nil {
		return err
	}
	train, test, err := scoresAt(l, swarm.Columns(thetas...))
	if err != nil {
		return err
	}
	for i := range each {
		each[i].AtRows, each[i].Train = asShown(l.Data, atRows[i]), train[i]
		if test != nil {
			each[i].Test = test[i]
		}
	}
	return nil
}

// scoresAt scores points, given in columns. test is nil if no rows are held out.
func scoresAt(l *landscape.Landscape, x []float64) (train, test []Score, err error) {
	on := func(d *landscape.Data) (scores []Score, err error) {
		measure := fit.Explained
		if d.LossFunction.Classifies {
			measure = fit.Accuracies
		}
		losses, err := fit.Losses(d, l.Dim, x)
		if err != nil {
			return nil, err
		}
		accuracies, err := measure(d, l.Dim, x)
		for i, accuracy := range accuracies {
			scores = append(scores, Score{losses[i], accuracy})
		}
		return scores, err
	}
	train, err = on(l.Data)
	if err == nil && l.Data.Test != nil {
		test, err = on(l.Data.Test)
	}
	return train, test, err
}

// asShown turns a classifier's log-odds into probabilities, in place.
func asShown(d *landscape.Data, predictions []float64) []float64 {
	if d.LossFunction.Classifies {
		for i, logOdds := range predictions {
			predictions[i] = 1 / (1 + math.Exp(-logOdds))
		}
	}
	return predictions
}

// zeroLine finds by marching squares where a grid over a window changes its sign. NaN parts the pieces.
func zeroLine(grid []float64, side int, window landscape.Box) (xs, ys []float64) {
	corners := [5][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for row := range side - 1 {
		for column := range side - 1 {
			crossings := 0
			for i, from := range corners[:4] {
				to := corners[i+1]
				a, b := grid[(row+from[1])*side+column+from[0]], grid[(row+to[1])*side+column+to[0]]
				if (a > 0) == (b > 0) {
					continue
				}
				share := a / (a - b)
				x := float64(column+from[0]) + share*float64(to[0]-from[0])
				y := float64(row+from[1]) + share*float64(to[1]-from[1])
				xs = append(xs, Within(window[0], x/float64(side-1)))
				ys = append(ys, Within(window[1], 1-y/float64(side-1)))
				crossings++
				if crossings%2 == 0 {
					xs, ys = append(xs, math.NaN()), append(ys, math.NaN())
				}
			}
		}
	}
	return xs, ys
}
