package smoothing

import (
	"math"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

const (
	// fieldWork is the most operations of f spent on each point that was asked for.
	fieldWork = 2500
	// fieldRows is the fewest rows that may stand in for a larger data set.
	fieldRows = 400
)

// Section returns the landscape as a function of the window's coordinates
// alone. Where f is costly it lowers the size, and then leaves out rows of
// data, in which case it says how many it kept.
func (s FieldSpec) Section() (l *landscape.Landscape, size [2]int, rows int) {
	section := *s.Landscape
	if section.Dim > 1 {
		with := map[formula.Expr]formula.Expr{}
		for d, at := range s.Through {
			with[formula.Var(d)] = formula.Const(at)
		}
		for axis, direction := range s.Directions {
			if direction == nil {
				with[formula.Var(s.coordinate(axis))] = formula.Var(axis)
			}
			for d, part := range direction {
				with[formula.Var(d)] = formula.Add(with[formula.Var(d)], formula.Mul(formula.Const(part), formula.Var(axis)))
			}
		}
		section.F = formula.Substitute([]formula.Expr{section.F}, with)[0]
		section.Dim = 2
	}
	section.Terms = nil

	budget, work := float64(fieldWork), float64(formula.Size(section.F))
	if section.Dim == 1 {
		budget *= 20 // a curve has so few points
	}
	if formula.Reads(section.F, formula.OpColumn) {
		if most := max(fieldRows, int(budget/work)); section.Data.Count > most {
			section.Data, rows = section.Data.WithRows(SpreadRows(section.Data.Count, most)), most
		}
		work *= float64(section.Data.Count)
	}
	shrink := max(math.Pow(min(budget/work, 1), 1/float64(section.Dim)), 1.0/8)
	for d, n := range s.Size {
		size[d] = max(int(float64(n)*shrink), min(n, 32))
	}
	return &section, size, rows
}

// SpreadRows picks up to most of count rows to stand for all in a picture, one
// from each equal stretch. The place within a stretch varies, lest evenly
// spaced rows beat with a periodic model.
func SpreadRows(count, most int) []int {
	rows := make([]int, min(count, most))
	for i := range rows {
		_, jitter := math.Modf(float64(i*i) * math.Phi)
		first, next := i*count/len(rows), (i+1)*count/len(rows)
		rows[i] = first + int(jitter*float64(next-first))
	}
	return rows
}

// sampleGrid evaluates f at every pair of xs and ys, a band of rows at a time.
func sampleGrid(l *landscape.Landscape, xs, ys []float64) (*Grid, error) {
	g := newGrid(len(xs), len(ys))
	band := max(16384/g.W, 1)
	points := make([]float64, 2*band*g.W)
	for first := 0; first < g.H; first += band {
		rows := ys[first:min(first+band, g.H)]
		n := len(rows) * g.W
		for j, y := range rows {
			copy(points[j*g.W:], xs)
			for i := range xs {
				points[n+j*g.W+i] = y
			}
		}
		values, err := Values(l, points[:l.Dim*n])
		if err != nil {
			return nil, err
		}
		copy(g.Values[first*g.W:], values)
	}
	return g, nil
}
