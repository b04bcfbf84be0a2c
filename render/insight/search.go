package insight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// rejected are the trials of a backtracking search that failed.
func (p inspector) rejected() []linesearch.Trial {
	if p.Search.Accepts() != linesearch.Armijo || len(p.Trials) == 0 {
		return nil
	}
	return p.Trials[:len(p.Trials)-1]
}

func (p inspector) rejectedDot() render.Dot { return p.dot(render.Cross, p.Theme.Warn, 0.3) }

// slope is that of the line at t = 0. With a batch it is not the one that the step believed.
func (p inspector) slope() float64 {
	if p.Sigma > 0 {
		return floats.Dot(p.Gradient, p.Direction)
	}
	return floats.Dot(p.Raw, p.Direction)
}

// drawLine draws f along the step's direction, with the tangent, and whatever chose how far to go.
func (p inspector) drawLine(area render.Rect) {
	name, method := "f", optim.SearchOf(p.run.Optimizer)
	if p.Sigma > 0 {
		name = "f_σ"
	}
	start, slope, far := p.Line[0], p.slope(), p.Ts[len(p.Ts)-1]
	straight := func(slope float64) []float64 { return each(p.Ts, func(t float64) float64 { return start + slope*t }) }
	g := graph{x: plot.Axis{Hi: far, Label: "t"}, series: []series{
		{label: name, xs: p.Ts, ys: p.Line, stroke: p.line(p.Theme.Ink, 1)},
		{label: "tangent", xs: p.Ts, ys: straight(slope), stroke: p.line(p.Theme.Accent, 0.7)},
	}}
	if method.Accepts() == linesearch.Armijo {
		g.series = append(g.series, series{
			label: "Armijo line", xs: p.Ts, ys: straight(method.Alpha * slope), stroke: p.dashed(p.Theme.Warn, 0.8),
		})
	}
	if p.Hessian != nil { // along Newton's direction, the model is least at t = 1
		model := each(p.Ts, func(t float64) float64 { return start + slope*t*(1-t/2) })
		g.series = append(g.series, series{label: "model", xs: p.Ts, ys: model, stroke: p.modelStroke()})
	}
	lo, hi := plot.Extent(false, p.Line)
	fall := max(start-lo, math.Abs(slope)*p.T/4, 1e-15*math.Abs(start), 1e-300)
	if numeric.Finite(p.Landing) {
		fall = max(fall, math.Abs(p.Landing-start)/3)
	}
	g.y.Lo, g.y.Hi = min(lo, start)-0.7*fall, max(min(hi, start+4*fall), start)+0.25*fall
	if !numeric.Finite(g.y.Hi - g.y.Lo) {
		p.instead(area, "f is undefined or overflows along this step.")
		return
	}
	if math.Abs(start) > 1e4*fall { // the ticks would be all digits
		g.y.Label, g.y.Lo, g.y.Hi = "change in "+name, g.y.Lo-start, g.y.Hi-start
		for i := range g.series {
			g.series[i].ys = each(g.series[i].ys, func(v float64) float64 { return v - start })
		}
	}
	shift := start - g.series[0].ys[0]
	g.inPlace = func(a *plot.Axes, taken []render.Rect) { p.drawTrials(a, shift, taken) }
	p.plot(p.caption(area, "Along the direction: "+name+"(x + tΔx)", name+"(x + tΔx)"), g)
}

// drawTrials marks the start, the trials and the end on the line, whose values are drawn less a shift.
func (p inspector) drawTrials(a *plot.Axes, shift float64, taken []render.Rect) {
	method, start, named := optim.SearchOf(p.run.Optimizer), p.Line[0], false
	trials := p.Trials
	dot := p.dot(render.Circle, p.Theme.Muted, 0.17)
	if method.Accepts() == linesearch.Armijo {
		trials, dot = p.rejected(), p.rejectedDot()
	}
	for _, trial := range slices.Backward(trials) {
		if trial.T > a.X.Hi {
			continue
		}
		at := a.Point(trial.T, trial.F-shift)
		if !(at.Y >= a.Rect.Y) {
			at.Y = a.Rect.Y // out of sight above, or undefined
		}
		plot.Mark(p, at, dot)
		if !named && method.Accepts() == linesearch.Armijo {
			taken, named = append(taken, p.name(a.Rect, taken, at, -0.75*math.Pi, "rejected", p.legible(dot.Fill))), true
		}
	}
	end := a.Point(p.T, p.Landing-shift)
	p.Clip(a.Rect).Stroke([]render.Point{end, {X: end.X, Y: a.Rect.Bottom()}},
		p.line(render.Fade(p.Theme.Muted, 0.5), 0.5))
	plot.Mark(p, a.Point(0, start-shift), p.particleDot())
	if a.Rect.Contains(end) {
		plot.Mark(p, end, p.dot(render.Circle, p.Theme.Accent, 0.36))
	}
	word := "taken"
	if method.Searches() {
		word = "accepted"
	}
	p.name(a.Rect, taken, end, 0.3*math.Pi, word+", t = "+num(p.T), p.legible(p.Theme.Accent))
}
