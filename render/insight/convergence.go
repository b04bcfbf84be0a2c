package insight

import (
	"cmp"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// convergence draws SGD's mean error on one layer beside both bounds of Theorem 3.6.
func (s drawing) convergence(area render.Rect) []view.Panel {
	run := s.Plan.View.Run
	layer := s.layer(run)
	c, err := jobs.Follow(s.Results, "convergence", &study.Convergence{
		Run: run, Sigma: layer.Sigma, Steps: max(layer.Steps, 10),
	})
	remark := "Theorem 3.6: SGD on the one layer σ = " + num(c.Sigma) +
		", from the scene's starts, with the N and batch of " + s.Plan.Labels[run] + "."
	area = s.begin(area, "The error of SGD beside its bounds", remark, c.Progress())
	switch {
	case err != nil || c.N == 0:
		return s.waiting(area, err)
	case len(c.Trials) == 0:
		return s.instead(area, s.because(c.Flaw))
	}
	cells := s.split(s.annotate(area, s.convergenceNotes(c)), len(c.Trials))
	for i := range c.Trials {
		t := &c.Trials[i]
		if t.Mu > 0 {
			cells[i] = s.subtitle(cells[i], "(a) Decaying step, αₖ = (2k + 1)/(2μ(k + 1)²)", "(a) Decaying step")
		} else {
			cells[i] = s.subtitle(cells[i], "(b) Constant step, α = "+num(t.Rate))
		}
		s.drawTrial(cells[i], c, t)
	}
	return nil
}

func (s drawing) drawTrial(area render.Rect, c *study.Convergence, t *study.Trial) {
	if len(t.K) == 0 {
		if t.Diverged > 0 {
			s.instead(area, "Some particles start where f is undefined, so there is no mean error.")
		}
		return
	}
	g := graph{
		x:      plot.Axis{Hi: float64(t.Last()), Label: "steps k"},
		y:      plot.Axis{Log: true, Label: "𝔼[f_σ − f_σ*]"},
		series: []series{{label: "measured", xs: t.K, ys: t.Error, stroke: s.line(s.Theme.Accent, 1.1)}},
	}
	if t.Mu > 0 { // 1/k is then a straight line
		g.x.Lo, g.x.Hi, g.x.Log = 1, max(g.x.Hi, 2), true
	}
	if t.Checked && t.Obstacle == study.None {
		bound := each(t.K, func(k float64) float64 { return c.Bound(t, k) })
		g.series = append(g.series, series{label: "bound", xs: t.K, ys: bound, stroke: s.boundStroke()})
	}
	g.fitAll()
	if g.y.Lo > t.Error[0] { // it blew up by more than the axis can span
		g.y.Lo, g.y.Hi = t.Error[0]/10, t.Error[0]*1e20
	}
	a := s.plot(area, g)
	if t.Diverged > 0 {
		style := plot.Small(s.Theme)
		style.Color, style.Align = s.Theme.Warn, render.Center
		plot.Tag(s, a.Rect, s.Theme, plot.Percent(float64(t.Diverged)/float64(t.Block.N))+" of the particles diverge",
			a.Rect.Center(), style)
	}
}

func (s drawing) convergenceNotes(c *study.Convergence) (notes []note) {
	if c.Obstacle != study.None {
		return []note{s.noBound("No bounds, and no μ for a decaying step", c.Flaw), measuredOn(c)}
	}
	for i := range c.Trials {
		t := &c.Trials[i]
		name, bound := "(b)", "(1 − 2μα)ᵏ·e₀ + Lα(s² + M)(1 + 1/N)/(4μ)"
		if t.Mu > 0 {
			name, bound = "(a)", "L(s² + M)(1 + 1/N)/(2μ²k)"
		}
		switch {
		case t.Obstacle != study.None:
			notes = append(notes, s.noBound("No bound for "+name, t.Flaw))
			continue
		case t.Mu > 0 && t.Mu != c.PL:
			bound += "\nwith the scene's μ = " + num(t.Mu)
		}
		if num(t.L) != num(c.L) || num(t.M) != num(c.M) || num(t.S2) != num(c.S2) || num(t.PL) != num(c.PL) {
			bound += "\nParticles leave the box, so here μ = " + num(cmp.Or(t.Mu, t.PL)) + ", L = " + num(t.L) + ", M = " +
				num(t.M) + " and s² = " + num(t.S2) + ", over " + region(t.Region) + "."
		}
		notes = append(notes, note{about: "Bound " + name, text: bound})
	}
	return append(notes, note{
		about: "Constants",
		text: "PŁ: μ = " + num(c.PL) + " on the box. N = " + plot.Count(c.N) + ".\nOver " + region(c.Region) +
			": L = max ‖∇²f‖ = " + num(c.L) +
			", M = max ‖∇f‖² = " + num(c.M) + ", and a batch's variance s² = " + num(c.S2) + ".",
	}, measuredOn(c))
}

func measuredOn(c *study.Convergence) note {
	t := c.Trials[len(c.Trials)-1]
	text := "The mean of " + numeric.Plural(t.Block.N, "particle") + ", with f_σ* = " + plot.Number(c.Floor, 5) + "."
	if len(t.Error) > 0 {
		text += " It starts at e₀ = " + num(t.Error[0]) + "."
	}
	return note{about: "Measured", text: text}
}
