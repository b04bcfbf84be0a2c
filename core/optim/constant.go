package optim

// Constant is a letter of a rule or a method, which the key constants can set.
type Constant struct {
	Name           string
	Value, Default float64
	Temperature    bool   // it is in the units of f, so no default suits every landscape
	Optional       bool   // at 0 it leaves a simpler method, as a momentum does
	Meaning        string // completes "b1 is ..."; empty in a typed rule
}

// IsShare reports whether the constant is the share of a running mean that a step keeps.
func (c Constant) IsShare() bool { return c.Default >= 0.9 && c.Default < 1 }

// IsScale reports whether the constant is a size that has to suit the landscape, such as a temperature. The share of a
// running mean and a guard against dividing by 0 are not.
func (c Constant) IsScale() bool { return c.Default >= 1e-3 && c.Value > 0 && !c.IsShare() }

// Range is a handy one for the constant's slider. It depends on Value only where that lies outside it,
// so that it keeps still while the slider is dragged.
func (c Constant) Range() (lo, hi float64, logarithmic bool) {
	switch {
	case c.IsShare():
		hi = max(c.Default, 0.99)
	case c.Default > 0 && c.Default < 1e-3 && c.Value > 0:
		lo, hi, logarithmic = 1e-12, 1, true
	case c.Default < 1:
		hi = 1
	default:
		hi = 5 * c.Default
	}
	return min(lo, c.Value), max(hi, c.Value), logarithmic
}

// set takes the constant's value from the options, or else its default. It must not be negative.
func (c *Constant) set(o Options) error {
	value, given := o.Constants[c.Name]
	switch {
	case !given:
		value = c.Default
	case !(value >= 0):
		return Refuse("constants", "%s is %s, so it takes a number of 0 or more", c.Name, c.Meaning)
	}
	c.Value = value
	return nil
}
