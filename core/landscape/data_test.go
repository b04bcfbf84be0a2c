package landscape_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

// A design describes a random linear problem.
type design struct {
	rows, features int
	own            float64 // the part of each feature that is not shared with the others
	scale, offset  float64 // feature k is offset + scale^(k+1)·noise
	unit, baseline float64 // of the target
}

var designs = []design{
	{50, 1, 1, 1, 0, 1, 3},
	{200, 3, 1, 1e3, 0, 1e6, 1e7},
	{200, 3, 1, 1e-3, 0, 1e-12, 1e-12},
	{100, 1, 1, 1e5, 1.7e9, 1, 20}, // timestamps
	{300, 4, 0.3, 10, 2000, 50, 0},
	{300, 4, 0.001, 2, 5, 1, 1},
	{500, 25, 0.1, 1.3, 1, 1, 1},
	{300, 55, 0.05, 1, 0, 1, 1},
	{100, 3, 0.001, 1, 0, 1e-12, 1e-12},
}

func (d design) table() *dataset.Table {
	random := rand.New(rand.NewPCG(uint64(d.rows), uint64(d.features)))
	t := &dataset.Table{Columns: make([][]float64, d.features+1)}
	for range d.rows {
		shared, y := random.NormFloat64(), 0.3*random.NormFloat64()
		for k := range d.features {
			v := (1-d.own)*shared + d.own*random.NormFloat64()
			t.Columns[k], y = append(t.Columns[k], d.offset+math.Pow(d.scale, float64(k+1))*v), y+(float64(k%3)-0.7)*v
		}
		t.Columns[d.features] = append(t.Columns[d.features], d.baseline+d.unit*y)
	}
	for j := range t.Columns {
		t.Names = append(t.Names, fmt.Sprint("c", j))
	}
	return t
}

// solveByQR gives the intercept and slopes, and the loss there.
func solveByQR(t *testing.T, table *dataset.Table) ([]float64, float64) {
	t.Helper()
	last := len(table.Columns) - 1
	x, y := mat.NewDense(table.Len(), last+1, nil), mat.NewVecDense(table.Len(), table.Columns[last])
	x.SetCol(0, slices.Repeat([]float64{1}, table.Len()))
	for j, column := range table.Columns[:last] {
		x.SetCol(j+1, column)
	}
	var qr mat.QR
	var theta, residual mat.VecDense
	qr.Factorize(x)
	if err := qr.SolveVecTo(&theta, false, y); err != nil {
		t.Fatal(err)
	}
	residual.MulVec(x, &theta)
	residual.SubVec(&residual, y)
	return theta.RawVector().Data, mat.Dot(&residual, &residual) / float64(2*table.Len())
}

func fromData(t *testing.T, table *dataset.Table, o landscape.DataOptions) *landscape.Landscape {
	t.Helper()
	l, err := landscape.FromData(table, o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestMinimumIsTheQRSolution(t *testing.T) {
	for _, d := range designs {
		want, loss := solveByQR(t, d.table())
		for _, raw := range []bool{false, true} {
			l := fromData(t, d.table(), landscape.DataOptions{Raw: raw})
			for i, c := range l.Data.Coefficients(l.Minima[0]) {
				if r, x := l.Box[i], l.Minima[0][i]; !near(c.Value/want[i], 1, 1e-8) || x < r.Lo || x > r.Hi {
					t.Errorf("%+v raw=%v: %s = %v, want %v; %v in %v", d, raw, c.Name, c.Value, want[i], x, r)
				}
			}
			if !near(l.Minimum/loss, 1, 1e-8) {
				t.Errorf("%+v raw=%v: minimum %v, want %v", d, raw, l.Minimum, loss)
			}
		}
	}
}

func TestWholeRowsAndCurveAgree(t *testing.T) {
	table := design{12, 2, 0.5, 3, 10, 2, 1}.table()
	for _, o := range []landscape.DataOptions{{}, {Raw: true}, {Target: "C0"}, {Model: "a*c1 + exp(b)"}} {
		l := fromData(t, table, o)
		d, theta := l.Data, pointIn(l.Box, rand.New(rand.NewPCG(1, 1)))
		var byRows, byCurve float64
		for i := range d.Count {
			cells, point := map[formula.Expr]formula.Expr{}, slices.Clone(theta)
			for k, v := range d.Rows[i*d.Width:][:d.Width] {
				cells[formula.Column(k)] = formula.Const(v)
			}
			for _, j := range d.Features {
				point = append(point, table.Columns[j][i])
			}
			byRows += at(t, theta, formula.Substitute([]formula.Expr{d.Loss}, cells)...)[0] / float64(d.Count)
			byCurve += math.Pow(at(t, point, d.Curve)[0]-table.Columns[d.Target][i], 2) / float64(2*d.Count)
		}
		if !near(byRows, byCurve, 1e-10) || d.Linear && !near(at(t, theta, l.F)[0], byCurve, 1e-10) {
			t.Errorf("%+v: the rows give %v and the curve %v", o, byRows, byCurve)
		}
	}
}

func read(t *testing.T, text string) *dataset.Table {
	t.Helper()
	table, err := dataset.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestUselessColumnsAreLeftOutAndNamed(t *testing.T) {
	const text = "one,m,cm,y\n0.1,1,100,3\n0.1,2,200,5\n0.1,3.3,330,7.6\n0.1,4,400,9\n"
	l := fromData(t, read(t, text), landscape.DataOptions{})
	notes, fit := strings.Join(l.Notes, " "), l.Data.Coefficients(l.Minima[0])
	if !strings.Contains(notes, `"one": it is constant`) || !strings.Contains(notes, `"cm": it is collinear`) ||
		len(fit) != 2 || !near(fit[0].Value, 1, 1e-12) || !near(fit[1].Value, 2, 1e-12) {
		t.Errorf("fit %v with notes %s", fit, notes)
	}
}

func TestImpossibleFitsAreRefused(t *testing.T) {
	const table = "t,u,y\n1,2,3\n2,1,5\n3,7,4\n"
	for _, c := range []struct{ text, model, target, key, words string }{
		{"y\n1\n2\n", "", "", "data", "two columns"},
		{"x,y\n1,2\n1,3\n", "", "", "data", "no column varies"},
		{"t,u,y\n1,2,3\n2,1,5\n", "", "", "data", "at least as many rows"},
		{table, "", "z", "target", "t, u, y"},
		{table, "a*y + t", "", "model", "column to predict"},
		{table, "a*x + b", "", "model", `"t" or x1`},
		{table, "a*x + t", "", "model", "several columns"},
		{table, "2t", "", "model", "letters to fit"},
		{table, "a*(t", "", "model", "at character 5"},
	} {
		_, err := landscape.FromData(read(t, c.text), landscape.DataOptions{Model: c.model, Target: c.target})
		wantRefusal(t, err, c.key, c.words)
	}
}

func TestModelsNameColumnsAsPeopleWould(t *testing.T) {
	table := read(t, "Floor area,Age,price\n1,2,3\n2,1,5\n3,7,4\n")
	want := fromData(t, table, landscape.DataOptions{Model: "a*x1 + b*x2"})
	for _, model := range []string{`price = a*"Floor area" + b*age`, "f(x1, x2) = ax_1 + b Age"} {
		if l := fromData(t, table, landscape.DataOptions{Model: model}); l.F != want.F {
			t.Errorf("%s has the parameters %v", model, l.Axes)
		}
	}
}

var models = []struct {
	text     string
	from, to float64
	truth    []float64
	f        func(x float64) float64
}{
	{"a*sin(b*x + c)", 0, 10, []float64{2, 3, 1}, func(x float64) float64 { return 2 * math.Sin(3*x+1) }},
	{"a*sin(b*x + c) + d", 0, 0.1, []float64{30, 314, -2, 500},
		func(x float64) float64 { return 30*math.Sin(314*x-2) + 500 }},
	{"A cos(2πx/T)", 0, 60, []float64{4, 11}, func(x float64) float64 { return 4 * math.Cos(2*math.Pi*x/11) }},
	{"a*exp(-k*x)", 0, 200, []float64{900, 0.015}, func(x float64) float64 { return 900 * math.Exp(-0.015*x) }},
	{"a exp(-x/tau) + c", 0, 5, []float64{3, 1.2, 1}, func(x float64) float64 { return 3*math.Exp(-x/1.2) + 1 }},
	{"h exp(-(x - mu)^2/(2s^2))", 400, 700, []float64{8, 520, 30},
		func(x float64) float64 { return 8 * math.Exp(-square(x-520)/1800) }},
	{"L/(1 + exp(-k(x - m)))", 1950, 2020, []float64{70, 0.15, 1990},
		func(x float64) float64 { return 70 / (1 + math.Exp(-0.15*(x-1990))) }},
	{"V x/(K + x)", 0, 40, []float64{12, 5}, func(x float64) float64 { return 12 * x / (5 + x) }},
	{"a x^2 + b x + c", -3, 3, []float64{2, -1, 4}, func(x float64) float64 { return 2*x*x - x + 4 }},
	{"a x^b", 1, 9, []float64{2, 1.5}, func(x float64) float64 { return 2 * math.Pow(x, 1.5) }},
}

func modelTable(from, to float64, f func(float64) float64) *dataset.Table {
	table := &dataset.Table{Names: []string{"x", "y"}, Columns: make([][]float64, 2)}
	for i := range 50 {
		x := from + (to-from)*float64(i)/49
		table.Columns[0], table.Columns[1] = append(table.Columns[0], x), append(table.Columns[1], f(x))
	}
	return table
}

func TestModelBoxesHoldTheTruthSnugly(t *testing.T) {
	for _, m := range models {
		l := fromData(t, modelTable(m.from, m.to, m.f), landscape.DataOptions{Model: m.text})
		for i, r := range l.Box {
			if v := m.truth[i]; v < r.Lo || v > r.Hi || r.Hi-r.Lo > 100*math.Abs(v) {
				t.Errorf("%s: %s = %v, but its range is %v", m.text, l.Axes[i], v, r)
			}
		}
	}
}

func TestModelsNameColumnsWithoutTheirUnits(t *testing.T) {
	table := &dataset.Table{
		Names:   []string{"Time (s)", "beds", "y"},
		Columns: [][]float64{{1, 2, 3, 4}, {2, 1, 2, 5}, {3, 5, 8, 9}},
	}
	l, err := landscape.FromData(table, landscape.DataOptions{Model: "a*time + b*bed"})
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(l.Axes, " ")
	if got != "a b bed" || len(l.Notes) != 1 || !strings.Contains(l.Notes[0], `write "beds"`) {
		t.Errorf("fits %s, with the notes %q", got, l.Notes)
	}
}
