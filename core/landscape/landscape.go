// Package landscape makes the functions that a swarm descends: built-in formulas, typed ones,
// and least squares on data. Each becomes one expression, with a box and settings that work on it.
package landscape

import (
	"mlsgd/core/dataset"
	"mlsgd/core/formula"
)

// Range is an interval of one coordinate.
type Range struct{ Lo, Hi float64 }

// Box holds one Range for each coordinate. It is where particles start and what is drawn.
type Box []Range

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
	Params []Param
	Notes  []string // what the user should know, such as skipped rows

	// F is the whole function. Where it reads a formula.Column it is averaged over Data's rows;
	// linear least squares is a quadratic that reads none.
	F     formula.Expr
	Terms []formula.Expr // sum to F; nil with Data
	Data  *Data

	Minima  [][]float64 // the global minimisers; nil if unknown
	Minimum float64     // F at Minima
	Radius  float64     // a particle has arrived within this distance of a minimiser

	// Tuned is false where Suggest can only guess, as for a typed formula or a model,
	// so that automatic widths are the better default.
	Tuned bool

	advise func(method string, batch int) map[string]string
}

// Data is what a least-squares landscape knows of its table.
type Data struct {
	Loss         formula.Expr // of one row: half the squared residual
	Rows         []float64    // row-major, what Loss's formula.Column reads: the features, then the target
	Width, Count int

	Table    *dataset.Table
	Features []int // the columns of Table that predict; the first is the one to plot
	Target   int   // the column of Table that is predicted
	Linear   bool  // linear least squares, not a typed model

	// Curve is the prediction in the data's units. Var(i) is parameter i for i < Dim,
	// and Var(Dim+k) is the value of the column Features[k].
	Curve formula.Expr

	names        []string
	centre, unit []float64 // of each feature; nil for a model
}

// Coefficient is one fitted number in the data's own units.
type Coefficient struct {
	Name  string // "intercept", a column's name, or a model's letter
	Value float64
}

// Options vary a landscape. The zero value gives the default.
type Options struct {
	Dim           int                // 0: the landscape's own
	Box           Box                // nil: the landscape's own; a single Range serves every coordinate
	Params        map[string]float64 // sliders by name; names the landscape lacks are refused
	Shift, Rotate uint32             // seeds of a translation and a rotation of a built-in; 0: none
	Data          DataOptions        // for the built-in data sets; its Box is ignored
}

// DataOptions say what to fit to a table.
type DataOptions struct {
	Target string // a column's name; default: the last
	Model  string // a formula in the columns and free parameters; default: linear
	Raw    bool   // leave the features of a linear fit unstandardised
	Box    Box    // as in Options
}

// Error is input that cannot make a landscape.
type Error struct {
	Key string // the setting at fault: landscape, formula, dim, box, params, shift, rotate, data, target or model
	Err error  // for formula and model, often a *formula.Error with the position
}

func (e *Error) Error() string { return e.Key + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Suggest returns scene keys (sigma, steps, rate, ...) that work here for a method and a batch
// size (0: all terms or rows). With no method, it may choose one. It never suggests a batch.
func (l *Landscape) Suggest(method string, batch int) map[string]string {
	return l.advise(method, batch)
}
