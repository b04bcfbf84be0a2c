// Package schedule says how the rate changes from step to step within a layer.
package schedule

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mlsgd/core/formula"
	"mlsgd/core/numeric"
	"mlsgd/core/recent"
	"mlsgd/core/simd"
)

// Entry is a schedule with a name.
type Entry struct {
	Name, Title string
	// Formula is in k, the steps already taken in the layer, and K, the layer's steps.
	Formula string
	// SetsRate is true if the formula is the rate itself, given mu, and not a factor of it.
	SetsRate bool
}

// Table lists the named schedules, the default first.
var Table = []Entry{
	{Name: "constant", Title: "Constant", Formula: "1"},
	{Name: "linear", Title: "Linear", Formula: "1 - k/K"},
	{Name: "cosine", Title: "Cosine", Formula: "(1 + cos(pi*k/K))/2"},
	{Name: "sqrt", Title: "1/√k", Formula: "1/sqrt(k + 1)"},
	// The paper's Theorem 3.6(a).
	{Name: "decay", Title: "Decaying, by μ", Formula: "(2k + 1)/(2*mu*(k + 1)*(k + 1))", SetsRate: true},
}

// MaxLength bounds a typed schedule, in characters.
const MaxLength = 500

// MaxOperations bounds it with its sums written out, since it is tried on every layer at every edit.
const MaxOperations = 2000

// Schedule is a named or typed schedule. It is immutable, and its zero value is the constant one.
type Schedule struct {
	Entry // a typed one has only a Formula

	Mu float64 // 0 unless it sets the rate

	program   func() *simd.Program // nil if it is constant
	stretches *recent.Cache[stretch, []float64]
}

// Parse reads a name in Table, or a formula. Only a schedule that sets the rate reads mu.
// Errors are of type *formula.Error.
func Parse(text string, mu float64) (Schedule, error) {
	s := Schedule{Entry: Entry{Formula: text}}
	if i := slices.IndexFunc(Table, func(e Entry) bool { return e.Name == text }); i >= 0 {
		s.Entry = Table[i]
	}
	if s.Name == "" && len(text) > 1 && strings.TrimFunc(text, unicode.IsLetter) == "" { // "cosin" is no cos(i·n)
		return Schedule{}, refuse(0, "expected %s, or a formula in k and K", names())
	}
	if len([]rune(text)) > MaxLength {
		return Schedule{}, refuse(MaxLength, "a schedule may have at most %d characters", MaxLength)
	}
	inputs := map[string]formula.Expr{"k": formula.Var(0), "K": formula.Var(1)}
	if s.SetsRate {
		s.Mu, inputs["mu"] = mu, formula.Var(2)
	}
	parsed, err := formula.Parse(s.Formula, formula.Options{Inputs: inputs, MaxOperations: MaxOperations})
	if err != nil {
		return Schedule{}, err
	}
	if len(parsed.Letters) > 0 {
		before, _, _ := strings.Cut(text, parsed.Letters[0])
		return Schedule{}, refuse(len([]rune(before))%len([]rune(text)),
			"expected %s, or a formula in k and K; %s is neither", names(), parsed.Letters[0])
	}
	if parsed.F != formula.Const(1) {
		s.program = sync.OnceValue(func() *simd.Program {
			return simd.Compile([]formula.Expr{parsed.F}, simd.AllRows)
		})
		s.stretches = &recent.Cache[stretch, []float64]{Size: 32}
	}
	return s, nil
}

// Decay is the schedule of that name or, if mu is 0, the constant one.
func Decay(mu float64) Schedule {
	if mu == 0 {
		return Schedule{}
	}
	s, _ := Parse("decay", mu) // a test reads every formula of the table
	return s
}

func refuse(at int, format string, args ...any) error {
	return &formula.Error{Position: at, Message: fmt.Sprintf(format, args...)}
}

func names() string {
	var all []string
	for _, e := range Table {
		all = append(all, e.Name)
	}
	return strings.Join(all, ", ")
}

// IsConstant reports whether the schedule leaves the rate as it is.
func (s Schedule) IsConstant() bool { return s.program == nil }

// At gives the formula's value at some steps k of a layer.
func (s Schedule) At(ks []float64, steps int) ([]float64, error) {
	all := func(v float64) []float64 { return slices.Repeat([]float64{v}, len(ks)) }
	if s.IsConstant() || len(ks) == 0 {
		return all(1), nil
	}
	values, err := s.program().Evaluate([][]float64{ks, all(float64(steps)), all(s.Mu)})
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

// A stretch is some steps in a row, for which the formula is evaluated in one call.
type stretch struct{ first, steps int }

const stretchLength = 512

// Rate is the rate at step k of a layer, where it would be base with no schedule. It is quick for steps in a row.
// It is NaN if the formula cannot be run.
func (s Schedule) Rate(base float64, k, steps int) float64 {
	if s.IsConstant() {
		return base
	}
	first := k - k%stretchLength
	values, err := s.stretches.Get(stretch{first, steps}, func() ([]float64, error) {
		ks := make([]float64, stretchLength)
		for i := range ks {
			ks[i] = float64(first + i)
		}
		return s.At(ks, steps)
	})
	if err != nil {
		return math.NaN()
	}
	return s.Scale(base, values[k-first])
}

// Scale is the rate for a value of the formula.
func (s Schedule) Scale(base, value float64) float64 {
	if s.SetsRate {
		return value
	}
	return base * value
}

// Spread picks up to count steps of a layer, evenly from its first to its last.
func Spread(steps, count int) []float64 {
	ks := make([]float64, min(steps, count))
	for i := 1; i < len(ks); i++ {
		ks[i] = math.Round(float64(i) * float64(steps-1) / float64(len(ks)-1))
	}
	return ks
}

// Check refuses a typed schedule that is undefined or negative in a layer, as 1/k is at its first step.
// It tries at most a thousand steps; at any other, an undefined rate makes the particles diverge.
func (s Schedule) Check(steps int) error {
	if s.Name != "" || s.IsConstant() {
		return nil
	}
	ks := Spread(steps, 1000)
	values, err := s.At(ks, steps)
	for i, v := range values {
		switch {
		case !numeric.Finite(v):
			return fmt.Errorf("it is undefined at k = %.0f, and k runs from 0 to %d", ks[i], steps-1)
		case v < -1e-12: // a formula that ends at 0 may be rounded to just below
			return fmt.Errorf("it is negative at k = %.0f, which would step uphill; try max(0, ...)", ks[i])
		}
	}
	return err
}
