package insight

import (
	"math"
	"slices"

	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
)

// drawBranches draws every branch, and the global one over them, at the pixels that project gives.
func (p continuation) drawBranches(rect render.Rect, project func(x []float64, sigma float64) render.Point) {
	var local, global, births []render.Point
	for k := 1; k < len(p.Levels); k++ {
		above, level := p.Levels[k-1], p.Levels[k]
		for i, minimum := range level.Minima {
			at, parent := project(minimum.X, level.Sigma), level.Parents[i]
			if parent < 0 {
				births = append(births, at)
				continue
			}
			from := project(above.Minima[parent].X, above.Sigma)
			if i < level.Globals {
				global = append(global, from, at, render.Break)
			} else {
				local = append(local, from, at, render.Break)
			}
		}
	}
	inside, faint := p.Clip(rect.Inset(-2)), p.localStroke()
	faint.Color = render.Mix(p.Theme.Paper, p.Theme.Muted, 0.75) // opaque, as the segments overlap at their ends
	inside.Stroke(local, faint)
	inside.Dots(births, render.Dot{Radius: 1.5 * faint.Width, Fill: faint.Color})
	inside.Stroke(global, p.globalStroke())
	for _, j := range p.jumps() {
		inside.Stroke([]render.Point{project(j.from, j.sigma), project(j.to, j.sigma)}, p.jumpStroke())
	}
}

// drawTree draws one coordinate of the minimisers against σ.
func (p continuation) drawTree(area render.Rect, d int) *plot.Axes {
	a := plot.NewAxes(area, p.Theme,
		plot.Axis{Lo: p.Window[d].Lo, Hi: p.Window[d].Hi, Label: p.axisName(d)}, plot.Axis{Hi: p.Widest, Label: "σ"})
	if a.Rect.Empty() {
		return a
	}
	a.Draw(p)
	if sigma := p.sigma(); a.Y.Contains(sigma) && (p.Moment < p.Plan.Length() || p.Plan.View.Smooth >= 0) {
		plot.Segment(p, a.Rect.X, a.Y.At(sigma), a.Rect.Right(), a.Y.At(sigma), p.line(p.Theme.Ink, 0.5))
	}
	p.drawBranches(a.Rect, func(x []float64, sigma float64) render.Point { return a.Point(x[d], sigma) })
	var chain []render.Point
	for _, link := range p.Chain {
		if link.Found {
			chain = append(chain, a.Point(link.To[d], link.Sigma))
		}
	}
	p.Clip(a.Rect.Inset(-p.size)).Dots(chain, p.chainDot())
	if p.Progress() == 1 && !slices.ContainsFunc(p.Levels, func(l study.Level) bool { return len(l.Minima) > 0 }) {
		p.instead(a.Rect, "No isolated minimiser lies in this window.")
	}
	p.readTree(a, d)
	return a
}

// readTree says which minimiser is nearest to the pointer.
func (p continuation) readTree(a *plot.Axes, d int) {
	pointer, ok := p.pointerIn(a.Rect)
	k := int((1-a.Y.Invert(pointer.Y)/p.Widest)*float64(p.Count-1) + 0.5)
	if !ok || k < 0 || k >= len(p.Levels) || len(p.Levels[k].Minima) == 0 {
		return
	}
	level := p.Levels[k]
	gap := func(m study.Spot) int { return int(max(a.X.At(m.X[d])-pointer.X, pointer.X-a.X.At(m.X[d])) / 3) }
	nearest := slices.MinFunc(level.Minima, func(m, n study.Spot) int { return gap(m) - gap(n) })
	plot.Mark(p, a.Point(nearest.X[d], level.Sigma), p.dot(render.Circle, p.Theme.Ink, 0.27))
	plot.Readout(p, a.Rect, p.Theme, pointer, []plot.Label{
		{Text: "σ = " + num(level.Sigma) + ": " + numeric.Plural(level.Count, "minimiser"), Color: p.Theme.Muted},
		{Text: "f_σ = " + plot.Number(nearest.Value, 4) + " at" + p.place(nearest.X), Color: p.Theme.Ink},
	})
}

// sigma is the width in force, or the slider's.
func (p continuation) sigma() float64 {
	if p.Plan.Runs[p.run].Stretch() != nil && p.Plan.View.Smooth < 0 {
		return p.Snapshot(p.run).Sigma
	}
	return p.layer(p.run).Sigma
}

// drawMap draws the minimisers' paths over the landscape.
func (p continuation) drawMap(area render.Rect) *plot.Axes {
	sigma, name := max(p.Plan.View.Smooth, 0), "f"
	if sigma > 0 {
		name = "f_σ at σ = " + plot.Number(sigma, 2)
	}
	area = p.caption(area, "The minimisers' paths over "+name, "Paths over "+name)
	a := terrain.Backdrop(p, area, p.Frame, terrain.Background{
		Slot: "continuation", Run: p.run, Window: p.Plan.View.Window, Sigma: sigma,
	})
	project := func(x []float64, _ float64) render.Point { return a.Point(x[0], x[1]) }
	p.drawBranches(a.Rect, project)
	inside := p.Clip(a.Rect)
	if p.Progress() == 1 {
		last := p.Levels[len(p.Levels)-1]
		inside.Dots(each(last.Minima, func(m study.Spot) render.Point { return project(m.X, 0) }),
			p.dot(render.Circle, p.Theme.Muted, 0.15))
	}
	var labels []plot.Label
	for i, link := range p.Chain {
		from, to := project(link.From, 0), project(link.To, 0)
		if i == 0 {
			plot.Mark(inside, from, p.dot(render.Ring, p.chainColor(), 0.3))
			labels = append(labels, p.beside(a, from, "start"))
		}
		if link.Found {
			inside.Stroke([]render.Point{from, to}, p.dashed(p.chainColor(), 0.7))
			plot.Mark(inside, to, p.chainDot())
			if i > 0 && math.Hypot(to.X-from.X, to.Y-from.Y) < p.size/3 {
				labels = labels[:len(labels)-1] // one place has one name
			}
			labels = append(labels, p.beside(a, to, "σ = "+plot.Number(link.Sigma, 2)))
		}
	}
	plot.Labels(p, a.Rect, p.Theme, labels)
	return a
}

// beside is a label to the right of a point, with no text if that is out of sight.
func (s drawing) beside(a *plot.Axes, at render.Point, text string) plot.Label {
	if !a.Rect.Contains(at) {
		return plot.Label{}
	}
	return plot.Label{Text: text, At: render.Point{X: at.X + 0.7*s.size, Y: at.Y}, Color: s.Theme.Ink}
}
