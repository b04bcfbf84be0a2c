package insight

import (
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/view"
)

// Theory draws a result of the paper or of the notes beside a measurement of the scene.
func Theory(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	s := newDrawing(c, f)
	switch f.Plan.View.Theory {
	case "sgd":
		return s.convergence(area)
	case "linear":
		return s.linear(area)
	case "convex":
		return s.convex(area)
	case "lipschitz":
		return s.lipschitz(area)
	}
	return s.variance(area)
}

// boundStroke is the line of every bound.
func (s drawing) boundStroke() render.Stroke { return s.dashed(s.Theme.Ink, 0.85) }

// because says in a sentence which assumption fails.
func (s drawing) because(flaw study.Flaw) string {
	near := s.near(flaw.At)
	switch flaw.Obstacle {
	case study.Undefined:
		return "f is undefined or overflows" + near + ", so its derivatives have no bound."
	case study.Pole:
		return "f has a pole" + near + ", so its derivatives have no bound, and f_σ cannot be computed where the kernel " +
			"reaches it."
	case study.Jump:
		return "f jumps or grows infinitely steep" + near + ", so its gradient has no bound."
	case study.Kink:
		return "f has a kink or a cusp" + near + ", so ∇f is not Lipschitz."
	case study.NoMinimum:
		return "No minimum was found inside the box to measure the error from. Pick a landscape that has one there."
	case study.Stationary:
		return "The gradient vanishes" + near + ", above the minimum, so the PŁ inequality holds with no μ > 0. A wider " +
			"σ may remove that point."
	case study.NotConvex:
		return "f is not strongly convex: its curvature is 0 or less" + near + ". Try the quadratic or the exponentials."
	case study.Unverified:
		return "Beyond two dimensions, the assumptions can be checked only on a quadratic, or on a convex f with σ = 0. " +
			"Pick one of those, or fewer dimensions."
	case study.RateTooHigh:
		return "The theorem needs α < 1/(2μ). Lower the rate."
	case study.Escaped:
		return "The first steps are too long, and throw particles out of the region where the constants hold."
	}
	return "f is too costly for its constants to be searched for. Use fewer dimensions or fewer rows of data."
}

// noBound is the note that stands in for a bound.
func (s drawing) noBound(about string, flaw study.Flaw) note {
	return note{about: about, text: s.because(flaw), warning: true}
}

// sigmaRange is the widest σ worth showing of a run: past its layers, or with none, a part of the box.
func sigmaRange(widest, side float64) float64 {
	if widest == 0 {
		return side / 8
	}
	return max(1.3*widest, side/16)
}
