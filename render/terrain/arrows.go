package terrain

import (
	"math"
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

func arrowStroke(t *render.Theme) render.Stroke {
	return render.Stroke{Color: render.Fade(t.Ink, 0.5), Width: 0.5 * t.LineWidth}
}

// drawArrows draws −∇f on a grid. Gradients span decades, so lengths are not to scale: they grow from the
// least that shows a direction, as the root of the gradient's, and the steepest quarter are cut to fit.
func (g Background) drawArrows(c render.Canvas, a *plot.Axes, f *view.Frame) error {
	gap := max(2.1*f.Theme.TextSize, math.Sqrt(a.Rect.W*a.Rect.H)/19)
	var points [][]float64
	for _, x := range multiples(a.X, gap) {
		for _, y := range multiples(a.Y, gap) {
			points = append(points, []float64{x, y})
		}
	}
	slopes, err := g.slopes(f, "arrows", points, false)
	if slopes == nil {
		return err
	}
	var norms []float64
	for _, slope := range slopes.At {
		if norm := study.Norm(slope.Gradient); numeric.Finite(norm + slope.Value) {
			norms = append(norms, norm)
		}
	}
	slices.Sort(norms)
	for i, slope := range slopes.At {
		down := direction(-slope.Gradient[0]/a.X.PerPixel(), slope.Gradient[1]/a.Y.PerPixel())
		if !down.Finite() || !numeric.Finite(slope.Value) || len(norms) == 0 {
			continue
		}
		steepness := math.Sqrt(min(study.Norm(slope.Gradient)/norms[len(norms)*3/4], 1))
		half := gap * (0.16 + 0.24*steepness)
		at := a.Point(slopes.Job.Points[i][0], slopes.Job.Points[i][1])
		plot.Arrow(c, moved(at, down, -half), moved(at, down, half), arrowStroke(f.Theme))
	}
	return nil
}

// multiples are values so many pixels apart along a scale. They stay with the ground as it is panned.
func multiples(s plot.Scale, pixels float64) (values []float64) {
	step := pixels * s.PerPixel()
	first := math.Ceil(s.Lo / step)
	for i := range int(s.Length()/pixels) + 1 {
		values = append(values, (first+float64(i))*step)
	}
	return values
}

// direction is the unit vector along (x, y), and is not finite if there is none.
func direction(x, y float64) render.Point {
	length := math.Hypot(x, y)
	return render.Point{X: x / length, Y: y / length}
}

func moved(p, along render.Point, by float64) render.Point {
	return render.Point{X: p.X + by*along.X, Y: p.Y + by*along.Y}
}
