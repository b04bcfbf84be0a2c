package insight

import (
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// lipschitz draws the Lipschitz constant of ∇f_σ against σ, beside Lemma 3.2.
func (s drawing) lipschitz(area render.Rect) []view.Panel {
	run := smoother(s.Plan)
	r := s.Plan.Runs[run]
	l, err := jobs.Follow(s.Results, "lipschitz", &study.Lipschitz{
		Run: run, Slice: s.Plan.View.Slice, Widest: sigmaRange(study.Widest(r), r.Box.Narrowest()),
	})
	area = s.begin(area, "The Lipschitz constant against σ",
		"Lemma 3.2: if ∇f is Lipschitz with constant L, so is ∇f_σ. Smoothing never makes a landscape sharper.", l.Progress())
	switch {
	case l.Obstacle == study.TooCostly:
		return s.instead(area, s.because(l.Flaw))
	case l.Singular():
		return s.instead(area, s.because(l.Flaw)+" Pick a box and a σ that keep the kernel clear of that place.")
	case err != nil || len(l.Sigma) == 0:
		return s.waiting(area, err)
	}

	measured := series{
		label: "measured", xs: l.Sigma, ys: l.Smoothed, stroke: s.line(s.Theme.Accent, 1.1),
		dot: s.dot(render.Circle, s.Theme.Accent, 0.2),
	}
	notes := []note{{about: "Measured", text: "The greatest ‖∇²f_σ‖ over the box, with the " + r.Kernel.Name + " kernel."}}
	g := graph{x: plot.Axis{Hi: l.Widest, Label: "σ"}, y: plot.Axis{Label: "Lipschitz constant of ∇f_σ"}}
	if l.Obstacle == study.None {
		g.series = append(g.series, series{label: "bound L", xs: l.Sigma, ys: l.Raw, stroke: s.boundStroke()})
		text := "The greatest ‖∇²f‖ over the box and as far beyond as the kernel reaches. On the box alone, L = " +
			num(l.Raw[0]) + "."
		if l.Raw[len(l.Raw)-1] > 1.05*l.Raw[0] {
			text += " It rises with σ, since f curves more sharply outside the box."
		}
		notes = append(notes, note{about: "The bound", text: text})
	} else {
		measured.xs, measured.ys = l.Sigma[1:], l.Smoothed[1:] // at σ = 0 it is infinite
		notes = slices.Insert(notes, 0, s.noBound("No bound", l.Flaw))
	}
	g.series = append(g.series, measured)
	lo, hi := plot.Extent(true, measured.ys, g.series[0].ys)
	g.y.Log = hi > 30*lo && hi < 1e9*lo
	g.fitAll()
	g.under = func(a *plot.Axes) {
		if sigma := s.layer(run).Sigma; sigma > 0 {
			s.upright(a, sigma, "σ = "+plot.Number(sigma, 2))
		}
	}
	s.plot(s.annotate(area, slices.Concat(notes, s.sliceNote(), rowsNote(l.Rows))), g)
	return nil
}
