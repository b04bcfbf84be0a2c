package insight

import (
	"slices"
	"strings"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// variance draws the estimators' variance and bias against N, beside Lemma 3.5.
func (s drawing) variance(area render.Rect) []view.Panel {
	run := smoother(s.Plan)
	r, pick, sigma, whose := s.Plan.Runs[run], study.Picked(s.Plan), s.layer(run).Sigma, ""
	if sigma == 0 {
		sigma = study.Widest(r)
		if sigma == 0 {
			sigma, whose = plot.RoundStep(r.Box.Narrowest()/40), " The scene does not smooth, so this σ is an example."
		}
	}
	n, err := jobs.Follow(s.Results, "noise", &study.Noise{Run: run, Sigma: sigma, X: pick.Start})
	area = s.begin(area, "The gradient's noise against N",
		"Lemma 3.5 for "+s.Plan.Labels[run]+", at σ = "+num(n.Sigma)+" and the start of particle "+
			plot.Count(pick.Index)+", "+s.vector(n.X, 3)+"."+whose, n.Progress())
	switch {
	case err != nil || (len(n.Spreads) == 0 && n.Progress() < 1):
		return s.waiting(area, err)
	case len(n.Spreads) == 0 && n.Obstacle == study.Undefined:
		return s.instead(area, "The kernel reaches where f is undefined, so ∇f_σ does not exist at this point. Pick a "+
			"smaller σ or another particle.")
	case len(n.Spreads) == 0 && n.Obstacle == study.Pole:
		return s.instead(area, s.because(n.Flaw)+" Pick a smaller σ or another particle.")
	case len(n.Spreads) == 0:
		return s.instead(area, s.because(n.Flaw))
	}

	x := plot.Axis{Lo: 1 / 1.15, Hi: 1.15 * float64(n.MostN), Log: true, Label: "samples N"}
	mark := func(a *plot.Axes) {
		if study.Widest(r) > 0 {
			s.upright(a, float64(r.Samples), "N = "+plot.Count(r.Samples))
		}
	}
	spread, bias := graph{x: x, y: plot.Axis{Log: true}, under: mark}, graph{x: x, y: plot.Axis{Log: true}, under: mark}
	for i, measured := range n.Spreads {
		look := []int{1, 0, 2, 3, 4, 5}[i%6]
		color, dot := s.Theme.Runs[look], s.Theme.RunDot(look, 0.24*s.size)
		spread.series = append(spread.series, series{
			label: measured.Estimator, xs: measured.N, ys: measured.Variance, stroke: s.line(color, 1), dot: dot,
		})
		bias.series = append(bias.series,
			series{xs: measured.N, ys: measured.Chance, stroke: s.line(render.Fade(color, 0.4), 0.7)},
			series{label: measured.Estimator, xs: measured.N, ys: measured.Bias, dot: dot})
	}
	caption := "Variance, 𝔼‖g − 𝔼g‖², of each estimator"
	if n.Obstacle == study.None {
		caption = "Variance, 𝔼‖g − 𝔼g‖². The bound is for gradients"
		var ns []float64
		for samples := 1.0; samples < x.Hi; samples *= 1.05 {
			ns = append(ns, samples)
		}
		spread.series = slices.Insert(spread.series, 0, series{
			label: "bound", xs: ns, ys: each(ns, n.Variance), stroke: s.dashed(s.Theme.Runs[1], 0.85),
		})
	}
	spread.fitAll()
	bias.fitAll()
	cells := s.split(s.annotate(area, s.varianceNotes(n, r.Batch)), 2)
	s.plot(s.caption(cells[0], caption, "Variance, 𝔼‖g − 𝔼g‖²"), spread)
	s.plot(s.caption(cells[1], "Bias, ‖𝔼g − ∇f_σ‖. The lines are what chance alone gives",
		"Bias, ‖𝔼g − ∇f_σ‖, and lines of chance", "Bias, and lines of chance"), bias)
	return nil
}

func (s drawing) varianceNotes(n *study.Noise, batch int) []note {
	notes := []note{{about: "The bound, for the mean of gradients", text: "𝔼‖g − ∇f_σ‖² ≤ s² + (s² + M)/N"}}
	if n.Obstacle == study.None {
		noise := "s² = 0, as there is no batch"
		if batch > 0 {
			noise = "s² = " + num(n.S2) + ", a batch's greatest variance"
		}
		notes = append(notes, note{
			about: "Constants", text: "M = max ‖∇f‖² = " + num(n.M) + "\n" + noise + "\nover " + region(n.Region) +
				": the box and the kernel's reach",
		})
	} else {
		notes[0] = s.noBound("No bound", n.Flaw)
	}
	var biased []string
	for _, spread := range n.Spreads {
		if spread.Biased(n.Truth) {
			biased = append(biased, spread.Estimator)
		}
	}
	verdict, truth := "No estimator's bias is beyond chance.", "quadrature"
	if len(biased) > 0 {
		verdict = "Biased: " + strings.Join(biased, ", ") + "."
	}
	if n.Progress() < 1 {
		verdict = "Measuring…"
	}
	if n.TruthNoise > 0 {
		truth = "many samples"
	}
	if batch > 0 {
		verdict += " All N samples share one batch, so no N removes its variance."
	}
	return append(notes,
		note{about: "Measured", text: verdict},
		note{
			about: "How", text: numeric.Plural(n.Repeats, "estimate") + " for each N, against ∇f_σ = " +
				s.vector(n.Truth, 3) + " by " + truth + ".",
		})
}
