package insight

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// mostLinks is the most layers that a chain shows.
const mostLinks = 5

// Continuation draws the minimisers of f_σ as σ falls, and the chain that the layers make of them.
func Continuation(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	s, run, window := newDrawing(c, f), smoother(f.Plan), f.Plan.View.Window
	r, pick := f.Plan.Runs[run], study.Picked(f.Plan)
	if dropped := f.Plan.View.Dropped; pick.Index == 0 && len(dropped) > 0 { // a click starts the chain anew
		pick = study.Pick{Index: r.Particles + len(dropped) - 1, Start: dropped[len(dropped)-1]}
	}
	widest := sigmaRange(study.Widest(r), window.Narrowest())
	layers, whose := chainOf(r, f.Plan.Labels[run], widest)
	b, err := jobs.Follow(f.Results, "branches", &study.Branches{
		Kernel: r.Kernel.Name, Window: window, Slice: f.Plan.View.Slice, Widest: widest, Layers: layers, Start: pick.Start,
	})
	area = s.begin(area, "Continuation", "Each layer descends from the last one's minimiser, through "+whose+".",
		b.Progress())
	if b.Pole != nil {
		return s.instead(area, "f has a pole"+s.near(b.Pole)+
			", so f_σ cannot be computed, and has no minimisers to follow. Zoom in on a part without one.")
	}
	if err != nil || b.Count == 0 {
		return s.waiting(area, err)
	}
	p := continuation{drawing: s, Branches: b, run: run}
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

// chainOf gives the widths of a run's chain, ending at 0, and says whose they are.
func chainOf(r *swarm.Run, label string, widest float64) (layers []float64, whose string) {
	if !r.Uses("sigma") || study.Widest(r) == 0 {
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
	drawing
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
		{Text: "where each layer ends", Dot: p.chainDot()},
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
		stays := slices.ContainsFunc(level.Parents[:level.Globals],
			func(parent int) bool { return parent >= 0 && parent < above.Globals })
		if stays || above.Globals == 0 {
			continue
		}
		for _, global := range level.Minima[:level.Globals] {
			from := slices.MinFunc(above.Minima[:above.Globals], func(a, b study.Spot) int {
				return cmp.Compare(floats.Distance(a.X, global.X, 2), floats.Distance(b.X, global.X, 2))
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
			chain.text = "It leaves the window, or meets flat or undefined ground. Zoom out, or pick another particle."
		}
	}
	theorem := note{about: "Theorem 2.3", text: "As σ → 0, the global minimisers of f_σ approach those of f."}
	branches := note{about: "Branches"}
	if len(p.Levels) > 0 {
		first, last := p.Levels[0], p.Levels[len(p.Levels)-1]
		branches.text = "In this window f_σ has " + numeric.Plural(first.Count, "minimiser") + " at σ = " +
			plot.Number(first.Sigma, 2) +
			" and " + plot.Count(last.Count) + " at σ = " + plot.Number(last.Sigma, 2) + "."
		if last.Count > len(last.Minima) {
			branches.text = "This window has too many minimisers to show: the lowest " + plot.Count(len(last.Minima)) +
				" are drawn. Zoom in for the rest."
		}
	}
	if jumps := p.jumps(); len(jumps) > 0 {
		theorem.text += " They need not get there along one branch: at σ ≈ " +
			plot.Number(jumps[len(jumps)-1].sigma, 2) + " they jump, and descent cannot follow."
	}
	return []note{chain, theorem, branches}
}

// place writes a point of the window.
func (p continuation) place(x []float64) string {
	return p.near(x)[len(" near"):]
}
