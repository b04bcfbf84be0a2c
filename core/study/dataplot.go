package study

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/fit"
	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// Form is how a table and its predictions are plotted.
type Form int

// The forms.
const (
	Curve    Form = iota // the target against the only feature
	Boundary             // a classifier's rows on a plane of the features
	Parity               // a target of numbers against its prediction from several features
)

// FormOf is the form that suits a table.
func FormOf(d *landscape.Data) Form {
	switch {
	case len(d.Features) == 1:
		return Curve
	case d.LossFunction.Classifies:
		return Boundary
	}
	return Parity
}

// DataPlotJob places a table's rows in their form.
type DataPlotJob struct{}

// DataPlot is the rows that are drawn: those to train on, then those held out.
type DataPlot struct {
	LandscapeKey string
	Axes         DataAxes
	X, Y, Target swarm.Floats // X is nil in the form Parity
	Train        int          // how many come first
}

// DataAxes says which features each point of a plot stands for.
type DataAxes struct {
	Window landscape.Box
	// Plane is in the data's units, and is set only for more than two features. It is that of the principal
	// directions of the standardised features, through their mean.
	Plane *Plane
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (DataPlotJob) LandscapeOnly() {}

// Do places the rows.
func (DataPlotJob) Do(plan *scene.Plan) (_ any, err error) {
	d := plan.Landscape().Data
	features, target, train := plottedRows(d)
	p := &DataPlot{LandscapeKey: plan.LandscapeKey, Y: target, Target: target, Train: train}
	across := target
	switch form := FormOf(d); {
	case form == Curve:
		p.X, across = features[0], features[0]
	case form == Boundary && len(features) == 2:
		p.X, p.Y, across = features[0], features[1], features[0]
	case form == Boundary:
		err = p.project(features)
		across = p.X
	}
	for _, values := range [][]float64{across, p.Y} {
		lo, hi := extent(values)
		margin := 0.09 * (hi - lo)
		p.Axes.Window = append(p.Axes.Window, landscape.Range{Lo: lo - margin, Hi: hi + margin})
	}
	return p, err
}

func (p *DataPlot) project(features [][]float64) error {
	count := len(features)
	means, deviations := make([]float64, count), make([]float64, count)
	points := make([]swarm.Floats, len(p.Target))
	for k, column := range features {
		mean, deviation := stat.PopMeanStdDev(column[:p.Train], nil)
		means[k], deviations[k] = mean, cmp.Or(deviation, 1)
		for i, value := range column {
			points[i] = append(points[i], (value-mean)/deviations[k])
		}
	}
	plane, err := principalPlane(points[:p.Train], nil, make([]float64, count))
	if err != nil {
		return err
	}
	p.X, p.Y = make(swarm.Floats, len(points)), make(swarm.Floats, len(points))
	for i, point := range points {
		p.X[i], p.Y[i] = plane.Project(point)
	}
	plane.Origin = means
	floats.Mul(plane.Directions[0], deviations)
	floats.Mul(plane.Directions[1], deviations)
	p.Axes.Plane = &plane
	return nil
}

// plottedRows gives the columns of the rows that are drawn, of which the first are trained on.
func plottedRows(d *landscape.Data) (features [][]float64, target []float64, train int) {
	const mostRows, mostCells = 1500, 12_000
	most, total := min(mostRows, max(mostCells/len(d.Features), 200)), d.Count
	parts := []*landscape.Data{d}
	if d.Test != nil {
		parts, total = append(parts, d.Test), total+d.Test.Count
	}
	features = make([][]float64, len(d.Features))
	for _, part := range parts {
		for _, row := range smoothing.SpreadRows(part.Count, max(most*part.Count/total, 2)) {
			for k, column := range d.Features {
				features[k] = append(features[k], part.Table.Columns[column][row])
			}
			target = append(target, part.Table.Columns[d.Target][row])
		}
		train = cmp.Or(train, len(target))
	}
	return features, target, train
}

// grid gives the features at side × side points that span the window, row by row from the top.
func (a DataAxes) grid(side int) [][]float64 {
	// fit.Grid takes the centres of cells, so the outer cells reach half over the edges.
	cells := func(r landscape.Range) landscape.Range {
		half := r.Width() / float64(2*(side-1))
		return landscape.Range{Lo: r.Lo - half, Hi: r.Hi + half}
	}
	points := fit.Grid(cells(a.Window[0]), cells(a.Window[1]), side, side)
	if a.Plane == nil {
		return points
	}
	var features [][]float64
	for k, origin := range a.Plane.Origin {
		column := slices.Repeat([]float64{origin}, side*side)
		floats.AddScaled(column, a.Plane.Directions[0][k], points[0])
		floats.AddScaled(column, a.Plane.Directions[1][k], points[1])
		features = append(features, column)
	}
	return features
}
