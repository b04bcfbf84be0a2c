package scene

import (
	"regexp"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
)

var (
	// grouped matches digits that may be one number with commas between its thousands.
	grouped = regexp.MustCompile(`[\d.]+(,\d{3}\b)+\.?`)
	// leadingGroup is how such a number starts.
	leadingGroup = regexp.MustCompile(`^[1-9]\d{0,2},`)
)

// Typed turns what was typed into a form into the value of key, by dropping the commas that can only
// stand between thousands. In links and files a comma always separates the items of a list.
func Typed(key, text string) string {
	setting, _, err := lookup(key)
	if err != nil || !setting.kind.whole && (!setting.kind.isList || setting.kind.control == "number") {
		return text
	}
	return grouped.ReplaceAllStringFunc(text, func(digits string) string {
		if !leadingGroup.MatchString(digits) || strings.HasSuffix(digits, ".") || !setting.kind.groups(digits) {
			return digits
		}
		return strings.ReplaceAll(digits, ",", "")
	})
}

// groups reports whether the commas in digits have no other likely reading.
func (k kind) groups(digits string) bool {
	switch {
	case !k.whole: // 1,050 may have a decimal comma
		return strings.Contains(digits, ",000")
	case !k.isList:
		return true
	}
	// No list is written with a leading zero, and 1,500 is not one step followed by 500.
	return strings.Contains(digits, ",0") || len(digits) == len("1,500")
}

// reading says how a list of layers that the user gave was read, since "0,5" and "12,500" look like one number.
func (p *Plan) reading(s Setting) string {
	const mostShown = 4
	v := p.perRun[p.View.Run][s.Key]
	if !s.kind.perLayer || v.key == "" || v.guessed || len(v.numbers) < 2 {
		return ""
	}
	var items []string
	for _, x := range v.numbers[:min(len(v.numbers), mostShown)] {
		items = append(items, Format(landscape.Significant(x, 6)))
	}
	if len(v.numbers) > mostShown {
		items = append(items, "more")
	}
	return numeric.Plural(len(v.numbers), "layer") + ": " + strings.Join(items, ", then ")
}
