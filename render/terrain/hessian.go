package terrain

import (
	"math"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// hessianStroke is dashed where the curvature is negative.
func hessianStroke(t *render.Theme, curvature float64) render.Stroke {
	stroke := render.Stroke{Color: t.Ink, Width: 0.8 * t.LineWidth}
	if curvature < 0 {
		stroke.Dash = []float64{2 * t.LineWidth, 2 * t.LineWidth}
	}
	return stroke
}

// drawHessian draws the background's Hessian at the picked particle of its run, and returns it in words.
func (g Background) drawHessian(c render.Canvas, a *plot.Axes, f *view.Frame) (note string, err error) {
	b, i := f.Snapshot(g.Run).Locate(f.Plan.View.Particle)
	if b == nil || diverged(b, i) {
		return "", nil
	}
	xs, ys := study.Coordinates(b, f.Plan.View.Slice)
	slopes, err := g.slopes(f, "hessian", [][]float64{{xs[i], ys[i]}}, true)
	if slopes == nil {
		return "", err
	}
	t, h, perX, perY := f.Theme, slopes.At[0].Hessian, a.X.PerPixel(), -a.Y.PerPixel()
	reach := min(5*t.TextSize, min(a.Rect.W, a.Rect.H)/6)
	onScreen := eigenOf(h[0]*perX*perX, h[1]*perX*perY, h[3]*perY*perY)
	for axis, line := range onScreen.levelCurves(a.Point(xs[i], ys[i]), reach) {
		plot.StrokeWithin(c, a.Rect, line, hessianStroke(t, onScreen.values[axis]))
	}
	return eigenOf(h[0], h[1], h[3]).describe(), nil
}

// eigen is the eigensystem of a symmetric 2×2 matrix, with the value of greater size first.
type eigen struct {
	values  [2]float64
	vectors [2]render.Point
}

func eigenOf(xx, xy, yy float64) eigen {
	const rounding = 1e-10 // of the greater value, below which the lesser is 0
	mean, radius := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	e := eigen{[2]float64{mean + radius, mean - radius}, [2]render.Point{{X: cos, Y: sin}, {X: -sin, Y: cos}}}
	if mean < 0 {
		e = eigen{[2]float64{e.values[1], e.values[0]}, [2]render.Point{e.vectors[1], e.vectors[0]}}
	}
	if math.Abs(e.values[1]) < rounding*math.Abs(e.values[0]) {
		e.values[1] = 0
	}
	return e
}

func (e eigen) describe() string {
	major, minor := e.values[0], e.values[1]
	text := "λ = " + plot.Number(major, 3) + " and " + plot.Number(minor, 3)
	switch {
	case !numeric.Finite(major + minor):
		return "the Hessian is undefined here"
	case major*minor < 0:
		return text + ": saddle-shaped"
	case minor < 0:
		return text + ": concave"
	case minor > 0:
		return text + ", κ = " + plot.Number(major/minor, 3)
	}
	return text
}

// levelCurves are the offsets d from a centre at which |dᵀHd| has one value, chosen so that they go about as far
// as reach. That is an ellipse, or two parallel lines, or at a saddle two hyperbolas: one for each value's sign.
func (e eigen) levelCurves(centre render.Point, reach float64) (curves [2][]render.Point) {
	const pieces, thinnest = 48, 1.2 // pixels, for the shorter half-axis
	ratio := e.values[1] / e.values[0]
	if !numeric.Finite(ratio) {
		return curves
	}
	short := max(reach*math.Sqrt(math.Abs(ratio)), thinnest)
	if ratio < 0 {
		short = max(short/3, thinnest)
	}
	halfAxes := [2]float64{short, short / math.Sqrt(math.Abs(ratio))}
	// The curve that crosses an axis is u² ± v² = 1, with u along that axis and v along the other, in half-axes.
	branches := func(axis int) (line []render.Point) {
		own, other := halfAxes[axis], halfAxes[1-axis]
		if own > 1.001*reach {
			return nil
		}
		end := min(reach, other)
		if ratio < 0 {
			end = min(reach, other*math.Sqrt(reach*reach/(own*own)-1))
		}
		for _, side := range []float64{1, -1} {
			for i := range pieces + 1 {
				across := end * math.Cos(math.Pi*float64(i)/pieces)
				v := across / other
				u := math.Sqrt(max(1-math.Copysign(v*v, ratio), 0))
				line = append(line, moved(moved(centre, e.vectors[axis], side*own*u), e.vectors[1-axis], across))
			}
			line = append(line, render.Break)
		}
		return line
	}
	curves[0] = branches(0)
	if ratio < 0 {
		curves[1] = branches(1)
	}
	return curves
}
