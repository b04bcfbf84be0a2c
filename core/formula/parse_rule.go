package formula

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// RuleOptions say how ParseRule reads names.
type RuleOptions struct {
	// Inputs are the names that have a value before the first statement.
	Inputs map[string]Expr
	// State gives the value that an assigned name has before its first assignment.
	State func(name string) Expr
	// Letter gives the value of any other name, and is asked once for each.
	Letter func(name string) Expr
	// Whole gives the value of a function of a whole vector: grad, sum, min or max.
	// The other reductions are written in terms of those.
	Whole func(function string, argument Expr, at int) Expr
}

// Assignment is one statement of a rule.
type Assignment struct {
	Name  string
	Value Expr
	Text  string   // as it was typed
	At    int      // in runes, from 0
	Reads []string // the names on its right side, in order
}

// ParseRule reads assignments that are set apart by semicolons or line breaks, and that treat every
// coordinate of a vector alike. Unlike Parse it never splits a word into a product, since rules are
// written with names such as lr and mhat. Its errors are of type *Error.
func ParseRule(text string, o RuleOptions) (assignments []Assignment, err error) {
	defer catchRefusal(&err)
	tokens, style := scanTokens(strings.ReplaceAll(text, "←", "="))
	if tokens[0].kind == endToken {
		refuse(0, "expected a rule, such as x = x - rate*g")
	}
	assigned := assignedNames(tokens)
	b := ruleBuilder{whole: o.Whole}
	b.Options = Options{Inputs: map[string]Expr{}, Letter: o.Letter}
	b.scope, b.letters = map[string][]Expr{}, map[string]Expr{}
	for name, input := range o.Inputs {
		b.scope[name] = []Expr{input}
	}
	for _, name := range assigned {
		if b.scope[name] == nil {
			b.scope[name] = []Expr{o.State(name)}
		}
	}
	runes := []rune(text)
	for _, line := range assignmentLines(wholeWords(tokens, assigned, o.Inputs), runes) {
		p := parser{tokens: line, dialect: style}
		target := p.peek()
		if target.kind != nameToken || !p.tokens[1].assigns() {
			refuse(target.at, "expected a name and =, as in x = x - rate*g")
		}
		value := p.statement().value
		if next := p.peek(); next.kind != endToken {
			refuse(next.at, `expected an operator, a ";" or a new line with a name and =, not "%s"`, next.text)
		}
		source := comment.ReplaceAllString(string(runes[target.at:p.peek().at]), "")
		b.reads = nil
		a := Assignment{Name: target.text, Value: b.number(b.elementwise(value)), At: target.at}
		a.Text, a.Reads = strings.Join(strings.Fields(source), " "), b.reads
		b.scope[a.Name] = []Expr{a.Value}
		assignments = append(assignments, a)
	}
	return assignments, nil
}

// catchRefusal turns the panic of refuse back into an error.
func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}

var comment = regexp.MustCompile(`#.*`)

// assignmentLines cuts the tokens at each semicolon, and before each line that starts with a name and =.
// Each part has an endToken of its own, so that an unclosed bracket is blamed on its own statement.
func assignmentLines(tokens []token, text []rune) (lines [][]token) {
	first := 0
	for i, t := range tokens {
		if !t.is(";") && t.kind != endToken && (!t.newline || t.kind != nameToken || !tokens[i+1].assigns()) {
			continue
		}
		if first < i {
			end := token{kind: endToken, at: t.at}
			for end.at > tokens[i-1].at && unicode.IsSpace(text[end.at-1]) {
				end.at--
			}
			lines = append(lines, append(slices.Clone(tokens[first:i]), end))
		}
		first = i
		if t.is(";") {
			first++
		}
	}
	return lines
}

func (t token) assigns() bool { return t.is("=") || t.is(updates...) }

func assignedNames(tokens []token) (names []string) {
	for i, t := range tokens {
		name := canonicalName(t.text)
		if t.isName() && tokens[i+1].assigns() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// wholeWords reads each word as one keyword, function or name.
func wholeWords(tokens []token, assigned []string, inputs map[string]Expr) []token {
	for i, t := range tokens {
		if t.kind != wordToken {
			continue
		}
		name, lower := canonicalName(t.text), strings.ToLower(t.text)
		_, isInput := inputs[name]
		declared := isInput || slices.Contains(assigned, name)
		called := tokens[i+1].is("(") && !tokens[i+1].spaced
		switch {
		case keywords[name]:
			t.kind = symbolToken
		case (isFunction(lower) || lower == "grad") && (called || !declared):
			t.kind, t.text = functionToken, lower
		case lower == "nan", lower == "inf", lower == "infinity":
			refuse(t.at, "expected a finite number, not %s", name)
		case called && !declared && !isShortName(name):
			refuseCall(t.at, name)
		default:
			t.kind, t.text = nameToken, name
		}
		tokens[i] = t
	}
	return tokens
}

// isShortName knows the names that are factors before a bracket, as in b1(1 − b1) or mu(v + g).
func isShortName(name string) bool {
	stem := strings.TrimRightFunc(name, unicode.IsDigit)
	return len(stem) <= 2 || isGreekName(stem)
}

type ruleBuilder struct {
	builder
	whole func(function string, argument Expr, at int) Expr
	reads []string
}

// elementwise replaces each function of a whole vector in a tree with a name for its value.
func (b *ruleBuilder) elementwise(t *tree) *tree {
	switch t.kind {
	case nameTree:
		b.read(t.text)
		return t
	case indexTree:
		if t.square || t.round || t.args[0].kind != numberTree {
			refuse(t.at, "a rule treats every coordinate alike, and takes no subscripts; for a product, write *")
		}
		return b.elementwise(&tree{kind: nameTree, text: t.text + t.args[0].text, at: t.at, link: t.link}) // β₁
	case sliceTree, listTree, eachTree:
		refuse(t.at, "a rule treats every coordinate alike, and takes no lists or indices")
	}
	for i, arg := range t.args {
		t.args[i] = b.elementwise(arg)
	}
	switch {
	case t.kind != callTree:
		return t
	case t.text == "..":
		refuse(t.at, "a rule treats every coordinate alike, and takes no lists or indices")
	case t.text == "grad" && len(t.args) != 1:
		refuse(t.at, "grad takes one point, as in grad(x + mu*v)")
	case t.text != "grad" && (reductionTable[t.text] == nil || len(t.args) != 1):
		return t
	}
	name := fmt.Sprint("#", len(b.scope)) // no text can spell it, since # starts a comment
	b.scope[name] = []Expr{b.ofWhole(t.text, b.number(t.args[0]), t.at)}
	return &tree{kind: nameTree, text: name, at: t.at, link: t.link}
}

func (b *ruleBuilder) read(name string) {
	if !slices.Contains(b.reads, name) {
		b.reads = append(b.reads, name)
	}
}

func (b *ruleBuilder) ofWhole(function string, argument Expr, at int) Expr {
	switch function {
	case "grad", "min", "max":
		return b.whole(function, argument, at)
	case "sum", "total":
		return b.whole("sum", argument, at)
	case "norm":
		return Sqrt(b.whole("sum", Mul(argument, argument), at))
	case "mean":
		return Div(b.whole("sum", argument, at), b.whole("sum", one, at))
	case "len", "numel":
		return b.whole("sum", one, at)
	}
	refuse(at, "a rule has no %s: over the coordinates it has sum, mean, norm, dot, min and max", function)
	return Expr{}
}
