package formula

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

var keywords = wordSet("if else for in and or return const let var")

// canonicalName makes w_1 and w1 one name.
func canonicalName(name string) string {
	for digit := '0'; digit <= '9'; digit++ {
		name = strings.ReplaceAll(name, "_"+string(digit), string(digit))
	}
	return name
}

// A splitter reads words such as xy, 2pix and xsinx as products, and leaves real names whole.
type splitter struct {
	declared map[string]bool
	inputs   []string
	out      []token
}

// splitWords replaces each wordToken with the names, functions and subscripts that it is made of.
func splitWords(tokens []token, arguments []string, o Options) []token {
	s := splitter{declared: map[string]bool{}, inputs: slices.Sorted(maps.Keys(o.Inputs))}
	for _, name := range slices.Concat(arguments, s.inputs) {
		s.declared[canonicalName(name)] = true
	}
	for i, t := range tokens {
		isLoopVariable := i > 0 && tokens[i-1].isWord("for")
		if t.kind == wordToken && (isLoopVariable || isDefinition(tokens[i:])) {
			s.declared[canonicalName(t.text)] = true
		}
	}
	for i, t := range tokens {
		if t.kind != wordToken {
			s.out = append(s.out, t)
			continue
		}
		if !s.declared[canonicalName(t.text)] && s.input(t.text) < 0 && (!o.Lenient || isNeverProduct(t, tokens[i+1])) {
			refuseUnclearWord(tokens[max(i-1, 0)], t, tokens[i+1:])
		}
		s.word(t, tokens[i+1])
	}
	return s.out
}

// updates are the assignments that apply an operator, which is their text before the =.
var updates = []string{"+=", "-=", "*=", "/=", "^=", "//=", "%="}

// isDefinition reports whether the tokens start with "a =", "a +=" or "a, b =".
func isDefinition(ts []token) bool {
	if ts[0].isName() && ts[1].is(updates...) {
		return true
	}
	for ts[0].isName() && ts[1].is(",") {
		ts = ts[2:]
	}
	return ts[0].isName() && ts[1].is("=")
}

// input finds the input that a word names, in any case, or gives -1.
func (s *splitter) input(word string) int {
	return slices.IndexFunc(s.inputs, func(name string) bool { return len(name) > 1 && strings.EqualFold(name, word) })
}

func (s *splitter) word(t, next token) {
	text := canonicalName(t.text)
	lower := strings.ToLower(text)
	called := next.is("(", "[") && !next.spaced
	first := len(s.out)
	input := s.input(text)
	switch {
	case s.declared[text] && (!called || !isFunction(lower)):
		s.emit(nameToken, text, t.at)
	case keywords[text]:
		s.emit(symbolToken, text, t.at)
	case input >= 0 && !called:
		s.emit(nameToken, canonicalName(s.inputs[input]), t.at)
	case isFunction(lower):
		s.emit(functionToken, lower, t.at)
	case lower == "nan", lower == "inf", lower == "infinity":
		refuse(t.at, "expected a finite number, not %s", text)
	case text == "xi", text == "xj":
		s.emit(nameToken, "x", t.at)
		s.emit(symbolToken, "_", t.at)
		s.emit(nameToken, text[1:], t.at+1)
	default:
		s.compound(t.text, t.at, next)
	}
	s.out[first].spaced, s.out[first].newline = t.spaced, t.newline
}

func (s *splitter) emit(kind tokenKind, text string, at int) {
	s.out = append(s.out, token{kind: kind, text: text, at: at})
}

func leading(text string, belongs func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(text, belongs)
	return text[:len(text)-len(rest)], rest
}

// compound reads runs of letters, each with its subscript: x1x2, x_ix_j, sin2x.
func (s *splitter) compound(text string, start int, next token) {
	for rest := text; rest != ""; {
		at := start + utf8.RuneCountInString(text[:len(text)-len(rest)])
		var letters, digits string
		letters, rest = leading(rest, isLetter)
		marked := strings.HasPrefix(rest, "_")
		digits, rest = leading(strings.TrimPrefix(rest, "_"), isDigit)
		switch {
		case letters == "":
			refuse(at, "expected a name before this subscript")
		case marked && digits == "":
			index, size := utf8.DecodeRuneInString(rest)
			if size < len(rest) && (letters != "x" || !strings.ContainsRune("ijk", index)) {
				s.emit(nameToken, letters+"_"+rest, at) // a name such as x_max
				return
			}
			s.letters(letters, at, token{kind: numberToken})
			s.emit(symbolToken, "_", at)
			s.emit(nameToken, string(index), at+utf8.RuneCountInString(letters)+1)
			rest = rest[size:]
		case digits != "" && rest == "" && len(letters) > 3 && next.is("(") && !next.spaced && !isGreekName(letters):
			refuseCall(at, letters+digits)
		case digits != "":
			s.letters(letters, at, token{kind: numberToken})
			s.digits(digits, at+utf8.RuneCountInString(letters), marked, rest == "")
		default:
			s.letters(letters, at, next)
		}
	}
}

// digits reads the number that follows letters: a subscript, a base, or the 2 of sin2x.
func (s *splitter) digits(digits string, at int, marked, endsWord bool) {
	last := s.out[len(s.out)-1]
	isLog := last.text == "log"
	switch {
	case last.kind != functionToken, marked, isLog && endsWord:
		s.out = append(s.out, token{kind: symbolToken, text: "_", at: at, fused: !marked})
	case isLog, endsWord:
		refuse(at, "%s%s could hold a factor, a power or a base: use brackets, ^ or _", last.text, digits)
	}
	s.emit(numberToken, digits, at)
}

// letters splits a run into known pieces and at most two other letters. Otherwise it is one name.
func (s *splitter) letters(run string, at int, next token) {
	var pieces []token
	others, endsInOther := 0, false
	for rest, offset := run, at; rest != ""; {
		kind, text, size := s.knownPrefix(rest)
		endsInOther = kind == wordToken && (rest != "e" || !next.is("^"))
		if endsInOther {
			others++
		}
		pieces = append(pieces, token{kind: max(kind, nameToken), text: text, at: offset})
		offset += utf8.RuneCountInString(rest[:size])
		rest = rest[size:]
	}
	called := next.is("(") && !next.spaced
	lacksArgument := pieces[len(pieces)-1].kind == functionToken && !next.startsOperand() && !next.is("^", "_")
	// In a model Km is one name, as no fit could tell two factors apart.
	isProduct := others <= 2 && (others < len(pieces) || len(run) == 2 && s.inputs == nil) && !lacksArgument
	switch {
	case len(pieces) == 1, isProduct && (!called || !endsInOther):
		s.out = append(s.out, pieces...)
	case called:
		refuseCall(at, run)
	default:
		s.emit(nameToken, run, at)
	}
}

// knownPrefix finds the longest known name or function that starts the run.
// Failing that, it gives the first letter as a wordToken.
func (s *splitter) knownPrefix(run string) (kind tokenKind, text string, size int) {
	const longestName = 40
	for size = min(len(run), longestName); size > 0; size-- {
		text = run[:size]
		switch lower := strings.ToLower(text); {
		case s.declared[text], isGreekName(text) && (size > 3 || size == len(run)) && text != "xi":
			return nameToken, text, size
		case lower == "pi", lower == "x", lower == "y", lower == "z":
			return nameToken, lower, size
		case isFunction(lower):
			return functionToken, lower, size
		}
	}
	_, size = utf8.DecodeRuneInString(run)
	return wordToken, run[:size], size
}
