package landscape

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"mlsgd/core/formula"
)

// FromFormula returns the landscape of a typed formula. Each free letter is a slider, at 1 unless set.
func FromFormula(text string, o Options) (*Landscape, error) {
	l, err := parse(text, o.Dim, nil, o)
	if err != nil {
		return nil, err
	}
	l.Title, l.Box = typeset(text), padded(around(5), l.Dim)
	if err := l.useBox(o.Box); err != nil {
		return nil, err
	}
	l.Radius = l.Box.radius()
	return l, nil
}

// typeset raises powers of one digit and sets minus and times signs, for a title.
func typeset(text string) string {
	parts := strings.Split(strings.NewReplacer("**", "^", "*", "·", "-", "−").Replace(text), "^")
	for i, part := range parts[1:] {
		rest := strings.TrimLeft(part, "0123456789.e")
		isTower := rest == "" && i+2 < len(parts) // 2^3^x is not 2³ to the x
		if len(part) == len(rest)+1 && unicode.IsDigit(rune(part[0])) && !isTower {
			parts[i+1] = string([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[part[0]-'0']) + rest
		} else {
			parts[i+1] = "^" + part
		}
	}
	return strings.Join(parts, "")
}

// parse makes a landscape of the text, with a slider for each letter.
func parse(text string, dim int, sliders []Param, o Options) (*Landscape, error) {
	if dim < 0 || dim > formula.MaxDim {
		return nil, refuse("dim", "takes a whole number from 1 to %d", formula.MaxDim)
	}
	var params []Param
	values := o.Params
	letter := func(name string) formula.Expr {
		params = append(params, slider(name, sliders, values))
		return formula.Const(params[len(params)-1].Value)
	}
	parsed, err := formula.Parse(text, formula.Options{Dim: dim, Letter: letter, Lenient: o.Lenient})
	if err != nil {
		return nil, &Error{"formula", err}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(parsed.Letters, name) {
			return nil, refuse("params", "this landscape has no letter %q", name)
		}
		if math.IsNaN(values[name]) || math.IsInf(values[name], 0) {
			return nil, refuse("params", "%s takes a finite number", name)
		}
	}
	return &Landscape{
		Source: text, Dim: parsed.Dim, AnyDim: parsed.AnyDim, Axes: parsed.Axes,
		Params: params, F: parsed.F, Terms: parsed.Terms,
	}, nil
}

func slider(name string, known []Param, values map[string]float64) Param {
	p := Param{Name: name, Label: name, Value: 1, Min: -10, Max: 10}
	if i := slices.IndexFunc(known, func(p Param) bool { return p.Name == name }); i >= 0 {
		p = known[i]
	}
	if value, given := values[name]; given {
		p.Value, p.Min, p.Max = value, min(p.Min, value), max(p.Max, value)
	}
	return p
}
