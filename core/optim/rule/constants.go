package rule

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

func newConstant(name string, defaults, values map[string]float64) Constant {
	c := Constant{Name: name, Value: 1}
	for _, stronger := range []map[string]float64{usualDefaults, defaults, values} {
		c.Default = c.Value
		if v, given := stronger[name]; given {
			c.Value = v
		}
	}
	return c
}
