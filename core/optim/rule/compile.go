package rule

import (
	"math"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// passes are a rule's loops over all cells, in the order in which they run.
type passes struct {
	arguments []pass // one for each stage
	update    pass   // gives x and the state
}

// pass is a compiled list of expressions.
type pass struct {
	program *simd.Program
	reads   []int // the rule's column for each of the program's variables
	noisy   bool
}

func (r *Rule) compile() (p passes) {
	for _, s := range r.stages {
		p.arguments = append(p.arguments, newPass([]formula.Expr{s.argument}, formula.Const(0)))
	}
	// This total is finite only if the outputs are, and no particle's ‖g‖² is near maxSquaredGradient.
	steepness := formula.Mul(formula.Const(2*math.MaxFloat64/maxSquaredGradient), formula.Mul(gradient, gradient))
	p.update = newPass(r.next, formula.Add(formula.Sum(r.next...), steepness))
	return p
}

// newPass numbers the columns afresh, so that only those which are read get copied.
func newPass(outputs []formula.Expr, total formula.Expr) (p pass) {
	outputs = append(slices.Clone(outputs), total)
	renumbered := map[formula.Expr]formula.Expr{}
	for _, e := range formula.Order(outputs...) {
		switch e.Op() {
		case formula.OpVar:
			renumbered[e] = formula.Var(len(p.reads))
			p.reads = append(p.reads, e.Index())
		case formula.OpNormal:
			p.noisy = true
		}
	}
	outputs = withReciprocals(formula.Substitute(outputs, renumbered))
	p.program = simd.CompileElementwise(outputs[:len(outputs)-1], outputs[len(outputs)-1])
	return p
}

// withReciprocals turns a division by a number that all cells share, such as 1 − b1^(k+1), into a product.
// The program then divides once a step, and dividing is most of the time that Adam takes.
func withReciprocals(outputs []formula.Expr) []formula.Expr {
	varies := map[formula.Expr]bool{}
	became := map[formula.Expr]formula.Expr{}
	for _, e := range formula.Order(outputs...) {
		a, b := e.Arg(0), e.Arg(1)
		varies[e] = e.Op() == formula.OpVar || e.Op() == formula.OpNormal || varies[a] || varies[b] || varies[e.Arg(2)]
		if e.Op() == formula.OpDiv && varies[a] && !varies[b] {
			dividend := formula.Substitute([]formula.Expr{a}, became)[0]
			became[e] = formula.Mul(dividend, formula.Div(formula.Const(1), b))
		}
	}
	return formula.Substitute(outputs, became)
}
