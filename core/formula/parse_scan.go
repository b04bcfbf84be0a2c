package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	symbolToken
	numberToken
	wordToken // letters and digits that splitWords has yet to read
	nameToken
	functionToken
)

type token struct {
	kind    tokenKind
	text    string
	at      int
	spaced  bool // white space comes before it
	newline bool // it starts a line
	fused   bool // a _ that was not typed, as in x2
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbolToken && slices.Contains(symbols, t.text)
}

func (t token) isWord(words ...string) bool {
	return t.kind == wordToken && slices.Contains(words, t.text)
}

// dialect holds the clues to the language a formula was pasted from, where languages disagree.
type dialect struct {
	countsFromZero bool // x[1] is the second coordinate
	javaScript     bool // % keeps the sign of its left side
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	namespaces = wordSet("np numpy math Math torch jnp jax tf sp sympy scipy linalg special nn functional F")
	// Layout means nothing to the value.
	layoutCommands = wordSet(`left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr
		displaystyle textstyle limits nolimits quad qquad ( ) [ ] , ; : ! \`)
	fontCommands   = wordSet("operatorname mathrm mathit mathbf boldsymbol bm vec text textrm")
	symbolCommands = map[string]string{
		"cdot": "*", "times": "*", "ast": "*", "div": "/", "bmod": "%", "{": "{", "}": "}", "lbrace": "{", "rbrace": "}",
		"le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "ne": "!=", "neq": "!=", "lt": "<", "gt": ">",
		"vert": "|", "lvert": "|", "rvert": "|", "|": "‖", "Vert": "‖", "lVert": "‖", "rVert": "‖",
		"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "sum": "∑", "prod": "∏", "sqrt": "√",
		"frac": `\frac`, "dfrac": `\frac`, "tfrac": `\frac`, "cfrac": `\frac`,
		"dots": "...", "ldots": "...", "cdots": "...", "mapsto": "=>", "coloneqq": "=",
	}
	// longSymbols lists each spelling with the symbol it stands for, longest first.
	longSymbols = [][2]string{
		{"**=", "^="}, {"//=", "//="}, {"+=", "+="}, {"-=", "-="}, {"*=", "*="}, {"/=", "/="}, {"^=", "^="}, {"%=", "%="},
		{"...", "..."}, {"===", "=="}, {"!==", "!="}, {"**", "^"}, {".^", "^"}, {".*", "*"}, {"./", "/"},
		{"//", "//"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"~=", "!="}, {"&&", "and"},
		{":=", "="}, {"&=", "="}, {"=>", "=>"}, {"->", "=>"}, {"..", ".."}, {"&", "and"},
	}
)

const shortSymbols = "+-*/^%()[]{}|‖,;:?<>=_.@√∛∑∏⌊⌋⌈⌉"

// wordBreak ends a word without being white space.
const wordBreak = '\u2063'

type scanner struct {
	glyphs          []glyph
	next            int
	tokens          []token
	spaced, newline bool
	dialect
}

// scanTokens cuts the text into tokens. The last is an endToken.
func scanTokens(text string) ([]token, dialect) {
	s := scanner{glyphs: plainGlyphs(strings.TrimRightFunc(text, unicode.IsSpace)), newline: true}
	s.takeWhile(unicode.IsSpace)
	if s.sees(`{\displaystyle`) && s.glyphs[len(s.glyphs)-1].r == '}' { // as Wikipedia wraps its formulas
		s.next++
		s.glyphs = s.glyphs[:len(s.glyphs)-1]
	}
	for s.next < len(s.glyphs) {
		s.scan()
	}
	s.emit(endToken, "", len([]rune(text)))
	return s.tokens, s.dialect
}

func (s *scanner) emit(kind tokenKind, text string, at int) {
	s.tokens = append(s.tokens, token{kind: kind, text: text, at: at, spaced: s.spaced, newline: s.newline})
	s.spaced, s.newline = false, false
}

func (s *scanner) peek(ahead int) rune {
	if s.next+ahead >= len(s.glyphs) {
		return 0
	}
	return s.glyphs[s.next+ahead].r
}

func (s *scanner) sees(text string) bool {
	for i, r := range text {
		if s.peek(i) != r {
			return false
		}
	}
	return true
}

func (s *scanner) skip(text string) bool {
	found := s.sees(text)
	if found {
		s.next += len(text)
	}
	return found
}

func (s *scanner) takeWhile(belongs func(rune) bool) string {
	var text strings.Builder
	for ; s.next < len(s.glyphs) && belongs(s.peek(0)); s.next++ {
		text.WriteRune(s.peek(0))
	}
	return text.String()
}

func isLetter(r rune) bool { return unicode.IsLetter(r) && greekLetters[r] == "" }

func (s *scanner) scan() {
	r, at := s.peek(0), s.glyphs[s.next].at
	switch {
	case unicode.IsSpace(r):
		s.spaced, s.newline = true, s.newline || r == '\n'
		s.next++
	case s.seesComment():
		s.takeWhile(func(r rune) bool { return r != '\n' })
	case isDigit(r), r == '.' && isDigit(s.peek(1)):
		s.number(at)
	case greekLetters[r] != "":
		s.next++
		s.emit(nameToken, greekLetters[r], at)
	case isLetter(r):
		s.word(at)
	case r == '\\':
		s.command(at)
	case r == '=' && s.tokens == nil: // as a spreadsheet's formula starts
		s.next++
	case s.skip("```"):
		s.takeWhile(func(r rune) bool { return isLetter(r) && s.newline })
	case r == '`', r == wordBreak:
		s.next++
	case s.skip(`"`):
		s.emit(nameToken, canonicalName(s.takeWhile(func(r rune) bool { return r != '"' })), at)
		if !s.skip(`"`) {
			refuse(at, `expected a closing " after this name`)
		}
	default:
		s.symbol(at)
	}
}

// seesComment knows // and % as comments only where they cannot be operators.
func (s *scanner) seesComment() bool {
	fresh := s.newline || s.tokens[len(s.tokens)-1].is(";", "{")
	if s.sees("#") || s.sees("//") && s.javaScript || fresh &&
		(s.sees("//") || s.sees("%") || s.sees("import ") || s.sees("from ")) {
		return true
	}
	if s.spaced && (s.sees("// ") || s.sees("% ")) && s.seesProse() {
		refuse(s.glyphs[s.next].at,
			"this could start a comment or divide: remove the comment, or put the divisor in brackets")
	}
	return false
}

// seesProse reports whether the next letters are a word that means nothing in a formula.
func (s scanner) seesProse() bool {
	s.takeWhile(func(r rune) bool { return strings.ContainsRune("/% ", r) })
	word := s.takeWhile(isLetter)
	if len(word) == 1 && s.skip(" ") { // "a bowl"
		word = s.takeWhile(isLetter)
	}
	return len(word) > 2 && !isFunction(strings.ToLower(word)) && !namespaces[word] && !keywords[word] &&
		!isGreekName(word)
}

func (s *scanner) number(at int) {
	text := s.takeWhile(isDigit)
	if !s.sees("..") && !s.sees(".^") && s.skip(".") {
		text += "." + s.takeWhile(isDigit)
	}
	signed := s.peek(1) == '-' || s.peek(1) == '+'
	if unicode.ToLower(s.peek(0)) == 'e' && (isDigit(s.peek(1)) || signed && isDigit(s.peek(2))) {
		text += "e" + string(s.peek(1))
		s.next += 2
		text += s.takeWhile(isDigit)
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil {
		refuse(at, "the number %s is too large", text)
	}
	s.emit(numberToken, text, at)
}

func (s *scanner) word(at int) {
	text := s.takeWhile(func(r rune) bool {
		return isLetter(r) || isDigit(r) || r == '_' && (isLetter(s.peek(1)) || isDigit(s.peek(1)))
	})
	if namespaces[text] && s.peek(0) == '.' && isLetter(s.peek(1)) {
		s.next++
		s.countsFromZero, s.javaScript = true, s.javaScript || text == "Math"
		if s.skip("tau") {
			s.emit(numberToken, "6.283185307179586", at)
		} else if unicode.ToLower(s.peek(0)) == 'e' && !isLetter(s.peek(1)) { // never a model's parameter
			s.next++
			s.emit(numberToken, "2.718281828459045", at)
		}
		return
	}
	if text == "PI" {
		s.skip("()")
	}
	s.emit(wordToken, text, at)
}

func (s *scanner) command(at int) {
	s.next++
	name := s.takeWhile(isLetter)
	if name == "" {
		name = string(s.peek(0))
		s.next++
	}
	switch {
	case layoutCommands[name], strings.TrimSpace(name) == "":
	case fontCommands[name]:
		s.dropBraces()
	case name == "begin", name == "end":
		if s.takeWhile(func(r rune) bool { return r != '}' }) == "{cases" {
			refuse(at, "write cases as where(condition, value, otherwise)")
		}
		s.next++
	case symbolCommands[name] != "":
		s.emit(symbolToken, symbolCommands[name], at)
	case isGreekName(strings.TrimPrefix(name, "var")):
		s.emit(nameToken, strings.TrimPrefix(name, "var"), at)
	case isFunction(name):
		s.emit(functionToken, name, at)
	default:
		refuse(at, `\%s is not known here: expected a function such as \sin, a Greek letter, \frac or \sqrt`,
			strings.Trim(name, "\x00"))
	}
}

// dropBraces removes the braces of a font command, which group nothing: \mathbf{x}_1 is x_1.
func (s *scanner) dropBraces() {
	s.takeWhile(unicode.IsSpace)
	length := slices.IndexFunc(s.glyphs[s.next:], func(g glyph) bool { return g.r == '}' })
	if length > 0 && s.skip("{") {
		s.glyphs[s.next+length-1].r = wordBreak
	}
}

func (s *scanner) symbol(at int) {
	if s.spaced && s.skip("|| ") {
		s.emit(symbolToken, "or", at)
		return
	}
	for _, long := range longSymbols {
		if s.skip(long[0]) {
			s.countsFromZero = s.countsFromZero || long[0] == "**" || long[0] == "=>"
			s.emit(symbolToken, long[1], at)
			return
		}
	}
	if !strings.ContainsRune(shortSymbols, s.peek(0)) {
		refuse(at, "%q has no meaning in a formula: expected a number, a name, an operator or a bracket", s.peek(0))
	}
	s.emit(symbolToken, string(s.peek(0)), at)
	s.next++
}
