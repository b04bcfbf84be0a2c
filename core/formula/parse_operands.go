package formula

import (
	"slices"
	"strings"
)

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⌊": "⌋", "⌈": "⌉"}

// fenceFunctions are the brackets that apply a function.
var fenceFunctions = map[string]string{"|": "abs", "‖": "norm", "⌊": "floor", "⌈": "ceil"}

func (p *parser) operand() *tree {
	t := p.peek()
	switch {
	case t.kind == numberToken:
		return numberOf(p.take().text, t.at)
	case t.kind == nameToken:
		return p.name()
	case t.kind == functionToken, t.is("if"):
		return p.function()
	case t.is("(", "[", "{"):
		return p.group()
	case t.is("|", "‖", "⌊", "⌈"):
		return p.fenced()
	case t.is("√", "∛"):
		return p.root()
	case p.accept("∑"):
		return p.bigOperator("sum", t.at)
	case p.accept("∏"):
		return p.bigOperator("prod", t.at)
	case p.accept(`\frac`):
		return enclosed(callOf("/", t.at, p.latexArgument(), p.latexArgument()))
	}
	p.unexpected(`a number, a name or "("`)
	return nil
}

func enclosed(t *tree) *tree {
	t.closed = true
	return t
}

// inside reads an opening bracket, what read takes, and the closing bracket.
func (p *parser) inside(read func()) {
	open, outer := p.take(), p.bar
	p.bar = closers[open.text]
	p.brackets++
	read()
	if !p.accept(p.bar) {
		p.unexpected(`"` + p.bar + `" to close "` + open.text + `"`)
	}
	p.bar = outer
	p.brackets--
}

// bracketed reads a list in brackets.
func (p *parser) bracketed() (items []*tree) {
	p.inside(func() {
		for more := !p.peek().is(p.bar); more; more = p.accept(",") {
			items = append(items, p.item())
		}
	})
	return items
}

func (p *parser) single() (t *tree) {
	p.inside(func() { t = p.expression() })
	return t
}

func (p *parser) group() *tree {
	open := p.peek()
	if open.is("(") {
		return enclosed(p.single())
	}
	items := p.bracketed()
	switch len(items) {
	case 0:
		refuse(open.at, "expected something between these brackets")
	case 1:
		return enclosed(items[0])
	}
	return enclosed(&tree{kind: listTree, at: open.at, args: items})
}

func (p *parser) fenced() *tree {
	open := p.peek()
	function, inner := fenceFunctions[open.text], p.single()
	if function == "abs" && inner.kind == numberTree && p.peek().startsOperand() {
		refuse(open.at, "these bars can be paired in two ways: write abs(...)")
	}
	if function == "abs" && inner.kind == callTree && inner.text == "abs" && inner.closed {
		function, inner = "norm", inner.args[0] // ||x||
	}
	if function == "norm" && p.accept("_") {
		switch order := p.latexArgument(); order.text {
		case "1":
			function, inner = "sum", callOf("abs", open.at, inner)
		case "2":
		default:
			refuse(order.at, "expected the norm 1 or 2")
		}
	}
	return enclosed(callOf(function, open.at, inner))
}

// latexArgument reads a group or one character, as in \frac12.
func (p *parser) latexArgument() *tree {
	defer p.descend()()
	t := p.peek()
	switch {
	case t.kind == nameToken:
		return &tree{kind: nameTree, text: p.take().text, at: t.at}
	case t.kind == numberToken && len(t.text) == 2 && !strings.Contains(t.text, "."):
		p.tokens[0].text = t.text[1:]
		return numberOf(t.text[:1], t.at)
	}
	return p.operand()
}

// script reads what follows _ or ^ where it is one number, name or group.
func (p *parser) script() *tree {
	if t := p.peek(); t.kind == numberToken {
		return numberOf(p.take().text, t.at)
	}
	return p.latexArgument()
}

func (p *parser) root() *tree {
	defer p.descend()()
	sign := p.take()
	degree := numberOf(map[string]string{"√": "2", "∛": "3"}[sign.text], sign.at)
	if p.peek().is("[") {
		degree = p.single()
	}
	under := p.operand()
	if next := p.peek(); !under.closed && !next.spaced && (next.kind == nameToken || next.is("^")) {
		refuse(next.at, "it is unclear where this root ends: add brackets")
	}
	if degree.kind == numberTree && degree.text == "3" {
		return enclosed(callOf("cbrt", sign.at, under))
	}
	return enclosed(callOf("^", sign.at, under, callOf("/", sign.at, numberOf("1", sign.at), degree)))
}

func (p *parser) name() *tree {
	t := p.take()
	name := &tree{kind: nameTree, text: t.text, at: t.at}
	next := p.peek()
	switch {
	case p.accept("_"):
		name.kind, name.args = indexTree, []*tree{p.script()}
		name.fused = next.fused && !p.peek().is("^")
	case next.spaced:
	case next.kind == numberToken && isGreekName(t.text) && t.text != "pi": // θ1
		name.kind, name.args = indexTree, []*tree{p.script()}
	case next.is("[") && t.text != "pi":
		p.inside(func() { p.subscript(name) })
	case next.is("(") && p.seesMatlabIndex(t.text):
		name.kind, name.args, name.round = indexTree, []*tree{p.single()}, true
	}
	name.bracket = p.seesBracket()
	return name
}

// seesMatlabIndex knows x(1) and x(i+1), which as products nobody would write.
func (p *parser) seesMatlabIndex(name string) bool {
	first := p.tokens[1]
	return first.kind == numberToken && !strings.ContainsAny(first.text, ".e") && p.tokens[2].is(")") ||
		name == "x" && first.kind == nameToken && first.text == "i"
}

// subscript reads the inside of x[i] or x[1:].
func (p *parser) subscript(name *tree) {
	var from, to *tree
	if !p.peek().is(":") {
		from = p.sum()
	}
	name.kind, name.args, name.square = indexTree, []*tree{from}, true
	if p.accept(":") {
		if !p.peek().is("]") {
			to = p.sum()
		}
		name.kind, name.args = sliceTree, []*tree{from, to}
		p.countsFromZero = true
	}
}

func (p *parser) function() *tree {
	function := p.take()
	if (function.text == "sum" || function.text == "prod") && p.peek().is("_") {
		return p.bigOperator(function.text, function.at)
	}
	var base, exponent *tree
	if function.text == "log" && p.accept("_") {
		base = p.script()
	}
	if p.accept("^") {
		exponent = p.signed(p.script)
	}
	if exponent != nil && exponent.text == "-" && exponent.args[0].text == "1" {
		function.text = "arc" + function.text
		if !isFunction(function.text) {
			refuse(exponent.at, "^-1 could mean the inverse or the reciprocal: write the one you mean")
		}
		exponent = nil
	}
	args := p.arguments(function)
	if base != nil {
		args = append(args, base)
	}
	result := p.call(function, args)
	if exponent != nil {
		return callOf("^", exponent.at, result, exponent)
	}
	return result
}

func (p *parser) arguments(function token) []*tree {
	open := p.peek()
	if !open.is("(", "[", "{") {
		return []*tree{p.bareArgument(function)}
	}
	args := p.bracketed()
	if open.is("[") && len(args) == 2 && (function.text == "log" || function.text == "arctan") {
		slices.Reverse(args) // Wolfram's Log[base, x] and ArcTan[x, y]
	}
	return args
}

// bareArgument reads the 2πx of "cos 2πx". It ends at an operator or the next function.
func (p *parser) bareArgument(function token) *tree {
	if !p.peek().startsOperand() && !p.peek().is("-") || p.peek().is("-") && p.tokens[1].spaced {
		p.unexpected("the argument of " + function.text)
	}
	parts := []*tree{p.signed(p.power)}
	for p.seesFactor() && p.peek().kind != functionToken && !p.peek().is("∑", "∏") {
		next := p.peek()
		if next.kind == symbolToken && next.spaced {
			break
		}
		if next.text == "e" && p.tokens[1].is("^") {
			refuse(next.at, "it is unclear where the argument of %s ends: add brackets", function.text)
		}
		parts = appendLinked(parts, "*", p.impliedFactor(parts[len(parts)-1]))
	}
	if next := p.peek(); next.is("/", "*") && !next.spaced && p.tokens[1].kind != functionToken {
		refuse(next.at, "it is unclear where the argument of %s ends: add brackets", function.text)
	}
	return chainOf(parts)
}

// call makes the tree of a function applied to arguments.
func (p *parser) call(function token, args []*tree) *tree {
	name, at := function.text, function.at
	switch {
	case name == "dot" && len(args) == 2:
		return callOf("sum", at, callOf("*", at, args...))
	case (name == "array" || name == "asarray") && len(args) == 1:
		return args[0]
	case name == "range" && (len(args) == 1 || len(args) == 2):
		p.countsFromZero = true
		args = slices.Insert(args, 0, numberOf("0", at))[len(args)-1:]
		return callOf("..", at, args[0], callOf("-", at, args[1], numberOf("1", at)))
	case rewrittenFunctions[name]:
		refuse(at, "%s cannot take %d arguments", name, len(args))
	case reductionTable[name] != nil && (len(args) == 1 || !variadicFunctions[name]):
		return callOf(name, at, reduced(function, args))
	}
	return callOf(name, at, args...)
}
