package landscape

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlsgd/core/dataset"
)

// A fit is a built-in data set with the model or network to fit to it.
type fit struct {
	name, title, model string
	table              func() *dataset.Table
	box                Box
	hidden             []int
}

var fits = []fit{
	{name: "line", title: "A line through data", table: dataset.Line},
	{
		name: "sine-wave", title: "A sine wave through data", table: dataset.SineWave,
		model: "a*sin(b*x + c)", box: Box{{0, 3}, {0, 8}, {-math.Pi, math.Pi}},
	},
	{name: "xor", title: "A network on XOR", table: dataset.XOR, hidden: []int{6}},
	{name: "circles", title: "A network on two circles", table: dataset.Circles, hidden: []int{6}},
	{name: "moons", title: "A network on two moons", table: dataset.Moons, hidden: []int{8}},
	{name: "spiral", title: "A network on a spiral", table: dataset.Spiral, hidden: []int{8, 8}},
	{name: "curve", title: "A network through a curve", table: dataset.Curve, hidden: []int{8, 8}},
}

// Names lists the built-in landscapes in menu order.
func Names() []string {
	var names []string
	for _, e := range table {
		names = append(names, e.name)
	}
	for _, f := range fits {
		names = append(names, f.name)
	}
	return names
}

// Title returns the display name of a built-in without building it.
func Title(name string) string {
	switch i := slices.Index(Names(), name); {
	case i < 0:
		return name
	case i < len(table):
		return table[i].title
	default:
		return fits[i-len(table)].title
	}
}

// Builtin returns the named landscape.
func Builtin(name string, o Options) (*Landscape, error) {
	switch i := slices.Index(Names(), name); {
	case i < 0:
		return nil, refuse("landscape", "takes one of %s", strings.Join(Names(), ", "))
	case i < len(table):
		return table[i].build(o)
	default:
		return fits[i-len(table)].build(o)
	}
}

func (e entry) build(o Options) (*Landscape, error) {
	dim, text := 0, e.formula
	if e.minDim > 0 {
		if dim = cmp.Or(o.Dim, 2); dim < e.minDim {
			return nil, refuse("dim", "%s takes at least %d dimensions", e.name, e.minDim)
		}
	}
	if dim == 2 && e.plane != "" {
		text = e.plane
	}
	l, err := parse(text, dim, e.params, o)
	if err != nil {
		return nil, err
	}
	if o.Dim != 0 && o.Dim != l.Dim {
		return nil, refuse("dim", "takes only %d for %s, not %d", l.Dim, e.name, o.Dim)
	}
	for _, p := range l.Params {
		if p.Value <= 0 {
			return nil, refuse("params", "%s takes a number above 0", p.Name)
		}
	}
	l.Name, l.Title, l.AnyDim = e.name, e.title, e.minDim > 0
	l.Minimum, l.Radius = e.minimum, e.radius
	for _, point := range e.minima {
		l.Minima = append(l.Minima, padded(point, l.Dim))
	}
	l.Box = padded(e.box, l.Dim)
	l.transform(o.Shift, o.Rotate)
	return l, l.useBox(o.Box)
}

// padded copies the list to a length, cutting it short or repeating its last item.
func padded[T any](list []T, length int) []T {
	out := make([]T, length)
	for i := range out {
		out[i] = list[min(i, len(list)-1)]
	}
	return out
}

func (f fit) build(o Options) (*Landscape, error) {
	o.Data.Box = o.Box
	usual := o.Data.Model == "" && o.Data.Hidden == nil
	if usual {
		o.Data.Model, o.Data.Hidden = f.model, f.hidden
	}
	if usual && o.Data.Target == "" && o.Box == nil {
		o.Data.Box = f.box
	}
	l, err := FromData(f.table(), o.Data)
	if err != nil {
		return nil, err
	}
	l.Name = f.name
	if (l.Data.Network == nil) == (f.hidden == nil) {
		l.Title = f.title
	}
	return l, nil
}
