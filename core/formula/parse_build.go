package formula

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A builder turns trees into expressions. Every value is a vector; a number is one of length 1.
type builder struct {
	program
	survey
	Options
	scope      map[string][]Expr // definitions, inputs and the indices of the sums being written out
	letters    map[string]Expr
	parsed     Parsed
	operations int

	first     int  // the subscript of the first coordinate
	sawZero   bool // a subscript 0 was met while first was 1, so all must be built again
	highest   int  // how many coordinates are named
	highestAt int
	guessedAt int // where a square bracket was taken to count from 1, or -1
}

func buildProgram(p program, o Options) *Parsed {
	b := builder{program: p, survey: surveyProgram(p, o.Dim), Options: o, letters: map[string]Expr{}, first: 1}
	b.run()
	if b.sawZero {
		b.first = 0
		b.run()
	}
	if o.Inputs == nil {
		b.settleDim()
	}
	return &b.parsed
}

func (b *builder) run() {
	b.scope, b.operations, b.highest, b.guessedAt = map[string][]Expr{}, 0, 0, -1
	for _, name := range slices.Sorted(maps.Keys(b.Inputs)) {
		b.scope[canonicalName(name)] = []Expr{b.Inputs[name]}
	}
	last := len(b.statements) - 1
	for _, s := range b.statements[:last] {
		b.define(s)
	}
	result := b.statements[last].value
	b.parsed.F = b.number(result)
	b.parsed.Terms = []Expr{b.parsed.F}
	if result.kind == chainTree && !result.closed && (result.args[1].link == "+" || result.args[1].link == "-") {
		b.operations = 0
		b.parsed.Terms = b.terms(result.args)
	}
}

func (b *builder) define(s statement) {
	if len(s.names) == 1 {
		b.scope[s.names[0]] = b.value(s.value)
		return
	}
	if s.value.kind != nameTree || s.value.text != b.vector {
		refuse(s.value.at, "expected the function's argument here; define other names one at a time")
	}
	for i, name := range s.names {
		b.scope[name] = []Expr{b.coordinate(i, s.value.at)}
	}
}

func (b *builder) terms(summands []*tree) []Expr {
	var terms []Expr
	lastMoves := false
	for i, summand := range summands {
		term := b.number(summand)
		if i > 0 && summand.link == "-" {
			term = Neg(term)
		}
		order := Order(term)
		b.spend(len(order)/10, summand.at)
		moves := slices.ContainsFunc(order, func(e Expr) bool { return e.Op() == OpVar })
		if i > 0 && (!moves || !lastMoves) {
			terms[len(terms)-1] = Add(terms[len(terms)-1], term)
		} else {
			terms = append(terms, term)
		}
		lastMoves = lastMoves || moves
	}
	return terms
}

func (b *builder) spend(operations, at int) {
	b.operations += operations
	if most := cmp.Or(b.MaxOperations, MaxOperations); b.operations > most {
		refuse(at, "written out, this formula has more than %d operations", most)
	}
}

func (b *builder) number(t *tree) Expr {
	v := b.value(t)
	if len(v) != 1 {
		refuse(t.at, "this is a vector of %d numbers; expected one number, such as its sum(...)", len(v))
	}
	return v[0]
}

// whole evaluates a subscript or a limit.
func (b *builder) whole(t *tree) int {
	v, isConstant := b.number(t).Constant()
	if !isConstant || v != math.Floor(v) || math.Abs(v) > 1e9 {
		refuse(t.at, "expected a whole number here; for a product, write * before the bracket")
	}
	return int(v)
}

func (b *builder) value(t *tree) (v []Expr) {
	switch t.kind {
	case numberTree:
		number, err := strconv.ParseFloat(t.text, 64)
		if err != nil {
			refuse(t.at, "the number %s is too large", t.text)
		}
		v = []Expr{Const(number)}
	case nameTree:
		v = b.named(t)
	case indexTree:
		v = []Expr{b.subscripted(t)}
	case sliceTree:
		v = b.sliced(t)
	case callTree:
		v = b.called(t)
	case chainTree:
		v = b.value(t.args[0])
		for _, arg := range t.args[1:] {
			v = b.broadcast(arg.link, arg.at, v, b.value(arg))
		}
	case comparisonTree:
		v = b.compared(t.args)
	case listTree:
		for _, arg := range t.args {
			v = append(v, b.number(arg))
		}
	case eachTree:
		v = b.each(t)
	}
	b.spend(len(v), t.at)
	return v
}

func (b *builder) called(t *tree) []Expr {
	if t.text == ".." {
		return b.count(b.limit(t.args[0]), b.limit(t.args[1]), t.at)
	}
	args := make([][]Expr, len(t.args))
	for i, arg := range t.args {
		if i == 0 && b.isPowerOfE(t) {
			args[i] = []Expr{Const(math.E)}
		} else {
			args[i] = b.value(arg)
		}
	}
	if reduce := reductionTable[t.text]; reduce != nil && len(args) == 1 {
		return []Expr{reduce(args[0])}
	}
	return b.broadcast(t.text, t.at, args...)
}

// isPowerOfE knows the one place where a model's e is not a parameter.
func (b *builder) isPowerOfE(call *tree) bool {
	base := call.args[0]
	isPower := call.text == "^" || call.text == "pow" || call.text == "power"
	return isPower && base.kind == nameTree && base.text == "e" && b.scope["e"] == nil && len(b.Inputs) > 0
}

func (b *builder) compared(operands []*tree) (v []Expr) {
	left := b.value(operands[0])
	for i, operand := range operands[1:] {
		right := b.value(operand)
		test := b.broadcast(operand.link, operand.at, left, right)
		if i > 0 {
			test = b.broadcast("*", operand.at, v, test)
		}
		v, left = test, right
	}
	return v
}

// limit rounds down, so that a slider can set the number of terms.
func (b *builder) limit(t *tree) int { return b.whole(callOf("floor", t.at, t)) }

func (b *builder) count(from, to, at int) (v []Expr) {
	b.spend(max(0, to-from), at)
	for i := from; i <= to; i++ {
		v = append(v, Const(float64(i)))
	}
	return v
}

// broadcast applies a function element by element, repeating arguments that are single numbers.
func (b *builder) broadcast(function string, at int, args ...[]Expr) []Expr {
	length := 1
	for _, arg := range args {
		if len(arg) != 1 && length != 1 && len(arg) != length {
			refuse(at, "expected vectors of one length, not %d and %d", length, len(arg))
		}
		if len(arg) != 1 {
			length = len(arg)
		}
	}
	b.spend(length*(len(args)-1), at)
	v, numbers := make([]Expr, length), make([]Expr, len(args))
	for i := range v {
		for j, arg := range args {
			numbers[j] = arg[i%len(arg)]
		}
		v[i] = callFunction(function, numbers, at)
	}
	return v
}

func (b *builder) each(t *tree) (v []Expr) {
	outer, shadows := b.scope[t.text]
	var values []Expr
	switch {
	case t.implied && shadows:
		return b.value(t.args[0])
	case t.args[1] != nil:
		values = b.value(t.args[1])
	case b.countsFromZero && t.args[0].hasSquareIndex():
		values = b.count(0, b.dim()-1, t.at)
	default:
		values = b.count(b.first, b.first+b.dim()-1, t.at)
	}
	for _, value := range values {
		b.scope[t.text] = []Expr{value}
		v = append(v, b.number(t.args[0]))
	}
	delete(b.scope, t.text)
	if shadows {
		b.scope[t.text] = outer
	}
	return v
}

func (t *tree) hasSquareIndex() bool {
	return t != nil && (t.square || slices.ContainsFunc(t.args, (*tree).hasSquareIndex))
}

// sliced follows Python: the end is left out, and a negative place counts from the back.
func (b *builder) sliced(t *tree) []Expr {
	v := b.named(t)
	places := [2]int{0, len(v)}
	for i, arg := range t.args {
		if arg != nil {
			places[i] = b.whole(arg)
			if places[i] < 0 {
				places[i] += len(v)
			}
			places[i] = min(max(places[i], 0), len(v))
		}
	}
	return v[places[0]:max(places[0], places[1])]
}
