// Package landscape makes the functions that a swarm descends: built-in formulas, typed ones,
// and least squares on data. Each becomes one expression, with a box.
package landscape

import (
	"fmt"

	"mlsgd/core/formula"
)

// Param is a slider. Its value is baked into the expression as a constant.
type Param struct {
	Name, Label     string
	Value, Min, Max float64
	Log             bool
}

// Landscape is a function to minimise. It is immutable.
type Landscape struct {
	Name   string // the built-in's name; empty for a typed formula or the user's data
	Title  string
	Source string // the text of the formula or model
	Dim    int
	AnyDim bool     // it takes Options.Dim
	Axes   []string // a name for each coordinate
	Box    Box
	// UsualBox is the landscape's own, whatever Box the user has asked for.
	UsualBox Box
	Params   []Param
	Notes    []string // what the user should know, such as skipped rows

	// F is the whole function. Where it reads a formula.Column it is averaged over Data's rows;
	// linear least squares is a quadratic that reads none.
	F     formula.Expr
	Terms []formula.Expr // sum to F; nil with Data
	Data  *Data

	Minima  [][]float64 // the global minimisers; nil if unknown
	Minimum float64     // F at Minima
	Radius  float64     // a particle has arrived within this distance of a minimiser
}

// Options vary a landscape. The zero value gives the default.
type Options struct {
	Dim           int                // 0: the landscape's own
	Box           Box                // nil: the landscape's own; a single Range serves every coordinate
	Params        map[string]float64 // sliders by name; names the landscape lacks are refused
	Shift, Rotate uint32             // seeds of a translation and a rotation of a built-in; 0: none
	Lenient       bool               // see formula.Options
	Data          DataOptions        // for the built-in data sets; its Box is ignored
}

// Error is input that cannot make a landscape.
type Error struct {
	Key string // the setting at fault: landscape, formula, dim, box, params, shift, rotate, data, target or model
	Err error  // for formula and model, often a *formula.Error with the position
}

func refuse(key, format string, args ...any) error { return &Error{key, fmt.Errorf(format, args...)} }

func (e *Error) Error() string { return e.Key + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
