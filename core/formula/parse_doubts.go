package formula

import (
	"fmt"
	"strconv"
	"strings"
)

// This file refuses text that would parse, but quite likely as something that the writer did not mean.

// unclearFunctions are functions that could pass for a product of letters, with what to write instead.
var unclearFunctions = byEachName(map[string]string{
	"sinc":          "sinc is sin(x)/x to some and sin(pi x)/(pi x) to others: write the one you mean",
	"lg":            "lg has base 10 to some and 2 to others: write log10 or log2",
	"tg":            spelledAs("tan"),
	"ctg cotg":      spelledAs("cot"),
	"arctg":         spelledAs("atan"),
	"sen":           spelledAs("sin"),
	"sh senh":       spelledAs("sinh"),
	"ch":            spelledAs("cosh"),
	"th tgh":        spelledAs("tanh"),
	"ld":            spelledAs("log2"),
	"erfc":          "erfc is not a known function: write 1 - erf(...)",
	"arcctg arccot": "the inverse cotangent is not a known function: write pi/2 - atan(...)",
})

func spelledAs(function string) string {
	return fmt.Sprintf("this could be a function or a product: write %s(...), or put * between the factors", function)
}

const (
	constraintAdvice = "a formula cannot hold a constraint or a range: leave it out and set box, " +
		"or add a penalty such as 100*max(0, 3 - x)^2"
	symbolAdvice = "expected symbols, not words: write + - * / ^ and brackets, as in sin(x)^2"
)

// proseWords would be sliders, or products of two.
var proseWords = byEachName(map[string]string{
	"subject such with when given between within to on":  constraintAdvice,
	"plus minus times over divided squared cubed of the": symbolAdvice,
})

// refuseUnclearWord looks at a word that is not declared, between the tokens before and after it.
func refuseUnclearWord(before, word token, after []token) {
	lower, next := strings.ToLower(word.text), after[0]
	hasArgument := next.startsOperand() && !next.newline && !next.is("|", "‖") ||
		next.is("^") && after[1].kind == numberToken && after[2].kind == wordToken
	followsOperand := word.spaced && !word.newline && (before.kind != symbolToken || before.is(")", "]", "}"))
	switch {
	case lower == "gamma" && next.is("(", "[") && !next.spaced:
		refuse(word.at, "the gamma function is not available; for a slider, write gamma*(...)")
	case unclearFunctions[lower] != "" && hasArgument:
		refuse(word.at, "%s", unclearFunctions[lower])
	case unclearFunctions[strings.TrimSuffix(word.text, "x")] != "" && strings.HasSuffix(word.text, "x"):
		refuse(word.at, "%s", unclearFunctions[strings.TrimSuffix(word.text, "x")])
	case proseWords[word.text] != "" && (followsOperand || hasArgument && next.spaced):
		refuse(word.at, "%s", proseWords[word.text])
	}
}

// isNeverProduct knows the calls that even a lenient reading refuses.
func isNeverProduct(word, next token) bool {
	lower := strings.ToLower(word.text)
	return (lower == "sinc" || lower == "lg" || lower == "gamma") && next.is("(", "[") && !next.spaced
}

// customaryFunctions are letters that name a function as often as a number, with what to write for the function.
var customaryFunctions = byEachName(map[string]string{
	"sigma":           "write sigmoid(...) for the logistic function",
	"H":               "write heaviside(...) for the step",
	"Φ":               "write (1 + erf(.../sqrt(2)))/2 for the normal distribution",
	"Γ zeta J0 J1 J2": "that function is not available",
})

// A bracket says what follows a name directly.
type bracket uint8

const (
	noBracket       bracket = iota
	factorBracket           // a(x + 1)
	argumentBracket         // a(x) or a(x, y), which nobody needs for a product
)

func (p *parser) seesBracket() bracket {
	switch next := p.peek(); {
	case !next.is("(") || next.spaced:
		return noBracket
	case p.tokens[1].isName() && p.tokens[2].is(")", ","):
		return argumentBracket
	}
	return factorBracket
}

// refuseCalledLetter refuses a free letter that is written as a function would be.
func refuseCalledLetter(t *tree) {
	advice := customaryFunctions[t.text]
	switch {
	case t.bracket != noBracket && advice != "":
		refuse(t.at, "%s(...) could be a function or a product: %s; for a product, write %[1]s*(...)", t.text, advice)
	case t.bracket == argumentBracket:
		refuse(t.at, "%s is not a known function: write it out, or for a product write %[1]s*(...)", t.text)
	}
}

// refuseLostPower catches the x2 of 3x2 + 2x + 1, which is x² once pasted as plain text. Beside x1 or x0,
// or in a formula that says what its coordinates are, the digit is a subscript.
func (b *builder) refuseLostPower(t *tree, digit int) {
	_, hasZeroth := b.numbered[t.text+"0"]
	_, hasFirst := b.numbered[t.text+"1"]
	_, isDefined := b.scope[t.text+strconv.Itoa(digit)]
	isVariable := t.text == "x" || t.text == "y" && b.Inputs == nil
	if b.Lenient || !t.fused || !isVariable || digit < 2 || digit > 9 || hasZeroth || hasFirst || isDefined {
		return
	}
	if b.reduces || b.indexed || len(b.arguments) > 1 && b.vector != "" || t.text == "x" && b.Dim >= digit &&
		!b.bare["x"] {
		return
	}
	refuse(t.at, "%s%d could hold a power or a subscript: write %[1]s^%[2]d or %[1]s_%[2]d", t.text, digit)
}
