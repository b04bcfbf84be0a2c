package landscape

import (
	"errors"

	"mlsgd/core/dataset"
)

// Names lists the built-in landscapes in menu order.
func Names() []string { return nil }

// Title returns the display name of a built-in without building it.
func Title(name string) string { return name }

// Builtin returns the named landscape.
func Builtin(name string, o Options) (*Landscape, error) { return nil, errors.ErrUnsupported }

// FromFormula returns the landscape of a typed formula.
func FromFormula(text string, o Options) (*Landscape, error) { return nil, errors.ErrUnsupported }

// FromData returns the least-squares landscape of a table.
func FromData(t *dataset.Table, o DataOptions) (*Landscape, error) { return nil, errors.ErrUnsupported }

// Coefficients converts a point of the landscape to the data's own units.
func (d *Data) Coefficients(theta []float64) []Coefficient { return nil }
