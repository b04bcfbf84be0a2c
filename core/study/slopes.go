package study

import (
	"errors"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/smoothing"
)

// SlopeJob evaluates what a field shows, with its derivatives along the field's axes, at some points.
type SlopeJob struct {
	Field     FieldJob    // its Size is ignored
	Points    [][]float64 // each with a number for every Range of the field's window
	Curvature bool        // asks for the Hessians too
}

// Slopes are a SlopeJob's answer, with one Slope for each point.
type Slopes struct {
	Job SlopeJob
	At  []Slope
}

// Slope is a function near a point.
type Slope struct {
	Value    float64
	Gradient []float64
	Hessian  []float64 // by rows; nil unless it was asked for
}

// LandscapeOnly marks the job as one that outlives a change of the runs.
func (SlopeJob) LandscapeOnly() {}

// Do evaluates by quadrature, which is more exact than the field's grid.
func (j SlopeJob) Do(plan *scene.Plan) (any, error) {
	const budget = 2e9
	section, units := j.section(plan.Landscape())
	exact, err := smoothing.NewExact(section, smoothing.KernelNamed(j.Field.Kernel), j.Field.Sigma)
	if err != nil {
		return nil, err
	}
	n, dim := len(j.Points), section.Dim
	if float64(n*exact.Nodes())*optim.PointWork(section, 0) > budget {
		return nil, errors.New("the smoothed gradient is too costly here")
	}
	x := make([]float64, dim*n)
	for i, point := range j.Points {
		for a, unit := range units {
			x[a*n+i] = point[a] / unit
		}
	}
	values, gradients, err := exact.Gradients(x)
	var hessians []float64
	if err == nil && j.Curvature {
		hessians, err = exact.Hessians(x)
	}
	if err != nil {
		return nil, err
	}
	slopes := &Slopes{Job: j, At: make([]Slope, n)}
	for i := range slopes.At {
		s := &slopes.At[i]
		s.Value = values[i]
		for a, unit := range units {
			s.Gradient = append(s.Gradient, gradients[a*n+i]/unit)
		}
		for entry := range len(hessians) / n {
			s.Hessian = append(s.Hessian, hessians[entry*n+i]/(units[entry/dim]*units[entry%dim]))
		}
	}
	return slopes, nil
}

// section is the field's plane, in units that make its kernel equally wide along both axes.
func (j SlopeJob) section(l *landscape.Landscape) (section *landscape.Landscape, units []float64) {
	field := j.Field
	section, _, _ = smoothing.FieldSpec{Landscape: l, Slice: field.Slice, Through: field.Through}.Section()
	section.Box = slices.Clone(field.Window) // where the quadrature is made accurate
	stretched := map[formula.Expr]formula.Expr{}
	for axis, r := range field.Window {
		unit := 1.0
		if field.Stretch != nil {
			unit = field.Stretch[field.Slice[axis]]
		}
		units = append(units, unit)
		section.Box[axis] = landscape.Range{Lo: r.Lo / unit, Hi: r.Hi / unit}
		stretched[formula.Var(axis)] = formula.Mul(formula.Const(unit), formula.Var(axis))
	}
	section.F = formula.Substitute([]formula.Expr{section.F}, stretched)[0]
	return section, units
}
