// Package tune suggests the settings that a scene leaves open: widths, steps and rates.
//
// Each kind of landscape has an adviser, which knows what works for plain gradient steps. The other methods'
// settings follow from how their rates scale. A suggestion decides a particle's path, so it is measured with
// arithmetic that is the same on every platform, and rounded to two digits.
package tune

import (
	"fmt"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/recent"
)

// Problem is what the suggestions depend on, besides the method.
type Problem struct {
	Landscape *landscape.Landscape
	Start     []float64 // nil: anywhere in the box
	Batch     int       // 0: all terms or rows
	// Raw says that features are left unscaled to show the difficulty, so no faster method is put in.
	Raw bool
}

// Suggestion is settings for one run. A zero field suggests nothing.
type Suggestion struct {
	Auto      bool      // automatic widths do better than these settings
	Method    string    // only from Default
	Widths    []float64 // the layers' σ
	Estimator string
	Steps     int // in each layer
	Rate      float64
	Schedule  string  // that goes with Rate
	Mu        float64 // of the decaying rate
	Momentum  float64
	Eps       float64 // the constant of that name in Method
	Tolerance *float64
	Batch     int
	// Adaptable says that Method also suits widths or a rate that the scene gives.
	Adaptable bool
}

// An adviser knows one kind of landscape.
type adviser interface {
	// recipe is for a method whose rate scales in this way.
	recipe(p Problem, s optim.Scaling) recipe
	// choose is the run to make when no method is named.
	choose(p Problem) Suggestion
}

// advisers keeps what has been measured, so that an edit of a run measures nothing again.
var advisers = recent.Cache[adviserKey, adviser]{Size: 4}

type adviserKey struct {
	landscape *landscape.Landscape
	start     string
}

func (p Problem) adviser() adviser {
	l := p.Landscape
	a, _ := advisers.Get(adviserKey{l, fmt.Sprint(p.Start)}, func() (adviser, error) {
		switch {
		case l.Data == nil && builtins[l.Name] != nil:
			return builtin(builtins[l.Name](l)), nil
		case isNetwork(l):
			return network{}, nil
		case isLeastSquares(l):
			return newLeastSquares(l), nil
		}
		return newProbed(p), nil
	})
	return a
}

// Default suggests a whole run, for a scene that names no method and no widths.
func Default(p Problem) Suggestion { return p.adviser().choose(p) }

// For suggests the settings of a method whose rate scales in this way.
func For(p Problem, s optim.Scaling) Suggestion { return p.adviser().recipe(p, s).suggest(s) }
