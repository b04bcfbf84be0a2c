package insight

import (
	"math"
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// drawStack draws the chain's curves one under another, widest σ first and all to one scale,
// with the descent on each and the drop to the next.
func (p continuation) drawStack(area render.Rect) *plot.Axes {
	window, style := p.Window[0], plot.Small(p.Theme)
	names := each(p.Chain, func(link study.Link) string { return "σ = " + plot.Number(link.Sigma, 2) })
	margin, span := 0.0, 0.0
	floors := make([]float64, len(p.Chain))
	for i, link := range p.Chain {
		lo, hi := bulk(link.Curve)
		floors[i], span, margin = lo, max(span, hi-lo), max(margin, render.TextWidth(names[i], style)+p.size/2)
	}
	x := plot.Axis{Lo: window.Lo, Hi: window.Hi, Label: p.axisName(0)}
	a := plot.NewAxes(plot.Inset(area, margin, 0, 0, 0), p.Theme, x, plot.Axis{Hi: 1, Hidden: true})
	if a.Rect.Empty() {
		return a
	}
	a.Draw(p)
	// Curves are alike in shape, so each may rise into the row above without crossing it.
	const overlap = 1.5
	row := (a.Rect.H - 1.6*p.size) / (float64(len(p.Chain)-1) + overlap)
	inside := p.Clip(a.Rect.Inset(-p.size / 2))
	var last render.Point
	for i, link := range p.Chain {
		base := a.Rect.Y + row*(float64(i)+overlap)
		y := plot.Scale{Lo: floors[i], Hi: floors[i] + span, From: base, To: base - overlap*row}
		index := func(x float64) int {
			return int(max(0, min(math.Round(a.X.Share(x)*float64(len(link.Curve)-1)), float64(len(link.Curve)-1))))
		}
		curve := make([]render.Point, len(link.Curve))
		for k, v := range link.Curve {
			curve[k] = render.Point{X: a.Rect.X + a.Rect.W*float64(k)/float64(len(curve)-1), Y: y.At(v)}
		}
		plot.StrokeWithin(p, a.Rect, curve, p.line(p.Theme.Ink, 0.7))
		style.Color, style.Halo, style.Align = p.Theme.Muted, render.Color{}, render.Left
		p.Text(names[i], render.Point{X: area.X, Y: max(a.Rect.Y+p.size/2, min(firstFinite(curve).Y, base))}, style)
		if !link.Found {
			continue
		}

		from, to := index(link.From[0]), index(link.To[0])
		plot.StrokeWithin(p, a.Rect, curve[min(from, to):max(from, to)+1], p.line(p.chainColor(), 1.4))
		if last != (render.Point{}) {
			inside.Stroke([]render.Point{last, curve[from]}, p.dashed(p.chainColor(), 0.6))
		}
		last = curve[to]
		plot.Mark(inside, curve[from], p.dot(render.Circle, p.chainColor(), 0.2))
		plot.Mark(inside, last, p.chainDot())
		style.Color, style.Halo = p.legible(p.chainColor()), p.Theme.Paper
		if i == 0 && math.Abs(curve[from].X-last.X) > 2*p.size {
			inside.Text("x₀", render.Point{X: curve[from].X - 0.5*p.size, Y: curve[from].Y - p.size}, style)
		}
		inside.Text(plot.Variable("x"+plot.Count(i+1)), render.Point{X: last.X + 0.35*p.size, Y: last.Y + 0.85*p.size}, style)
	}
	return a
}

func firstFinite(points []render.Point) render.Point {
	for _, p := range points {
		if p.Finite() {
			return p
		}
	}
	return render.Point{}
}

// bulk is the range of some values, less the tips of any poles.
func bulk(values []float64) (lo, hi float64) {
	var sample []float64
	for i := 0; i < len(values); i += 1 + len(values)/128 {
		if numeric.Finite(values[i]) {
			sample = append(sample, values[i])
		}
	}
	lo, hi = plot.Extent(false, values)
	if len(sample) < 20 {
		return lo, hi
	}
	slices.Sort(sample)
	low, high := sample[len(sample)/25], sample[len(sample)-1-len(sample)/25]
	if low == high {
		return lo, hi
	}
	return max(lo, low-3*(high-low)), min(hi, high+3*(high-low))
}
