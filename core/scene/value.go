package scene

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/numeric"
)

// value is a setting's text, checked, with the numbers that it holds.
type value struct {
	text    string
	numbers []float64
	key     string // as the scene spells it; empty for a default or a suggestion
	guessed bool   // suggested by the landscape
}

// values are settings by name. One that is absent reads as zero.
type values map[string]value

func (v values) given(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return v[name].key != "" })
}

func (v values) number(name string) float64 {
	if numbers := v[name].numbers; len(numbers) > 0 {
		return numbers[0]
	}
	return 0
}

func (v values) whole(name string) int { return int(v.number(name)) }
func (v values) on(name string) bool   { return v[name].text == "true" }

func (v values) is(name string, texts ...string) bool { return slices.Contains(texts, v[name].text) }

// blame returns the key to name in a message about a setting.
func (v values) blame(name string) string {
	if key := v[name].key; key != "" {
		return key
	}
	return name
}

// kind is a type of value: how it is read, and how it is described to a user.
type kind struct {
	control  string // the Kind of its Control
	takes    string // completes "rate takes ..."
	choices  []Choice
	longest  int // in bytes
	whole    bool
	isList   bool // of numbers between commas
	perLayer bool // a list with a number for each layer
	// literal kinds are prose or data, kept exactly as given.
	literal bool
	parse   func(text string) (value, bool)
}

// parseNumber reads one finite number, also with the minus sign of print.
func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), 64)
	return x, err == nil && math.Abs(x) <= maxMagnitude
}

// ParseList reads numbers between commas or semicolons, with or without
// brackets around them.
func ParseList(text string) ([]float64, bool) {
	var numbers []float64
	for item := range strings.SplitSeq(strings.ReplaceAll(text, ";", ","), ",") {
		x, ok := parseNumber(strings.Trim(item, " ()[]"))
		if !ok {
			return nil, false
		}
		numbers = append(numbers, x)
	}
	return numbers, true
}

// Format writes numbers as the value of a setting, losing nothing.
func Format(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		format := byte('f')
		if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
			format = 'e'
		}
		texts[i] = strconv.FormatFloat(x, format, -1, 64)
	}
	return strings.Join(texts, ",")
}

// rounded keeps three significant digits, which reads well and hides the last
// bits in which platforms' math.Pow differ.
func rounded(x float64) float64 {
	if short, ok := parseNumber(strconv.FormatFloat(x, 'e', 2, 64)); ok {
		return short
	}
	return x
}

// Count writes a whole number with commas between thousands.
func Count(n int) string { return numeric.Thousands(strconv.Itoa(n)) }

func every(numbers []float64, ok func(float64) bool) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !ok(x) })
}

func positive(x float64) bool    { return x > 0 }
func nonNegative(x float64) bool { return x >= 0 }

func wholeBetween(lo, hi int) func(float64) bool {
	return func(x float64) bool { return x == math.Trunc(x) && x >= float64(lo) && x <= float64(hi) }
}

// list is the kind of comma-separated numbers that together pass ok.
func list(takes string, ok func([]float64) bool) kind {
	return kind{control: "text", takes: takes, longest: maxList, isList: true, parse: func(text string) (value, bool) {
		numbers, read := ParseList(text)
		return value{text: text, numbers: numbers}, read && ok(numbers)
	}}
}

func number(takes string, ok func(float64) bool) kind {
	k := list(takes, func(numbers []float64) bool { return len(numbers) == 1 && ok(numbers[0]) })
	k.control, k.isList = "number", false
	return k
}

func integer(lo, hi int) kind {
	k := number(fmt.Sprintf("a whole number from %s to %s", Count(lo), Count(hi)), wholeBetween(lo, hi))
	k.whole = true
	if hi >= 1000 {
		k.takes += ", written without commas"
	}
	return k
}

// orWord lets a kind also take one word, which holds no numbers.
func orWord(word string, k kind) kind {
	parse := k.parse
	k.control, k.takes = "text", word+", or "+k.takes
	k.parse = func(text string) (value, bool) {
		if strings.EqualFold(text, word) {
			return value{text: word}, true
		}
		return parse(text)
	}
	return k
}

func choice(choices ...Choice) kind {
	names := choiceValues(choices)
	takes := "one of " + strings.Join(names, ", ")
	return kind{control: "choice", takes: takes, choices: choices, longest: maxLabel,
		parse: func(text string) (value, bool) {
			text = strings.ToLower(text)
			return value{text: text}, slices.Contains(names, text)
		}}
}

func choiceValues(choices []Choice) []string {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.Value
	}
	return names
}

func onOff() kind {
	return kind{control: "switch", takes: "true or false", longest: maxLabel, parse: func(text string) (value, bool) {
		switch strings.ToLower(text) {
		case "true", "on", "yes", "1":
			return value{text: "true"}, true
		case "false", "off", "no", "0":
			return value{text: "false"}, true
		}
		return value{}, false
	}}
}

// anyText is the kind that another package reads, or nothing does.
func anyText(control, takes string, longest int) kind {
	return kind{control: control, takes: takes, longest: longest, literal: control != "formula",
		parse: func(text string) (value, bool) { return value{text: text}, true }}
}
