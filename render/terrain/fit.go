package terrain

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/fit"
	"mlsgd/core/landscape"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

const (
	mostFits    = 16 // particles whose curves are drawn
	curvePoints = 480
)

// fitsOf returns the particle to follow in a run, and its position followed by
// those of a few others. It is the one picked or dropped last, or else the best.
func fitsOf(f *view.Frame, run int) (lead int, thetas [][]float64) {
	snapshot := f.Snapshot(run)
	lead, chosen := chosenParticle(f, run)
	if !chosen {
		lead = bestParticle(snapshot)
	}
	add := func(particle int) {
		if b, i := snapshot.Locate(particle); b != nil && !diverged(b, i) {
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

func chosenParticle(f *view.Frame, run int) (particle int, ok bool) {
	particle, ok = picked(f, run)
	if dropped := f.Snapshot(run).Dropped; !ok && dropped != nil && dropped.N > 0 {
		return dropped.First + dropped.N - 1, true
	}
	return particle, ok
}

func bestParticle(s *swarm.Snapshot) int {
	for _, b := range s.Blocks {
		if i := slices.Index(b.F, s.Tally.Best.F); i >= 0 {
			return b.First + i
		}
	}
	return 0
}

func (p dataPanel) drawFits(c render.Canvas, f *view.Frame, runs []int) error {
	t := f.Theme
	single := len(p.data.Features) == 1
	radius := max(1.1, min(9/math.Pow(float64(len(p.rows)), 0.28), 3.2)) * t.TextSize / 13
	row := render.Dot{Radius: min(radius, max(p.Rect.H/45, 1.5)), Fill: render.Fade(t.Ink, 0.5)}
	if single {
		if err := p.drawRows(c, nil, row); err != nil {
			return err
		}
	} else {
		dashed := render.Stroke{Color: t.Muted, Width: 1, Dash: []float64{4, 4}}
		if p.data.LossFunction.Classifies { // where the predicted class changes
			p.Line(c, []float64{0.5, 0.5}, []float64{p.Y.Lo, p.Y.Hi}, dashed)
		} else {
			plot.Segment(c, p.Rect.X, p.Rect.Bottom(), p.Rect.Right(), p.Rect.Y, dashed)
		}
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
			row.Shape, row.Fill = runDot(f, run, 1).Shape, render.Fade(t.Runs[run], 0.55)
			if err := p.drawRows(c, thetas[0], row); err != nil {
				return err
			}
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

// drawRows draws the training rows, and a like share of those held out as hollow dots.
func (p dataPanel) drawRows(c render.Canvas, theta []float64, dot render.Dot) error {
	points, err := p.place(theta, p.rows)
	c.Dots(points, dot)
	test := p.data.Test
	if err != nil || test == nil {
		return err
	}
	rows := smoothing.SpreadRows(test.Count, max(1, test.Count*len(p.rows)/p.data.Count))
	p.data = test
	points, err = p.place(theta, rows[:min(len(rows), mostScattered)])
	dot.Fill, dot.Edge = p.Theme.Paper, p.Theme.Ink
	c.Dots(points, dot)
	return err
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
		predictions, err := p.predict([][]float64{theta}, features)
		if err != nil {
			return nil, err
		}
		xs = predictions[0]
	}
	return mapProjector(p.Axes).project(nil, xs, pick(p.data.Target)), nil
}

// predict gives, for each theta, the prediction at every row of features. A classifier's is a probability.
func (p dataPanel) predict(thetas, features [][]float64) ([][]float64, error) {
	predictions, err := fit.Predict(p.landscape, thetas, features)
	if p.data.LossFunction.Classifies {
		for _, column := range predictions {
			for i, logOdds := range column {
				column[i] = 1 / (1 + math.Exp(-logOdds))
			}
		}
	}
	return predictions, err
}

// drawCurves draws the first fit boldly over the others.
func (p dataPanel) drawCurves(c render.Canvas, thetas [][]float64, color render.Color) error {
	// A line needs all these points too: its ends alone may lie further off than a pixel's place can say.
	xs := make([]float64, curvePoints)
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
		p.Line(c, xs, ys[i], stroke)
	}
	return nil
}

// fitCaption says whose fit is drawn, what is wrong with it, and what it is. Where there
// is no room for all its coefficients, it says less.
func fitCaption(f *view.Frame, run int, hasRoom func(text string) bool) string {
	lead, thetas := fitsOf(f, run)
	b, i := f.Snapshot(run).Locate(lead)
	if b == nil || diverged(b, i) {
		return ""
	}
	caption := "Best fit"
	if _, chosen := chosenParticle(f, run); chosen {
		caption = "Particle " + strconv.Itoa(lead)
	} else if table := f.BestFit(run); table != nil && len(table.Warnings) > 0 {
		caption += " (" + table.Warnings[0].Kind + ")"
	}
	withLoss := caption + ": loss " + plot.Number(b.F[i], 3)
	for _, wording := range []string{
		caption + ": " + describeFit(f.Plan.Landscape().Data, thetas[0]),
		withLoss + ", with " + plot.Count(len(thetas[0])) + " coefficients",
		withLoss,
	} {
		if hasRoom(wording) {
			return wording
		}
	}
	return caption
}

// describeFit writes a fit in the data's units: as an equation if it is linear, otherwise letter by letter.
func describeFit(data *landscape.Data, theta []float64) string {
	const digits = 4
	predicted := data.Table.Names[data.Target]
	if data.LossFunction.Classifies {
		predicted = "log-odds of " + data.Classes[1]
	}
	var parts []string
	for _, c := range data.Coefficients(theta) {
		switch number := plot.Number(c.Value, digits); {
		case !data.Linear:
			parts = append(parts, c.Name+"\u00a0=\u00a0"+number)
		case len(parts) == 0:
			parts = append(parts, predicted+" = "+number)
		case c.Value < 0:
			parts = append(parts, "−\u00a0"+plot.Number(-c.Value, digits)+"·"+c.Name)
		default:
			parts = append(parts, "+\u00a0"+number+"·"+c.Name)
		}
	}
	if data.Linear {
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, ", ")
}
