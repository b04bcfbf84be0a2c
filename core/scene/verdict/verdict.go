// Package verdict reads the goal of a lesson, and judges a run's result by it.
package verdict

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// MaxLength bounds the bytes of a goal.
const MaxLength = 500

// MaxOperations bounds it with its sums written out, since the page reads it as it draws.
const MaxOperations = 2000

// Names are those of the measures, in the order of Measures.Values.
var Names = []string{"share", "f", "steps", "evaluations"}

// Measures are the result of one run.
type Measures struct {
	Share       float64  `json:"share"`       // of the particles that arrived, from 0 to 1
	F           *float64 `json:"f"`           // the median at the end; nil if half or more diverged
	Steps       int      `json:"steps"`       // of all layers together
	Evaluations float64  `json:"evaluations"` // for each particle, on average
}

// Values returns the measures in the order of Names, with NaN for a missing one.
func (m Measures) Values() []float64 {
	f := math.NaN()
	if m.F != nil {
		f = *m.F
	}
	return []float64{m.Share, f, float64(m.Steps), m.Evaluations}
}

// Verdict says whether a goal is met, and why.
type Verdict struct {
	Met      bool      `json:"met"`
	Reason   string    `json:"reason"`
	Measures *Measures `json:"measures"` // nil if nothing was run
}

// Refusal is the verdict on an answer that was not run.
func Refusal(err error) Verdict { return Verdict{Reason: err.Error()} }

// Goal is a condition on the measures.
type Goal struct{ condition formula.Expr }

// ParseGoal reads a condition such as "f < 1e-6 and steps <= 40".
func ParseGoal(text string) (Goal, error) {
	const takes = "a goal compares share, f, steps or evaluations, as in f < 1e-6 and steps <= 40"
	if len(text) > MaxLength {
		return Goal{}, fmt.Errorf("a goal has at most %d bytes, not %d", MaxLength, len(text))
	}
	if strings.Contains(text, "%") {
		return Goal{}, errors.New("a share runs from 0 to 1: write 90% as 0.9")
	}
	inputs := map[string]formula.Expr{}
	for i, name := range Names {
		inputs[name] = formula.Var(i)
	}
	parsed, err := formula.Parse(text, formula.Options{Inputs: inputs, MaxOperations: MaxOperations})
	if err != nil {
		return Goal{}, fmt.Errorf("%s: %w", takes, err)
	}
	if len(parsed.Letters) > 0 || !isCondition(parsed.F) || !formula.Reads(parsed.F, formula.OpVar) {
		return Goal{}, errors.New(takes)
	}
	return Goal{parsed.F}, nil
}

// isCondition reports whether e is made of comparisons, in the forms that the parser gives to and, or and !=.
func isCondition(e formula.Expr) bool {
	switch e.Op() {
	case formula.OpLess, formula.OpLessEqual, formula.OpEqual:
		return true
	case formula.OpConst:
		return e == formula.Const(0) || e == formula.Const(1)
	case formula.OpSub:
		return e.Arg(0) == formula.Const(1) && e.Arg(1).Op() == formula.OpEqual
	case formula.OpMul:
		return isCondition(e.Arg(0)) && isCondition(e.Arg(1))
	case formula.OpIf:
		return isCondition(e.Arg(0)) && isCondition(e.Arg(1)) && isCondition(e.Arg(2))
	default:
		return false
	}
}

// Judge decides by the same arithmetic on every machine. The reason gives the measures that the goal reads.
func (g Goal) Judge(m Measures) (Verdict, error) {
	var columns [][]float64
	var read []string
	nodes := formula.Order(g.condition)
	for i, value := range m.Values() {
		columns = append(columns, []float64{value})
		if !slices.Contains(nodes, formula.Var(i)) {
			continue
		}
		if math.IsNaN(value) {
			return Verdict{Reason: "the run diverged", Measures: &m}, nil
		}
		read = append(read, Names[i]+" = "+short(value))
	}
	holds, err := simd.Evaluate([]formula.Expr{g.condition}, columns)
	if err != nil {
		return Verdict{}, err
	}
	return Verdict{Met: holds[0][0] == 1, Reason: strings.Join(read, ", "), Measures: &m}, nil
}

// short writes a count in full, and any other number to four digits.
func short(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strings.Replace(strconv.FormatFloat(x, 'g', 4, 64), "e-0", "e-", 1)
}
