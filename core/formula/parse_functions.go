package formula

import (
	"math"
	"strings"
)

// An elementwise function has one form for each number of arguments that it takes.
type elementwise struct {
	of1 func(a Expr) Expr
	of2 func(a, b Expr) Expr
	of3 func(a, b, c Expr) Expr
}

// functionTable is keyed by all the names of each function or operator.
var functionTable = byEachName(map[string]elementwise{
	"+": {of2: Add}, "-": {of1: Neg, of2: Sub}, "*": {of2: Mul}, "/": {of2: Div},
	"^ pow power":     {of2: Pow},
	"% mod remainder": {of2: Mod},
	"fmod rem":        {of2: func(a, b Expr) Expr { return Sub(a, Mul(b, truncated(Div(a, b)))) }},
	"//":              {of2: func(a, b Expr) Expr { return Floor(Div(a, b)) }},

	"<": {of2: Less}, "<=": {of2: LessEqual}, "==": {of2: Equal},
	">":               {of2: func(a, b Expr) Expr { return Less(b, a) }},
	">=":              {of2: func(a, b Expr) Expr { return LessEqual(b, a) }},
	"!=":              {of2: func(a, b Expr) Expr { return Sub(one, Equal(a, b)) }},
	"and":             {of2: func(a, b Expr) Expr { return If(a, If(b, one, zero), zero) }},
	"or":              {of2: func(a, b Expr) Expr { return If(a, one, If(b, one, zero)) }},
	"where if ifelse": {of3: If},

	"sqrt": {of1: Sqrt}, "cbrt": {of1: Cbrt}, "exp": {of1: Exp}, "ln": {of1: Log},
	"square": {of1: func(a Expr) Expr { return Mul(a, a) }},
	"exp2":   {of1: func(a Expr) Expr { return Pow(two, a) }},
	"expm1":  {of1: func(a Expr) Expr { return Sub(Exp(a), one) }},
	"log":    {of1: Log, of2: func(a, base Expr) Expr { return Div(Log(a), Log(base)) }},
	"log2":   {of1: func(a Expr) Expr { return Mul(Const(math.Log2E), Log(a)) }},
	"log10":  {of1: func(a Expr) Expr { return Mul(Const(math.Log10E), Log(a)) }},
	"log1p":  {of1: func(a Expr) Expr { return Log(Add(one, a)) }},

	"sin": {of1: Sin}, "cos": {of1: Cos}, "tan": {of1: Tan},
	"sec": {of1: reciprocalOf(Cos)}, "csc cosec": {of1: reciprocalOf(Sin)}, "cot": {of1: reciprocalOf(Tan)},
	"asin arcsin": {of1: Asin}, "acos arccos": {of1: Acos},
	"atan arctan": {of1: Atan, of2: Atan2}, "atan2 arctan2": {of2: Atan2},
	"sinh": {of1: Sinh}, "cosh": {of1: Cosh}, "tanh": {of1: Tanh},
	"sech": {of1: reciprocalOf(Cosh)}, "csch": {of1: reciprocalOf(Sinh)}, "coth": {of1: reciprocalOf(Tanh)},
	"asinh arcsinh arsinh": {of1: inverseSinh},
	"acosh arccosh arcosh": {of1: func(a Expr) Expr { return Log(Add(a, Sqrt(Sub(Mul(a, a), one)))) }},
	"atanh arctanh artanh": {of1: func(a Expr) Expr { return Mul(half, Log(Div(Add(one, a), Sub(one, a)))) }},

	"erf": {of1: errorFunction},

	"abs fabs absolute": {of1: Abs}, "sign sgn": {of1: Sign},
	"floor": {of1: Floor}, "ceil ceiling": {of1: Ceil}, "round": {of1: Round}, "trunc": {of1: truncated},
	"min minimum fmin": {of2: Min}, "max maximum fmax": {of2: Max}, "hypot": {of2: hypotenuse},
	"clip clamp": {of3: func(a, lo, hi Expr) Expr { return Min(Max(a, lo), hi) }},
	"heaviside": {
		of1: func(a Expr) Expr { return Mul(half, Add(one, Sign(a))) },
		of2: func(a, atZero Expr) Expr { return If(a, Less(zero, a), atZero) },
	},
	"relu":          {of1: func(a Expr) Expr { return Max(a, zero) }},
	"sigmoid expit": {of1: func(a Expr) Expr { return Mul(half, Add(one, Tanh(Mul(half, a)))) }},
	"softplus":      {of1: func(a Expr) Expr { return Add(Mul(half, Add(a, Abs(a))), Log(Add(one, Exp(Neg(Abs(a)))))) }},
})

// reductionTable holds the functions that turn a vector into a number.
var reductionTable = byEachName(map[string]func(v []Expr) Expr{
	"sum total":    func(v []Expr) Expr { return Sum(v...) },
	"prod product": func(v []Expr) Expr { return foldLeft(one, v, Mul) },
	"mean":         func(v []Expr) Expr { return Div(Sum(v...), Const(float64(len(v)))) },
	"min":          func(v []Expr) Expr { return foldLeft(Const(math.Inf(1)), v, Min) },
	"max":          func(v []Expr) Expr { return foldLeft(Const(math.Inf(-1)), v, Max) },
	"norm": func(v []Expr) Expr {
		return Sqrt(foldLeft(zero, v, func(sum, a Expr) Expr { return Add(sum, Mul(a, a)) }))
	},
	"len numel": func(v []Expr) Expr { return Const(float64(len(v))) },
})

// The parser rewrites these in terms of others.
var rewrittenFunctions = wordSet("dot range array asarray")

// variadicFunctions take any number of arguments, two at a time.
var variadicFunctions = wordSet("min max hypot")

func byEachName[T any](table map[string]T) map[string]T {
	byName := map[string]T{}
	for names, entry := range table {
		for name := range strings.FieldsSeq(names) {
			byName[name] = entry
		}
	}
	return byName
}

func isFunction(name string) bool {
	_, found := functionTable[name]
	return found && name != "and" && name != "or" || reductionTable[name] != nil || rewrittenFunctions[name]
}

// refuseCall refuses a name before a bracket. A common function with its letters swapped or doubled is named.
func refuseCall(at int, name string) {
	for _, known := range strings.Fields("sin cos tan exp log sqrt abs min max tanh") {
		if strings.Trim(strings.ToLower(name), known) == "" && strings.Trim(known, strings.ToLower(name)) == "" {
			refuse(at, "%s is not a known function; did you mean %s?", name, known)
		}
	}
	refuse(at, "%s is not a known function; for a product, write * before the bracket", name)
}

// callFunction applies a function or operator to numbers.
func callFunction(name string, args []Expr, at int) Expr {
	f := functionTable[name]
	switch {
	case len(args) == 1 && f.of1 != nil:
		return f.of1(args[0])
	case len(args) == 2 && f.of2 != nil, len(args) > 2 && variadicFunctions[name]:
		return foldLeft(args[0], args[1:], f.of2)
	case len(args) == 3 && f.of3 != nil:
		return f.of3(args[0], args[1], args[2])
	}
	expected := "1 argument"
	switch {
	case f.of3 != nil:
		expected = "3 arguments"
	case f.of2 != nil && f.of1 != nil:
		expected = "1 or 2 arguments"
	case f.of2 != nil:
		expected = "2 arguments"
	}
	refuse(at, "%s takes %s, not %d", name, expected, len(args))
	return Expr{}
}

func foldLeft(result Expr, rest []Expr, join func(a, b Expr) Expr) Expr {
	for _, e := range rest {
		result = join(result, e)
	}
	return result
}

func reciprocalOf(f func(Expr) Expr) func(Expr) Expr {
	return func(a Expr) Expr { return Div(one, f(a)) }
}

func truncated(a Expr) Expr { return Mul(Sign(a), Floor(Abs(a))) }

func hypotenuse(a, b Expr) Expr { return Sqrt(Add(Mul(a, a), Mul(b, b))) }

// inverseSinh takes the logarithm on the side where its sum does not cancel.
func inverseSinh(a Expr) Expr {
	root := hypotenuse(a, one)
	return Sub(Log(Max(Add(root, a), one)), Log(Max(one, Sub(root, a))))
}

// errorFunction is tanh(a·P(a²)/Q(a²)), with P and Q fitted so that it is erf to within 1e-15.
// Unlike the usual forms it has no branch, so its derivatives hold everywhere and quadrature sees a smooth function.
func errorFunction(a Expr) Expr {
	a = Mul(Const(0x1p28), Tanh(Mul(Const(0x1p-28), a))) // a itself, until its powers would overflow
	p := polynomial(Mul(a, a),
		3.019614431228322e-09, 4.5424611178018316e-07, 1.4786285724347945e-05, 0.0002562661216328233,
		0.0029957150716123596, 0.023790987390308577, 0.13643585707218275, 0.4864121676002711, 1.128379167095511)
	q := polynomial(Mul(a, a),
		1.7053068997350592e-10, 9.485383889010331e-08, 5.554932147427782e-06, 0.00011156207824421421,
		0.001566198719151076, 0.013461008167042971, 0.09013213056600371, 0.3399917115500648, 1)
	return Tanh(Div(Mul(a, p), q))
}

// polynomial takes its coefficients from the highest power down.
func polynomial(a Expr, coefficients ...float64) Expr {
	sum := Const(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = Add(Mul(sum, a), Const(c))
	}
	return sum
}
