package formula

import (
	"slices"
	"strings"
)

type treeKind uint8

const (
	numberTree treeKind = iota
	nameTree
	indexTree      // name, subscripted by args[0]
	sliceTree      // name[args[0]:args[1]]; either may be nil
	callTree       // a function or operator
	chainTree      // args[0], then each of the others joined on by its link: flat, so that long sums need no deep stack
	comparisonTree // a chain such as 0 < x < 1, true if each link is
	listTree
	eachTree // args[0] for each value of name in args[1], or for each coordinate if that is nil
)

// A tree is a formula's syntax, before names have meanings and sums are written out.
type tree struct {
	kind    treeKind
	text    string // the name, function or digits
	at      int
	args    []*tree
	link    string  // the operator before it in a chain
	closed  bool    // it stood in brackets
	round   bool    // an index in round brackets
	square  bool    // an index in square brackets
	fused   bool    // an index of digits that follow the name directly, and have no power
	bracket bracket // what follows a name
	implied bool    // an eachTree whose index was guessed, and so gives way to an outer one
}

func callOf(function string, at int, args ...*tree) *tree {
	return &tree{kind: callTree, text: function, at: at, args: args}
}

func numberOf(digits string, at int) *tree { return &tree{kind: numberTree, text: digits, at: at} }

// A statement gives its value a name, several names (one for each element), or none.
type statement struct {
	names []string
	value *tree
}

// A program is definitions and then the result.
type program struct {
	statements []statement
	arguments  []string
	dialect
}

type parser struct {
	tokens   []token // those still to read
	nesting  int
	brackets int    // how many are open
	bar      string // the | or ‖ that would close the innermost bracket
	dialect
}

func readProgram(tokens []token, arguments []string, style dialect) program {
	p := parser{tokens: tokens, dialect: style}
	var statements []statement
	for {
		s := p.statement()
		statements = append(statements, s)
		separated := p.peek().newline
		for p.accept(";") || p.peek().is(".", ",") && p.tokens[1].kind == endToken && p.accept(".", ",") {
			separated = true
		}
		switch next := p.peek(); {
		case next.kind == endToken:
			return program{statements, arguments, p.dialect}
		case !separated || s.names == nil:
			p.unexpected("an operator or the end of the formula")
		}
	}
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) take() token {
	t := p.peek()
	if t.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(symbols ...string) bool {
	found := p.peek().is(symbols...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.unexpected(`"` + symbol + `"`)
	}
}

func (p *parser) unexpected(expected string) {
	t := p.peek()
	switch {
	case t.kind == endToken:
		refuse(t.at, "expected %s, but the formula ends", expected)
	case t.is("="):
		refuse(t.at, "this is an equation; expected only the function to minimise (to compare, write ==)")
	case t.is(",") && p.tokens[1].kind == numberToken && !p.tokens[1].spaced:
		refuse(t.at, "expected %s, not a comma; write decimals with a point and no thousands separator", expected)
	}
	refuse(t.at, `expected %s, not "%s"`, expected, t.text)
}

// descend counts one more level of nesting, and returns the function that leaves it.
func (p *parser) descend() func() {
	outer := p.nesting
	p.nesting++
	if p.nesting > MaxNesting {
		refuse(p.peek().at, "a formula may nest at most %d levels deep", MaxNesting)
	}
	return func() { p.nesting = outer }
}

func (p *parser) statement() statement {
	var s statement
	p.accept("return", "const", "let", "var")
	if p.peek().isName() && p.tokens[1].is(updates...) {
		name, update := p.take(), p.take()
		return statement{[]string{name.text}, p.updated(name, update)}
	}
	for isDefinition(p.tokens) {
		s.names = append(s.names, p.take().text)
		if p.take().is("=") {
			break
		}
	}
	s.value = p.expression()
	return s
}

// updated reads what follows "v +=", and returns v's new value.
func (p *parser) updated(name, update token) *tree {
	old := &tree{kind: nameTree, text: name.text, at: name.at}
	return callOf(strings.TrimSuffix(update.text, "="), update.at, old, p.expression())
}

// expression reads the loosest forms: c ? a : b and a if c else b.
func (p *parser) expression() *tree {
	first := p.condition()
	at := p.peek().at
	switch {
	case p.accept("?"):
		defer p.descend()()
		value := p.expression()
		p.expect(":")
		return callOf("where", at, first, value, p.expression())
	case p.accept("if"):
		defer p.descend()()
		condition := p.condition()
		p.expect("else")
		return callOf("where", at, condition, first, p.expression())
	}
	return first
}

func (p *parser) condition() *tree {
	return p.joined(func() *tree { return p.joined(p.comparison, "and") }, "or")
}

func (p *parser) joined(operand func() *tree, operators ...string) *tree {
	parts := []*tree{operand()}
	for p.peek().is(operators...) {
		parts = appendLinked(parts, p.take().text, operand())
	}
	return chainOf(parts)
}

func appendLinked(parts []*tree, link string, part *tree) []*tree {
	linked := *part
	linked.link = link
	return append(parts, &linked)
}

func chainOf(parts []*tree) *tree {
	if len(parts) == 1 {
		return parts[0]
	}
	return &tree{kind: chainTree, at: parts[0].at, args: parts}
}

func (p *parser) comparison() *tree {
	parts := []*tree{p.sum()}
	for p.peek().is("<", "<=", ">", ">=", "==", "!=") {
		parts = appendLinked(parts, p.take().text, p.sum())
	}
	t := chainOf(parts)
	if len(parts) > 1 {
		t.kind = comparisonTree
	}
	return t
}

func (p *parser) sum() *tree { return p.joined(p.product, "+", "-") }

func (p *parser) product() *tree {
	defer func(outer int) { p.nesting = outer }(p.nesting)
	parts := []*tree{p.signed(p.power)}
	for {
		last, next := parts[len(parts)-1], p.peek()
		switch {
		case next.is("@"):
			p.take()
			p.descend() // each one wraps all that came before
			parts = []*tree{callOf("sum", next.at, callOf("*", next.at, chainOf(parts), p.signed(p.power)))}
		case next.is("%") && p.javaScript:
			p.take()
			parts = appendLinked(parts, "fmod", p.signed(p.power))
		case next.is("*", "/", "//", "%"):
			parts = appendLinked(parts, p.take().text, p.signed(p.power))
		case p.seesFactor():
			if len(parts) > 1 && last.link == "/" && (!next.spaced || !isFraction(parts[len(parts)-2], last)) {
				refuse(next.at, "a/bc could mean a/(bc) or (a/b)c: add brackets or a *")
			}
			parts = appendLinked(parts, "*", p.impliedFactor(last))
		default:
			return chainOf(parts)
		}
	}
}

// isFraction knows the 1/2 of "1/2 x^2", which nobody means as 1/(2x²).
func isFraction(above, below *tree) bool {
	if above.kind == callTree && above.text == "-" {
		above = above.args[0]
	}
	return above.kind == numberTree && below.kind == numberTree
}

func (t token) startsOperand() bool {
	return t.kind != symbolToken && t.kind != endToken || closers[t.text] != "" || t.is("√", "∛", "∑", "∏", `\frac`)
}

// seesFactor reports whether an operand follows with no operator, as in 2x.
func (p *parser) seesFactor() bool {
	t := p.peek()
	return t.startsOperand() && !t.is(p.bar) && (!t.newline || p.brackets > 0)
}

func (p *parser) impliedFactor(previous *tree) *tree {
	if t := p.peek(); t.kind == numberToken && !previous.closed {
		refuse(t.at, "expected an operator before %s", t.text)
	}
	return p.power()
}

func (p *parser) signed(operand func() *tree) *tree {
	at, negative := p.peek().at, false
	for p.peek().is("+", "-") {
		negative = negative != p.take().is("-")
	}
	if negative {
		return callOf("-", at, operand())
	}
	return operand()
}

func (p *parser) power() *tree {
	defer p.descend()()
	base := p.methods(p.operand())
	at := p.peek().at
	if !p.accept("^") {
		return base
	}
	exponent := p.signed(p.power)
	if exponent.kind == nameTree && exponent.text == "T" {
		refuse(exponent.at, "there are no transposes: write dot(x, x) or sum(x^2)")
	}
	// x^2y is x²y to everyone, but e^2x and 2^xy are read both ways.
	bare := exponent
	if bare.kind == callTree && bare.text == "-" && !bare.closed {
		bare = bare.args[0]
	}
	growth := base.kind == numberTree || base.kind == nameTree && base.text == "e"
	runsOn := p.peek().kind == nameToken && !p.peek().spaced && !bare.closed
	if runsOn && (bare.kind == nameTree || bare.kind == numberTree && growth) {
		refuse(p.peek().at, "it is unclear where this exponent ends: put it in brackets")
	}
	return callOf("^", at, base, exponent)
}

// methods reads x.abs().sum() as sum(abs(x)).
func (p *parser) methods(receiver *tree) *tree {
	for p.peek().is(".") && p.tokens[1].kind == functionToken {
		p.descend()
		p.take()
		function := p.take()
		if !p.peek().is("(") {
			p.unexpected(`"("`)
		}
		receiver = p.call(function, slices.Insert(p.bracketed(), 0, receiver))
	}
	return receiver
}
