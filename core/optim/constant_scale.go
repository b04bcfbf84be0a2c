package optim

// IsScale reports whether the constant is a size that has to suit the landscape, such as a temperature. The share of a
// running mean and a guard against dividing by 0 are not.
func (c Constant) IsScale() bool { return c.Default >= 1e-3 && c.Value > 0 && !c.isShare() }
