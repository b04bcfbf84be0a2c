package rule

import (
	"cmp"
	"math"
	"slices"
)

// Constant is a name that a rule reads and never assigns.
type Constant struct {
	Name           string
	Value, Default float64
}

// usualDefaults hold for the constants of any rule, under the names that papers and libraries give them.
// Every other constant is 1 until it is set.
var usualDefaults = map[string]float64{
	"mu": 0.9, "momentum": 0.9, "beta": 0.9, "b1": 0.9, "beta1": 0.9, "b2": 0.999, "beta2": 0.999,
	"eps": 1e-8, "epsilon": 1e-8, "wd": 0.01, "rho": 0.05, "d0": 1e-6,
}

// Typed is the entry for a rule that a user wrote. If its text is a built-in's, it is that one.
func Typed(text string) Entry {
	if i := slices.IndexFunc(Table, func(e Entry) bool { return e.Text == text }); i >= 0 {
		return Table[i]
	}
	return Entry{Title: "Your rule", Text: text, Scaling: Unknown}
}

// New parses the entry's text, with values for some of its constants.
// Its errors are of type *formula.Error.
func (e Entry) New(constants map[string]float64) (*Rule, error) {
	return parse(e, func(name string) Constant {
		c := Constant{Name: name, Value: 1}
		for _, values := range []map[string]float64{usualDefaults, e.Defaults, constants} {
			c.Default = c.Value
			if v, given := values[name]; given {
				c.Value = v
			}
		}
		return c
	})
}

// Meaning says what a name stands for. Of a typed rule only the inputs are known.
func (r *Rule) Meaning(name string) string {
	if r.Name == "" {
		return inputMeanings[name]
	}
	return cmp.Or(r.Meanings[name], inputMeanings[name], usualMeanings[name])
}

// IsShare reports whether the constant is a rate of forgetting, which makes sense from 0 to below 1.
func (c Constant) IsShare() bool { return c.Default >= 0.9 && c.Default < 1 }

// Range is a handy one for the constant's slider. It depends on Value only where that lies outside it,
// so that it keeps still while the slider is dragged.
func (c Constant) Range() (lo, hi float64, logarithmic bool) {
	switch {
	case c.IsShare():
		hi = math.Max(c.Default, 0.99)
	case c.Default > 0 && c.Default < 1e-3 && c.Value > 0:
		lo, hi, logarithmic = 1e-12, 1, true
	case c.Default < 1:
		hi = 1
	default:
		hi = 5
	}
	return min(lo, c.Value), max(hi, c.Value), logarithmic
}
