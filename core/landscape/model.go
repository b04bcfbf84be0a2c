package landscape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/formula"
)

// MaxParameters is the most that a model may have.
const MaxParameters = 100

// fitModel makes the landscape over a typed model's free letters, in the data's own units.
func (l *Landscape) fitModel(o DataOptions) (*Landscape, error) {
	d := l.Data
	letter := func(string) formula.Expr {
		l.Dim++
		return formula.Var(l.Dim - 1)
	}
	parsed, err := formula.Parse(o.Model, formula.Options{Inputs: d.inputs(), Letter: letter, Lenient: o.Lenient})
	if err != nil {
		return nil, &Error{"model", err}
	}
	nodes := formula.Order(parsed.F)
	unused := func(j int) bool { return !slices.Contains(nodes, formula.Column(j)) }
	offered := d.featureList()
	d.Features = slices.DeleteFunc(d.Features, unused)
	switch target := d.Table.Names[d.Target]; {
	case !unused(d.Target):
		return nil, refuse("model", "%q is the column to predict, so the model cannot use it", target)
	case len(d.Features) == 0:
		return nil, refuse("model", "expected a formula in the data's columns: %s", offered)
	case l.Dim == 0 || l.Dim > MaxParameters:
		return nil, refuse("model", "expected from 1 to %d letters to fit, as in a*x + b", MaxParameters)
	case l.Dim > d.Count && d.Ridge == 0:
		return nil, refuse("model", "%d parameters need at least as many rows, and there are %d", l.Dim, d.Count)
	case len(d.Table.Columns) > 2 && slices.Contains(parsed.Letters, "x"):
		return nil, refuse("model", "x could be any of several columns: %s", offered)
	}
	l.noteLookalikes(parsed.Letters, unused)
	inRow := map[formula.Expr]formula.Expr{}
	for k, j := range d.Features {
		inRow[formula.Column(j)] = formula.Column(k)
	}
	prediction := formula.Substitute([]formula.Expr{parsed.F}, inRow)[0]
	d.names, l.Axes = parsed.Letters, parsed.Letters
	l.Title, l.Source = typeset(o.Model), o.Model
	l.predict(prediction, weightsOf(prediction, l.Dim))
	l.Box, d.Hints = modelBox(parsed.F, l.Dim, d)
	if err := l.useBox(o.Box); err != nil {
		return nil, err
	}
	l.Radius = l.Box.radius()
	return l, nil
}

// weightsOf lists a model's parameters, but for an intercept: one that is only added on.
func weightsOf(prediction formula.Expr, dim int) (weights []int) {
	for i, slope := range formula.Gradient(prediction, dim) {
		if _, constant := slope.Constant(); !constant {
			weights = append(weights, i)
		}
	}
	return weights
}

// inputs names each column by its header, the features also as x1..xn, and a lone feature as x.
func (d *Data) inputs() map[string]formula.Expr {
	inputs := map[string]formula.Expr{}
	for k, j := range d.Features {
		inputs["x"+strconv.Itoa(k+1)] = formula.Column(j)
	}
	if len(d.Features) == 1 {
		inputs["x"] = formula.Column(d.Features[0])
	}
	for j, name := range d.Table.Names {
		if short := withoutUnit(name); !slices.ContainsFunc(d.Table.Names, func(other string) bool {
			return other != name && withoutUnit(other) == short
		}) {
			inputs[short] = formula.Column(j)
		}
	}
	for j, name := range d.Table.Names {
		inputs[name] = formula.Column(j)
	}
	return inputs
}

// withoutUnit turns "Time (s)" into "Time".
func withoutUnit(name string) string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		return strings.TrimSpace(name[:i])
	}
	return name
}

// noteLookalikes points out a parameter that may be a slip for an unused column.
func (l *Landscape) noteLookalikes(parameters []string, unused func(column int) bool) {
	for j, name := range l.Data.Table.Names {
		for _, parameter := range parameters {
			a, b := strings.ToLower(parameter), strings.ToLower(withoutUnit(name))
			alike := min(len(a), len(b)) > 2 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
			if alike && j != l.Data.Target && unused(j) {
				note := fmt.Sprintf("%s is fitted as a parameter; for the column, write %q.", parameter, name)
				l.Notes = append(l.Notes, note)
			}
		}
	}
}

func (d *Data) featureList() string {
	if len(d.Features) == 1 {
		return strconv.Quote(d.Table.Names[d.Features[0]]) + " or x"
	}
	names := make([]string, len(d.Features))
	for k, j := range d.Features {
		names[k] = strconv.Quote(d.Table.Names[j]) + " or x" + strconv.Itoa(k+1)
	}
	return strings.Join(names, ", ")
}
