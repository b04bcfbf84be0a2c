// Package rule reads and runs update rules that are written as formulas:
//
//	v = mu*v + g
//	x = x - rate*v
//
// A rule treats every coordinate of every particle alike, so it runs as one loop over all of them.
// Only grad and the reductions, such as norm, interrupt that loop.
package rule

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"mlsgd/core/formula"
)

// Limits on a rule.
const (
	MaxLength     = 2000 // characters
	MaxStatements = 32
	MaxConstants  = 16
	MaxGradients  = 8  // calls of grad at different points
	MaxReductions = 16 // different sums, norms and the like
)

// A rule's expressions read these. The columns after g are the assigned names, then the stages' results.
var (
	position, gradient = formula.Var(0), formula.Var(1)
	rate               = formula.Scalar(0)

	inputs = map[string]formula.Expr{
		"x": position, "g": gradient, "noise": formula.Normal(0),
		"rate": rate, "sigma": formula.Scalar(1), "k": formula.Scalar(2), "K": formula.Scalar(3),
	}
	inputNames = slices.Sorted(maps.Keys(inputs))
)

// Inputs says what each name that a rule is given means.
var Inputs = map[string]string{
	"x": "the position", "g": "the gradient estimate", "noise": "a standard normal draw",
	"rate": "the scheduled rate", "sigma": "the layer's width",
	"k": "the steps already taken in this layer", "K": "the layer's steps",
}

// Rule is a parsed rule with values for its constants. It is immutable and may be shared.
type Rule struct {
	Text       string
	Statements []formula.Assignment
	Constants  []Constant // in order of appearance
	// State lists the names that carry a value from step to step. Each starts a layer at 0.
	State []string
	// Gradients is how many times a step calls grad.
	Gradients int
	ReadsG    bool

	columns int            // that its expressions read
	state   []formula.Expr // the column of each name in State
	stages  []stage
	next    []formula.Expr // x and the state after the step

	// These compile on first use.
	passes    func() passes
	explained func() pass
}

// stage is a function of a whole vector, whose result the later expressions read as a column.
type stage struct {
	function         string
	argument, result formula.Expr
	at               int
}

// Parse reads a rule. A constant has its number in values, or else in defaults, or else the usual one.
// Errors are of type *formula.Error.
func Parse(text string, defaults, values map[string]float64) (*Rule, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, refuse(MaxLength, "a rule may have at most %d characters", MaxLength)
	}
	r := &Rule{Text: text, columns: 2}
	var assigned []string
	var err error
	r.Statements, err = formula.ParseRule(text, formula.RuleOptions{
		Inputs: inputs,
		State: func(name string) formula.Expr {
			assigned = append(assigned, name)
			return r.newColumn()
		},
		Letter: func(name string) formula.Expr {
			c := newConstant(name, defaults, values)
			r.Constants = append(r.Constants, c)
			return formula.Const(c.Value)
		},
		Whole: r.addStage,
	})
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, err
	}
	r.findState(assigned)
	r.passes = sync.OnceValue(r.compile)
	r.explained = sync.OnceValue(func() pass { return newPass(r.shown(), formula.Const(0)) })
	return r, nil
}

func refuse(at int, format string, args ...any) error {
	return &formula.Error{Position: at, Message: fmt.Sprintf(format, args...)}
}

func (r *Rule) newColumn() formula.Expr {
	r.columns++
	return formula.Var(r.columns - 1)
}

func (r *Rule) addStage(function string, argument formula.Expr, at int) formula.Expr {
	for _, s := range r.stages {
		if s.function == function && s.argument == argument {
			return s.result
		}
	}
	s := stage{function, argument, r.newColumn(), at}
	r.stages = append(r.stages, s)
	return s.result
}

var oneCoordinate = regexp.MustCompile(`^[xg]\d+$`)

func (r *Rule) check() error {
	if len(r.Statements) > MaxStatements {
		return refuse(r.Statements[MaxStatements].At, "a rule may have at most %d statements", MaxStatements)
	}
	for _, s := range r.Statements {
		if slices.Contains([]string{"k", "K", "sigma", "noise"}, s.Name) {
			return refuse(s.At, "%s is %s, and cannot be assigned: choose another name", s.Name, Inputs[s.Name])
		}
	}
	for i, c := range r.Constants {
		switch {
		case i == MaxConstants:
			return refuse(r.firstToRead(c.Name), "a rule may have at most %d constants", MaxConstants)
		case oneCoordinate.MatchString(c.Name):
			return refuse(r.firstToRead(c.Name), "%s is never assigned, and a rule treats every coordinate alike: write %s",
				c.Name, c.Name[:1])
		}
	}
	for i, s := range r.stages {
		if s.function == "grad" {
			r.Gradients++
		}
		switch {
		case r.Gradients > MaxGradients:
			return refuse(s.at, "a rule may call grad at most %d times", MaxGradients)
		case i+1-r.Gradients > MaxReductions:
			return refuse(s.at, "a rule may have at most %d sums, norms and the like", MaxReductions)
		}
	}
	if r.last("x") == (formula.Expr{}) {
		return refuse(utf8.RuneCountInString(r.Text), "the rule never moves: end it with x = ..., as in x = x - rate*g")
	}
	return nil
}

// firstToRead is the position of the first statement that reads a name.
func (r *Rule) firstToRead(name string) int {
	for _, s := range r.Statements {
		if slices.Contains(s.Reads, name) {
			return s.At
		}
	}
	return 0
}

// last is the value that a name has after the step.
func (r *Rule) last(name string) formula.Expr {
	for _, s := range slices.Backward(r.Statements) {
		if s.Name == name {
			return s.Value
		}
	}
	return formula.Expr{}
}

func (r *Rule) values() (values []formula.Expr) {
	for _, s := range r.Statements {
		values = append(values, s.Value)
	}
	return values
}

// findState keeps the assigned names whose old value is read. The others need no memory.
func (r *Rule) findState(assigned []string) {
	values := r.values()
	for _, s := range r.stages {
		values = append(values, s.argument)
	}
	read := formula.Order(values...)
	r.ReadsG = slices.Contains(read, gradient)
	r.next = []formula.Expr{r.last("x")}
	for i, name := range assigned {
		if column := formula.Var(2 + i); slices.Contains(read, column) {
			r.State, r.state, r.next = append(r.State, name), append(r.state, column), append(r.next, r.last(name))
		}
	}
}
