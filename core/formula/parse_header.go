package formula

import (
	"slices"
	"strings"
)

// cutGoal removes a leading "minimise" or min_x, which says only what is done anyway.
func cutGoal(ts []token) []token {
	word := strings.ToLower(ts[0].text)
	switch {
	case word == "min" || word == "max":
		hasComma := slices.ContainsFunc(ts, func(t token) bool { return t.is(",") })
		if ts[1].is("(", "[", "{") && (hasComma || !ts[1].spaced) {
			return ts // the function
		}
	case !slices.Contains([]string{"minimize", "minimise", "maximize", "maximise"}, word):
		return ts
	}
	if strings.HasPrefix(word, "max") {
		refuse(ts[0].at, "expected a function to minimise; to maximise one, put a minus before it")
	}
	if ts[1].is("_") && ts[2].is("{") {
		if _, rest := cutAt(ts, "}"); rest != nil {
			return rest
		}
	}
	if ts[1].is("_") && ts[2].isName() {
		return ts[3:]
	}
	return ts[1:]
}

// cutHeader removes the part that names the function and its arguments, in any of the forms
//
//	f(x, y) =     def f(x, y):     lambda x, y:     function f(x, y) {
//	(x, y) =>     @(x, y)          f[x_, y_] :=
//
// and returns the arguments' names. An argument with a default value becomes a definition.
func cutHeader(tokens []token, style *dialect) (rest []token, arguments []string) {
	for start, t := range tokens {
		if start > 0 && !t.newline && !tokens[start-1].is(";") {
			continue
		}
		list, body, isCode := matchHeader(tokens[start:])
		if body == nil {
			continue
		}
		style.countsFromZero = style.countsFromZero || isCode
		arguments, defaults := readArguments(list)
		return slices.Concat(tokens[:start], defaults, body), arguments
	}
	return tokens, nil
}

func (t token) isName() bool { return t.kind == wordToken || t.kind == nameToken }

// matchHeader returns the argument list and what follows it, or a nil body if there is no header.
func matchHeader(ts []token) (list, body []token, isCode bool) {
	if ts[0].isWord("const", "let", "var") {
		ts = ts[1:]
	}
	if ts[0].isName() && ts[1].is("=") {
		ts = ts[2:]
	}
	if ts[0].isWord("lambda") {
		if list, body = cutAt(ts[1:], ":"); len(list) > 0 && list[0].isName() {
			return list, body, true
		}
	}
	if ts[0].isName() && ts[1].is("=>") {
		return ts[:1], unbraced(ts[2:]), false
	}
	isCode, isHandle := ts[0].isWord("def", "function"), ts[0].is("@")
	if isCode || isHandle {
		ts = ts[1:]
	}
	if ts[0].isName() {
		if ts = ts[1:]; ts[0].is("_") && ts[1].is("{") {
			_, ts = cutAt(ts, "}")
		}
	}
	if ts == nil || !ts[0].is("(", "[") {
		return nil, nil, false
	}
	list, body = cutAt(ts[1:], closers[ts[0].text])
	if n := len(list); n > 2 && list[0].is("{", "[") && list[n-1].is(closers[list[0].text]) { // f({\bf x}) or ([x, y])
		list = list[1 : n-1]
	}
	switch {
	case body == nil, isHandle:
	case isCode && body[0].is("{"):
		body = unbraced(body)
	case isCode:
		_, body = cutAt(body, ":")
	case !isArgumentList(list):
		body = nil
	case body[0].is("=>"):
		body = unbraced(body[1:])
	case body[0].is("="):
		body = body[1:]
	default:
		body = nil
	}
	return list, body, isCode
}

// isArgumentList tells f(x, y) = from an equation such as (x + 1) = 2.
func isArgumentList(list []token) bool {
	return len(list) > 0 && list[0].isName() &&
		!slices.ContainsFunc(list, func(t token) bool { return t.is("+", "-", "*", "/", "^") })
}

// cutAt splits the tokens around the first of a symbol. Without one, after is nil.
func cutAt(ts []token, symbol string) (before, after []token) {
	i := slices.IndexFunc(ts, func(t token) bool { return t.is(symbol) })
	if i < 0 {
		return nil, nil
	}
	return ts[:i], ts[i+1:]
}

// unbraced removes the braces around the body of a JavaScript function.
func unbraced(body []token) []token {
	last := len(body) - 2
	for last > 0 && body[last].is(";") {
		last--
	}
	if last < 1 || !body[0].is("{") || !body[last].is("}") {
		return body
	}
	return slices.Concat(body[1:last], body[last+1:])
}

// readArguments stops at a semicolon, as the letters after it in f(x; a) are parameters.
func readArguments(list []token) (names []string, defaults []token) {
	if before, after := cutAt(list, ";"); after != nil {
		list = before
	}
	for len(list) > 0 {
		argument, rest := cutAt(list, ",")
		if rest == nil {
			argument = list
		}
		at := list[0].at
		list = rest
		if len(names) > 0 && len(argument) > 0 && argument[0].is("...") { // f(x1, ..., xn) is f(x)
			return []string{strings.TrimRightFunc(names[0], isDigit)}, nil
		}
		if len(argument) == 0 || !argument[0].isName() {
			refuse(at, "expected the name of an argument")
		}
		if _, value := cutAt(argument, "="); value != nil {
			defaults = append(append(defaults, argument[0], token{kind: symbolToken, text: "=", at: at}), value...)
			defaults = append(defaults, token{kind: symbolToken, text: ";", at: at})
			continue
		}
		name := canonicalName(argument[0].text)
		if i := slices.IndexFunc(argument, func(t token) bool { return t.kind == numberToken }); i > 0 {
			name += argument[i].text
		}
		if slices.Contains(names, name) {
			refuse(at, "the argument %s is named twice", name)
		}
		names = append(names, name)
	}
	return names, defaults
}
