package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on what Parse accepts.
const (
	MaxLength     = 10_000  // characters
	MaxNesting    = 100     // brackets, functions and powers inside one another
	MaxOperations = 100_000 // once sums and vectors are written out
	MaxDim        = 1000
)

// Options say how Parse reads names. The zero value reads a function of x, y or x1..xn.
type Options struct {
	// Dim is the number of coordinates. With 0 it is the highest that the formula names,
	// or 2 for a formula written for any number of them.
	Dim int
	// Letter gives the meaning of a free letter, and is asked once for each. With nil they are all 1.
	Letter func(name string) Expr
	// Inputs, if not nil, are the formula's inputs by name, in place of coordinates. With any,
	// E is a free letter, and so is e but as the base of a power.
	Inputs map[string]Expr
	// Lenient reads as the first format of scenes did: h(x), tg x and 3x2 are products, and e and E are always Euler's.
	Lenient bool
	// MaxOperations, if not 0, takes the place of that constant.
	MaxOperations int
}

// Parsed is a formula read from text.
type Parsed struct {
	F       Expr
	Terms   []Expr // the outermost summands; a constant joins its neighbour
	Dim     int
	AnyDim  bool     // it is written for any number of coordinates
	Axes    []string // the coordinates' names
	Letters []string // the free letters, in order of appearance
}

// Error says where a formula stops making sense, and what was expected there.
type Error struct {
	Position int // in runes, from 0
	Message  string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s (at character %d)", e.Message, e.Position+1)
}

// refuse abandons the parse. Parse turns the panic back into an error.
func refuse(at int, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

// Parse reads a formula as people type or paste it: plain or Unicode mathematics, simple LaTeX,
// Python, JavaScript, MATLAB or Wolfram. Its errors are of type *Error.
func Parse(text string, o Options) (parsed *Parsed, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			parsed, err = nil, cause
		default:
			panic(cause)
		}
	}()
	if utf8.RuneCountInString(text) > MaxLength {
		refuse(MaxLength, "a formula may have at most %d characters", MaxLength)
	}
	if o.Dim < 0 || o.Dim > MaxDim {
		refuse(0, "a formula may have from 1 to %d dimensions", MaxDim)
	}
	tokens, style := scanTokens(text)
	tokens, arguments := cutHeader(cutGoal(tokens), &style)
	tokens = splitWords(tokens, arguments, o)
	namesAxis := slices.ContainsFunc(tokens,
		func(t token) bool { return t.kind == nameToken && (t.text == "x" || t.text == "y") })
	p := readProgram(tokens, arguments, style)
	if !namesAxis && arguments == nil && o.Inputs == nil {
		p.arguments = lettersAsAxes(p, o.Lenient)
	}
	return buildProgram(p, o), nil
}

// lettersAsAxes lists in order the letters of a formula such as t² or (w1 − w2)², which has no x or y.
// Whole words are more likely a slip than coordinates, and give none.
func lettersAsAxes(p program, lenient bool) []string {
	letters := buildProgram(p, Options{Inputs: map[string]Expr{}, Lenient: lenient}).Letters
	for _, name := range letters {
		if stem := strings.TrimRightFunc(name, isDigit); len(stem) > 1 && !isGreekName(stem) {
			return nil
		}
	}
	slices.SortFunc(letters, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return letters
}
