package insight

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// mostLinks is the most layers that a chain shows.
const mostLinks = 5

// Continuation draws the minimisers of f_σ as σ falls, and the chain that the layers make of them.
func Continuation(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	s, run, window := newSheet(c, f), smoother(f.Plan), f.Plan.View.Window
	r, pick := f.Plan.Runs[run], study.Picked(f.Plan)
	if dropped := f.Plan.View.Dropped; pick.Index == 0 && len(dropped) > 0 { // a click starts the chain anew
		pick = study.Pick{Index: r.Particles + len(dropped) - 1, Start: dropped[len(dropped)-1]}
	}
	widest := sigmaRange(study.Widest(r), study.Narrowest(window))
	layers, whose := chainOf(r, f.Plan.Labels[run], widest)
	b, err := study.Follow(f.Jobs, "branches", &study.Branches{
		Kernel: r.Kernel.Name, Window: window, Slice: f.Plan.View.Slice, Widest: widest, Layers: layers, Start: pick.Start,
	})
	area = s.begin(area, "Continuation", "Each smoothed landscape is descended from the minimiser of the one before, through "+whose+".", b.Progress())
	if err != nil || b.Count == 0 {
		return s.waiting(area, err)
	}
	p := continuation{sheet: s, Branches: b, run: run}
	area = s.annotate(area, slices.Concat(p.notes(pick.Index), s.sliceNote(), rowsNote(b.Rows)))
	area = plot.Inset(plot.Legend(s, area, s.Theme, p.keys()), 0, s.size/2, 0, 0)
	if len(window) == 1 {
		cells := s.split(area, 2)
		stack := p.drawStack(s.caption(cells[0], "The smoothed curves"))
		tree := p.drawTree(s.caption(cells[1], "Minimisers against σ"), 0)
		return []view.Panel{panel(run, stack, view.Curve), panel(run, tree, view.Curve)}
	}
	cells := s.split(area, 2)
	// The map is no wider than it is high, since nothing is followed outside the window.
	if spare := cells[0].W - cells[0].H - p.size; spare > 0 && cells[0].Y == cells[1].Y {
		cells[0].W, cells[1] = cells[0].W-spare, plot.Inset(cells[1], -spare, 0, 0, 0)
	} else if spare < 0 && cells[0].X == cells[1].X {
		cells[0].H, cells[1] = cells[0].H+spare, plot.Inset(cells[1], 0, spare, 0, 0)
	}
	a := p.drawMap(cells[0])
	for d, cell := range plot.Cells(s.caption(cells[1], "Minimisers against σ"), 2, 1, s.size/2) {
		p.drawTree(cell, d)
	}
	return []view.Panel{panel(run, a, view.Map, b.Through...)}
}

func panel(run int, a *plot.Axes, kind view.PanelKind, through ...float64) view.Panel {
	return view.Panel{Run: run, Rect: a.Rect, X: a.X, Y: a.Y, Kind: kind, Through: through}
}

// chainOf gives the widths of a run's chain, ending at 0, and says whose they are.
func chainOf(r *swarm.Run, label string, widest float64) (layers []float64, whose string) {
	if r.Auto || study.Widest(r) == 0 {
		top := plot.RoundStep(widest / 3)
		return []float64{top, top / 2, top / 4, 0}, "example widths, since the scene fixes none"
	}
	shown, whose := min(len(r.Layers), mostLinks), "the layers of "+label
	if shown < len(r.Layers) {
		whose = strconv.Itoa(shown) + " of " + whose
	}
	for i := range shown {
		layers = append(layers, r.Layers[i*(len(r.Layers)-1)/max(shown-1, 1)].Sigma)
	}
	if layers[shown-1] > 0 {
		layers, whose = append(layers, 0), whose+" and then f itself"
	}
	return layers, whose
}

type continuation struct {
	sheet
	*study.Branches
	run int
}

func (p continuation) localStroke() render.Stroke {
	return p.line(render.Fade(p.Theme.Muted, 0.75), 0.6)
}
func (p continuation) globalStroke() render.Stroke { return p.line(p.Theme.Accent, 1.6) }
func (p continuation) jumpStroke() render.Stroke   { return p.dashed(p.Theme.Accent, 0.7) }
func (p continuation) chainColor() render.Color    { return p.Theme.Runs[0] }
func (p continuation) chainDot() render.Dot        { return p.dot(render.Diamond, p.chainColor(), 0.3) }

func (p continuation) keys() []plot.Key {
	keys := []plot.Key{
		{Text: "global minimiser", Stroke: p.globalStroke()},
		{Text: "local minimiser", Stroke: p.localStroke()},
		{Text: "the chain", Dot: p.chainDot()},
	}
	if len(p.jumps()) > 0 {
		keys = slices.Insert(keys, 1, plot.Key{Text: "its jump", Stroke: p.jumpStroke()})
	}
	return keys
}

// jump is the global minimiser leaving one branch for another, between two levels.
type jump struct {
	sigma    float64
	from, to []float64
}

func (p continuation) jumps() (jumps []jump) {
	for k := 1; k < len(p.Levels); k++ {
		above, level := p.Levels[k-1], p.Levels[k]
		stays := slices.ContainsFunc(level.Parents[:level.Globals], func(parent int) bool { return parent >= 0 && parent < above.Globals })
		if stays || above.Globals == 0 {
			continue
		}
		for _, global := range level.Minima[:level.Globals] {
			from := slices.MinFunc(above.Minima[:above.Globals], func(a, b study.Spot) int {
				return cmp.Compare(study.Distance(a.X, global.X), study.Distance(b.X, global.X))
			})
			jumps = append(jumps, jump{(above.Sigma + level.Sigma) / 2, from.X, global.X})
		}
	}
	return jumps
}

func (p continuation) notes(particle int) []note {
	chain := note{about: "The chain from particle " + plot.Count(particle)}
	if len(p.Chain) > 0 {
		switch last := p.Chain[len(p.Chain)-1]; {
		case last.Global:
			chain.text = "It ends at a global minimiser," + p.place(last.To) + "."
		case last.Found:
			chain.text, chain.warning = "It ends at a local minimiser,"+p.place(last.To)+", and misses the global one.", true
		default:
			chain.text = "It leaves the window or meets flat ground. Zoom out, or pick another particle."
		}
	}
	theorem := note{about: "Theorem 2.3", text: "As σ → 0, the global minimisers of f_σ approach those of f."}
	branches := note{about: "Branches"}
	if len(p.Levels) > 0 {
		first, last := p.Levels[0], p.Levels[len(p.Levels)-1]
		branches.text = "In this window f_σ has " + plural(first.Count, "minimiser") + " at σ = " + plot.Number(first.Sigma, 2) +
			" and " + plot.Count(last.Count) + " at σ = " + plot.Number(last.Sigma, 2) + "."
		if last.Count > len(last.Minima) {
			branches.text = "This window has too many minimisers to show: the lowest " + plot.Count(len(last.Minima)) + " are drawn. Zoom in for the rest."
		}
	}
	if jumps := p.jumps(); len(jumps) > 0 {
		theorem.text += " They need not get there along one branch: at σ ≈ " + plot.Number(jumps[len(jumps)-1].sigma, 2) + " they jump, and descent cannot follow."
	}
	return []note{chain, theorem, branches}
}

// place writes a point of the window.
func (p continuation) place(x []float64) string {
	return p.near(x)[len(" near"):]
}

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
		{Text: "σ = " + num(level.Sigma) + ": " + plural(level.Count, "minimiser"), Color: p.Theme.Muted},
		{Text: "f_σ = " + plot.Number(nearest.Value, 4) + " at" + p.place(nearest.X), Color: p.Theme.Ink},
	})
}

// sigma is the width in force, or the slider's.
func (p continuation) sigma() float64 {
	if p.Plan.Runs[p.run].Auto && p.Plan.View.Smooth < 0 {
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
	area = p.caption(area, "Their paths over "+name)
	a := terrain.Backdrop(p, area, p.Frame, terrain.Ground{Slot: "continuation", Run: p.run, Window: p.Plan.View.Window, Sigma: sigma})
	project := func(x []float64, _ float64) render.Point { return a.Point(x[0], x[1]) }
	p.drawBranches(a.Rect, project)
	inside := p.Clip(a.Rect)
	if p.Progress() == 1 {
		last := p.Levels[len(p.Levels)-1]
		inside.Dots(each(last.Minima, func(m study.Spot) render.Point { return project(m.X, 0) }), p.dot(render.Circle, p.Theme.Muted, 0.15))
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
	plot.Labels(p, a.Rect, p.Theme, render.Left, slices.DeleteFunc(labels, func(l plot.Label) bool { return l.Text == "" }))
	return a
}

// beside is a label to the right of a point, with no text if that is out of sight.
func (s sheet) beside(a *plot.Axes, at render.Point, text string) plot.Label {
	if !a.Rect.Contains(at) {
		return plot.Label{}
	}
	return plot.Label{Text: text, At: render.Point{X: at.X + 0.7*s.size, Y: at.Y}, Color: s.Theme.Ink}
}
