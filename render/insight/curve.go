package insight

import (
	"math"

	"mlsgd/render"
	"mlsgd/render/plot"
)

// drawOnCurve is drawPlace in one dimension.
func (p inspector) drawOnCurve(a *plot.Axes) {
	inside, x := p.Clip(a.Rect.Inset(-p.size/3)), p.X[0]
	at := a.Point(x, p.Before)
	if p.Count == 0 {
		if p.Sigma > 0 {
			at = a.Point(x, p.Line[0])
		}
		to := render.Point{X: a.X.At(p.Next[0]), Y: at.Y}
		landing := a.Point(p.Next[0], p.Landing)
		inside.Stroke([]render.Point{to, landing}, p.dashed(p.Theme.Muted, 0.55))
		plot.Arrow(inside, at, to, p.moveStroke())
		plot.Mark(inside, at, p.particleDot())
		plot.Mark(inside, landing, p.dot(render.Circle, p.Theme.Accent, 0.3))
		taken := p.name(a.Rect, nil, at, -math.Pi/2, "x", p.Theme.Ink)
		p.name(a.Rect, []render.Rect{taken}, landing, math.Pi/2, "x⁺", p.Theme.Accent)
		return
	}

	k, floor := p.run.Kernel, a.Rect.Bottom()
	hill := []render.Point{{X: a.Rect.X, Y: floor}}
	for px := a.Rect.X; px <= a.Rect.Right(); px++ {
		u, height := (a.X.Invert(px)-x)/p.Sigma, 0.0
		if math.Abs(u) <= k.Reach {
			height = k.Density(u) / k.Density(0)
		}
		hill = append(hill, render.Point{X: px, Y: floor - 0.22*a.Rect.H*height})
	}
	p.Fill(append(hill, render.Point{X: a.Rect.Right(), Y: floor}), render.Fade(p.Theme.Accent, 0.13))
	var slopes, drops, feet, points []render.Point
	for _, s := range p.Samples {
		// With a batch, a sample's value is not on the curve of the whole f.
		on := a.Point(s.X[0], s.Whole)
		points, feet = append(points, on), append(feet, render.Point{X: on.X, Y: floor})
		if len(p.Samples) <= 40 {
			drops = append(drops, on, render.Point{X: on.X, Y: floor}, render.Break)
		}
		if p.averagesGradients() && len(p.Samples) <= 40 {
			slopes = append(append(slopes, p.tangent(a, on, s.Gradient[0], 1.1)...), render.Break)
		}
	}
	inside.Stroke(drops, p.line(render.Fade(p.Theme.Muted, 0.25), 0.5))
	inside.Stroke(slopes, p.line(p.Theme.Muted, 0.7))
	inside.Dots(feet, p.dot(render.Circle, p.Theme.Accent, 0.15))
	inside.Dots(points, p.dot(render.Circle, p.Theme.Muted, 0.22))
	inside.Stroke(p.tangent(a, at, p.Raw[0], 3.5), p.rawStroke())
	inside.Stroke(p.tangent(a, at, p.Gradient[0], 3.5), p.usedStroke())
	plot.Mark(inside, at, p.particleDot())
	p.keyOn(a.Rect, plot.Key{Text: "raw slope", Stroke: p.rawStroke()}, plot.Key{
		Text: "mean slope g", Stroke: p.usedStroke(),
	})
}

// tangent is a line of some slope through a pixel, reaching so many text sizes each way.
func (p inspector) tangent(a *plot.Axes, at render.Point, slope, reach float64) []render.Point {
	sin, cos := math.Sincos(math.Atan(slope * (a.Rect.H / (a.Y.Hi - a.Y.Lo)) / (a.Rect.W / (a.X.Hi - a.X.Lo))))
	dx, dy := reach*p.size*cos, -reach*p.size*sin
	return []render.Point{{X: at.X - dx, Y: at.Y - dy}, {X: at.X + dx, Y: at.Y + dy}}
}
