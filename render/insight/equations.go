package insight

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/numeric"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
	"mlsgd/core/study"
	"mlsgd/render/plot"
)

// notes give a step's equations with its own numbers.
func (p inspector) notes() []note {
	if p.Compound {
		return []note{p.compoundNote()}
	}
	notes := []note{p.updateNote()}
	if p.Search != nil {
		notes = append(notes, p.searchNote())
	}
	if p.Symbols != nil {
		notes = append(notes, p.symbolsNote())
	}
	notes = append(notes, p.gradientNote())
	var others []string
	if p.Smoothed != nil && p.Count > 0 {
		how := " by quadrature"
		if !p.Quadrature {
			how = " from many samples"
		}
		if !numeric.Finite(study.Norm(p.Smoothed)) {
			how = ": the kernel reaches a pole or undefined ground"
		}
		others = append(others, "∇f_σ = "+p.vector(p.Smoothed, 3)+how)
	}
	if p.Sigma > 0 || p.Batch != nil {
		notes = append(notes, note{about: "To compare", text: strings.Join(append(others, "∇f = "+p.vector(p.Raw, 3)), "\n")})
	}
	if p.Batch != nil {
		notes = append(notes, p.batchNote())
	}
	if len(p.X) > 2 {
		notes = append(notes, note{
			about: "Coordinates", text: "Vectors show " + p.axisName(0) + " and " + p.axisName(1) + ", of " +
				plot.Count(len(p.X)) + ".",
		})
	}
	return notes
}

// digitsToTell is how many digits show a change in something of a size.
func digitsToTell(size, change float64) int {
	if digits := 2.5 + math.Log10(size/change); digits > 3 && change > 0 {
		return int(min(digits, 10))
	}
	return 3
}

// compoundNote explains a step of many trials.
func (p inspector) compoundNote() note {
	outcome := "No trial of this step was lower, so it stays at " + p.vector(p.X, 4) + ", where f = " +
		plot.Number(p.Before, 4) + "."
	if study.Norm(p.Direction) > 0 {
		digits, change := p.positionDigits(), digitsToTell(math.Abs(p.Before), math.Abs(p.After-p.Before))
		outcome = "x: " + p.vector(p.X, digits) + " → " + p.vector(p.Next, digits) +
			"\nf: " + plot.Number(p.Before, change) + " → " + plot.Number(p.After, change)
	}
	return note{about: p.Heading, text: strings.Join(p.Equations, "\n") + "\n" + outcome}
}

func (p inspector) updateNote() note {
	if p.Statements != nil {
		return p.statementsNote()
	}
	digits := p.positionDigits()
	about, lines := p.Heading, slices.Clone(p.Equations)
	sign, direction := "−", study.Scaled(p.Direction, -1)
	if p.run.Uses("search") && len(lines) > 1 {
		sign, direction = "+", p.Direction
	}
	switch {
	case p.Hessian != nil:
		about += ", with τ = " + num(p.Shift)
	case p.Norm != nil:
		about += ", with ‖g‖* = " + num(p.dualNorm())
	}
	return note{about: about, text: strings.Join(append(lines,
		p.stepAsSum(sign, direction),
		"= "+p.vector(p.Next, digits),
		p.changeOfF()), "\n")}
}

func (p inspector) gradientNote() note {
	n := note{about: "The gradient", text: "g = ∇f(x)"}
	if p.Sigma > 0 {
		n.about += ", with σ = " + num(p.Sigma)
	}
	if p.Count > 0 {
		n.about += ", N = " + plot.Count(p.Count)
	}
	switch {
	case p.Estimator == smoothing.ByQuadrature.Name:
		n.text = "g = ∇f_σ(x), by quadrature"
	case p.Estimator == smoothing.FromGradients.Name:
		n.text = "g = (1/N)·Σ ∇f(x + σuᵢ)"
	case p.Count > 0 && !p.averagesGradients():
		n.text = "g = the mean over mirrored pairs of\n(f(x + σu) − f(x − σu))·u/2σ"
		if p.run.Kernel.Name != "gaussian" {
			n.text += ", with u weighted to suit the kernel"
		}
	case p.Count > 0:
		n.text = "g = w·G + (1 − w)·V, the means from gradients and from values"
		if p.Weight > 0 {
			n.text += ", with w = " + plot.Number(p.Weight, 2)
		}
	case p.Batch != nil:
		n.text = "g = the batch's gradient at x"
	}
	n.text += "\n= " + p.vector(p.Gradient, 3)
	if p.Count > 0 && (p.Estimator == smoothing.FromGradients.Name || !p.averagesGradients()) {
		n.text += "\nEach u is a draw from the kernel."
	}
	if p.Count > len(p.Samples) {
		n.text += "\nThe first " + plot.Count(len(p.Samples)) + " samples are drawn."
	}
	if len(p.Hessian) > 0 && len(p.X) <= 2 {
		n.text += "\nH = " + strings.Join(each(slices.Collect(slices.Chunk(p.Hessian, len(p.X))),
			func(row []float64) string { return p.vector(row, 3) }), "; ")
	}
	return n
}

func (p inspector) searchNote() note {
	method := p.Search
	if method.Accepts() == linesearch.Wolfe {
		return p.wolfeNote()
	}
	if method.Accepts() == linesearch.Minimum {
		return note{
			about: "Exact line search", text: "t = " + plot.Number(p.T, 5) +
				" is the first minimiser along the ray, found in " + numeric.Plural(len(p.Trials), "trial") + ".",
		}
	}
	bar := p.Value + method.Alpha*p.T*p.slope()
	digits := digitsToTell(math.Abs(bar), math.Abs(bar-p.Landing))
	return note{
		about: "Backtracking, with α = " + num(method.Alpha) + ", β = " + num(method.Beta),
		text: "From t = 1, t ← βt until\nf(x + tΔx) ≤ f(x) + αt·gᵀΔx\n" + plot.Number(p.Landing, digits) + " ≤ " +
			plot.Number(bar, digits) +
			" at t = " + num(p.T) + ", after " + numeric.Plural(len(p.rejected()), "rejection"),
	}
}

func (p inspector) wolfeNote() note {
	bar := p.Value + linesearch.WolfeDecrease*p.T*p.slope()
	digits := digitsToTell(math.Abs(bar), math.Abs(bar-p.Landing))
	text := "f falls enough, f(x + tΔx) ≤ f(x) + c₁t·gᵀΔx:\n" + plot.Number(p.Landing, digits) + " ≤ " +
		plot.Number(bar, digits)
	if i := slices.IndexFunc(p.Trials, func(t linesearch.Trial) bool { return t.T == p.T }); i >= 0 {
		text += "\nIts slope along Δx should shrink to at most c₂ times its size: it goes from " + num(p.slope()) +
			" to " + num(p.Trials[i].Slope)
	}
	return note{
		about: "Wolfe's search, with c₁ = " + num(linesearch.WolfeDecrease) + ", c₂ = " + num(p.Search.Curvature),
		text:  text + "\nat t = " + num(p.T) + ", after " + numeric.Plural(len(p.Trials), "trial"),
	}
}

func (p inspector) batchNote() note {
	const listed = 6
	l, part := p.Plan.Landscape(), "Term"
	if l.Data != nil {
		part = "Row"
	}
	drawn := slices.Sorted(slices.Values(p.Batch))
	list := strings.Join(each(drawn[:min(len(drawn), listed)], func(i int) string { return strconv.Itoa(i + 1) }), ", ")
	if len(drawn) > 1 {
		part += "s"
	}
	if len(drawn) > listed {
		list += ", … (" + plot.Count(len(drawn)) + ")"
	}
	text := part + " " + list + " of " + plot.Count(smoothing.Parts(l))
	if l.Data == nil {
		text += ", times " + num(float64(smoothing.Parts(l))/float64(len(drawn)))
	}
	if p.Count > 0 {
		text += ". All samples share it, so their arrows need not follow the contours of the whole f"
	}
	return note{about: "The batch", text: text + "."}
}
