package terrain

import (
	"math"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

const (
	mostFits    = 16 // particles whose curves are drawn
	curvePoints = 240
)

// fitsOf returns the particle to follow in a run, which is the picked one or
// the first, and its position followed by those of a few others.
func fitsOf(f *view.Frame, run int) (lead int, thetas [][]float64) {
	snapshot := f.Snapshot(run)
	if particle, ok := picked(f, run); ok {
		lead = particle
	} else if snapshot.Dropped != nil && snapshot.Dropped.N > 0 {
		lead = snapshot.Dropped.First + snapshot.Dropped.N - 1
	}
	add := func(particle int) {
		if b, i := locate(snapshot, particle); b != nil && !diverged(b, i) {
			thetas = append(thetas, b.Position(i))
		}
	}
	add(lead)
	for particle := range min(f.Plan.Runs[run].Particles, mostFits) {
		if particle != lead {
			add(particle)
		}
	}
	return lead, thetas
}

func (p dataPanel) drawFits(c render.Canvas, f *view.Frame, runs []int) error {
	t := f.Theme
	single := len(p.data.Features) == 1
	row := render.Dot{Radius: max(1.1, min(9/math.Pow(float64(len(p.rows)), 0.28), 3.2)) * t.TextSize / 13, Fill: render.Fade(t.Ink, 0.5)}
	row.Radius = min(row.Radius, max(p.Rect.H/45, 1.5))
	if single {
		points, err := p.place(nil, p.rows)
		if err != nil {
			return err
		}
		c.Dots(points, row)
	} else {
		plot.Segment(c, p.Rect.X, p.Rect.Bottom(), p.Rect.Right(), p.Rect.Y, render.Stroke{Color: t.Muted, Width: 1, Dash: []float64{4, 4}})
	}

	for _, run := range runs {
		lead, thetas := fitsOf(f, run)
		if len(thetas) == 0 {
			continue
		}
		if single {
			if err := p.drawCurves(c, thetas, t.Runs[run]); err != nil {
				return err
			}
		} else {
			points, err := p.place(thetas[0], p.rows)
			if err != nil {
				return err
			}
			row.Shape, row.Fill = runDot(f, run, 1).Shape, render.Fade(t.Runs[run], 0.55)
			c.Dots(points, row)
		}
		if r, step := f.Plan.Runs[run], f.Snapshot(run).Step; drawsBatches(r) {
			batch := r.BatchOf(lead, min(step, r.Steps()-1))
			points, err := p.place(thetas[0], batch[:min(len(batch), len(p.rows))])
			if err != nil {
				return err
			}
			dot := batchDot(t, t.Runs[run])
			dot.Radius = min(dot.Radius, row.Radius+1.7)
			c.Dots(points, dot)
		}
	}
	return nil
}

// place is the pixels of some rows. With several features that takes the prediction at theta.
func (p dataPanel) place(theta []float64, rows []int) ([]render.Point, error) {
	pick := func(column int) []float64 {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = p.data.Table.Columns[column][row]
		}
		return values
	}
	xs := pick(p.data.Features[0])
	if len(p.data.Features) > 1 {
		var features [][]float64
		for _, column := range p.data.Features {
			features = append(features, pick(column))
		}
		var err error
		if xs, err = p.predict([][]float64{theta}, features); err != nil {
			return nil, err
		}
	}
	return mapProjector(p.Axes).project(nil, xs, pick(p.data.Target)), nil
}

// predict evaluates the model at every row of features, for one theta after another.
func (p dataPanel) predict(thetas, features [][]float64) ([]float64, error) {
	model := &landscape.Landscape{Dim: len(thetas[0]) + len(features), F: p.data.Curve}
	x := make([]float64, 0, model.Dim*len(thetas)*len(features[0]))
	for d := range thetas[0] {
		for _, theta := range thetas {
			for range features[0] {
				x = append(x, theta[d])
			}
		}
	}
	for _, feature := range features {
		for range thetas {
			x = append(x, feature...)
		}
	}
	return smoothing.Values(model, x)
}

// drawCurves draws the first fit boldly over the others.
func (p dataPanel) drawCurves(c render.Canvas, thetas [][]float64, color render.Color) error {
	xs := make([]float64, curvePoints)
	if p.data.Linear {
		xs = xs[:2]
	}
	for i := range xs {
		xs[i] = p.X.Lo + (p.X.Hi-p.X.Lo)*float64(i)/float64(len(xs)-1)
	}
	ys, err := p.predict(thetas, [][]float64{xs})
	if err != nil {
		return err
	}
	for i := len(thetas) - 1; i >= 0; i-- {
		stroke := render.Stroke{Color: render.Fade(color, 0.17), Width: 0.55 * p.Theme.LineWidth}
		if i == 0 {
			stroke = render.Stroke{Color: color, Width: 1.25 * p.Theme.LineWidth}
		}
		p.Line(c, xs, ys[i*len(xs):][:len(xs)], stroke)
	}
	return nil
}

// describeFit writes a fit in the data's units: as an equation if it is linear, otherwise letter by letter.
func describeFit(data *landscape.Data, theta []float64) string {
	var parts []string
	for _, c := range data.Coefficients(theta) {
		switch number := plot.Number(c.Value, 3); {
		case !data.Linear:
			parts = append(parts, c.Name+"\u00a0=\u00a0"+number)
		case len(parts) == 0:
			parts = append(parts, data.Table.Names[data.Target]+" = "+number)
		case c.Value < 0:
			parts = append(parts, "−\u00a0"+plot.Number(-c.Value, 3)+"·"+c.Name)
		default:
			parts = append(parts, "+\u00a0"+number+"·"+c.Name)
		}
	}
	if data.Linear {
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, ", ")
}
