package insight

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// contourRadius is the deviations at which a search's distribution is outlined.
const contourRadius = 2

// contour gives the outline of the normal distribution that a search draws from, in the coordinates shown.
func (p inspector) contour() [][]float64 {
	a, b := p.Plan.View.Slice[0], p.Plan.View.Slice[1]
	aa, ab, bb := p.Normal.At(a, a), p.Normal.At(a, b), p.Normal.At(b, b)
	scale := 1 / (contourRadius * contourRadius * (aa*bb - ab*ab))
	return each(ellipse([]float64{bb * scale, -ab * scale, -ab * scale, aa * scale}), func(v []float64) []float64 {
		return []float64{p.Normal.Mean[a] + v[0], p.Normal.Mean[b] + v[1]}
	})
}

// trialsWindow frames a global search: its distribution if it has one, and otherwise the box.
func (p inspector) trialsWindow() landscape.Box {
	var window landscape.Box
	for _, d := range p.Plan.View.Slice[:min(len(p.X), 2)] {
		window = append(window, p.run.Box[d])
	}
	if p.Normal == nil {
		return window
	}
	share := 1e-12 // of the box; it changes in coarse steps, so that the landscape keeps still
	for i, d := range p.Plan.View.Slice[:len(window)] {
		share = max(share, 4*contourRadius*math.Sqrt(p.Normal.At(d, d))/window[i].Width())
	}
	share = math.Exp2(math.Ceil(math.Log2(share)))
	for i, x := range p.shown(p.Normal.Mean) {
		if reach := share * window[i].Width() / 2; share < 1 {
			x = math.Round(x/reach*2) * reach / 2
			window[i] = landscape.Range{Lo: x - reach, Hi: x + reach}
		}
	}
	return window
}

// drawTried draws the points that a global search tried in this step, and the distribution of the next.
func (p inspector) drawTried(a *plot.Axes) {
	inside, tried := p.Clip(a.Rect), p.dot(render.Circle, p.Theme.Accent, 0.26)
	keys := []plot.Key{{Text: "this step's trials", Dot: tried}, {Text: "lowest so far", Dot: p.particleDot()}}
	if p.Normal != nil {
		outline := each(p.contour(), func(x []float64) render.Point { return a.Point(x[0], x[1]) })
		inside.Fill(outline, render.Fade(p.Theme.Paper, 0.34))
		plot.StrokeWithin(p, a.Rect, render.Closed(outline), p.line(p.Theme.Ink, 0.8))
		keys = append(keys, plot.Key{Text: "2σ of N(m, σ²C)", Stroke: p.line(p.Theme.Ink, 0.8)})
	}
	inside.Dots(each(p.Tried, func(x []float64) render.Point { return p.pixel(a, x) }), tried)
	plot.Mark(inside, p.pixel(a, p.Next), p.particleDot())
	p.keyOn(a.Rect, keys...)
}
