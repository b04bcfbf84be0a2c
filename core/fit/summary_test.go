package fit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"mlsgd/core/fit"
	"mlsgd/core/scene"
)

// planOf compiles a table with some keys, given as "key=value".
func planOf(t *testing.T, csv string, keys ...string) (*scene.Plan, error) {
	t.Helper()
	all := map[string]string{"data": csv, "particles": "16"}
	for _, pair := range keys {
		key, value, _ := strings.Cut(pair, "=")
		all[key] = value
	}
	s, err := scene.FromKeys(all)
	if err != nil {
		t.Fatal(err)
	}
	return scene.Compile(s)
}

func fitted(t *testing.T, csv string, keys ...string) scene.RunReport {
	t.Helper()
	plan, err := planOf(t, csv, keys...)
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Run(t.Context())
	if err != nil || report.Runs[0].Summary == nil {
		t.Fatalf("%v gives no fit: %v", keys, err)
	}
	if _, err := json.Marshal(report); err != nil {
		t.Error(err)
	}
	return report.Runs[0]
}

// tableOf writes n rows, for which row may draw normal noise.
func tableOf(header string, n int, row func(i float64, noise func() float64) []any) string {
	random := rand.New(rand.NewPCG(uint64(n), 2))
	var out strings.Builder
	out.WriteString(header + "\n")
	for i := range n {
		out.WriteString(strings.ReplaceAll(fmt.Sprintln(row(float64(i), random.NormFloat64)...), " ", ","))
	}
	return out.String()
}

// matrixOf reads a table's features, after a column of ones, and its target. The label "dog" is 1, and any other 0.
func matrixOf(csv string) (x *mat.Dense, y []float64) {
	var cells []float64
	for _, line := range strings.Fields(csv)[1:] {
		cells = append(cells, 1)
		for cell := range strings.SplitSeq(strings.ReplaceAll(line, "dog", "1"), ",") {
			v, _ := strconv.ParseFloat(cell, 64)
			cells = append(cells, v)
		}
		cells, y = cells[:len(cells)-1], append(y, cells[len(cells)-1])
	}
	return mat.NewDense(len(y), len(cells)/len(y), cells), y
}

func within(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

func kinds(s *fit.Summary) (list []string) {
	for _, w := range s.Warnings {
		list = append(list, w.Kind)
	}
	return list
}

type reference struct {
	About, CSV string
	Scene      map[string]any
	Fit        map[string]float64
}

// references are a logistic regression, a Huber regression and a ridge regression, solved by other means.
func references(t *testing.T) (cases []reference) {
	text, err := os.ReadFile("testdata/losses.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestLossesMatchTheReference(t *testing.T) {
	for _, c := range references(t) {
		var keys []string
		for key, value := range c.Scene {
			keys = append(keys, fmt.Sprint(key, "=", value))
		}
		r := fitted(t, c.CSV, keys...)
		for name, want := range c.Fit {
			if !within(r.Fit[name], want, 1e-6) {
				t.Errorf("%s: %s = %v, want %v", c.About, name, r.Fit[name], want)
			}
		}
		if r.Share < 1 || len(r.Summary.Warnings) > 0 {
			t.Errorf("%s: %v arrived, with %v", c.About, r.Share, r.Summary.Warnings)
		}
	}
}

// The best plane by absolute error passes through three rows.
func TestAbsoluteErrorFindsTheBestVertex(t *testing.T) {
	csv := references(t)[1].CSV
	x, y := matrixOf(csv)
	least := math.Inf(1)
	for i := range y {
		for j := range i {
			for k := range j {
				var plane, predicted mat.VecDense
				three := mat.NewDense(3, 3, slices.Concat(x.RawRowView(i), x.RawRowView(j), x.RawRowView(k)))
				if plane.SolveVec(three, mat.NewVecDense(3, []float64{y[i], y[j], y[k]})) != nil {
					continue
				}
				predicted.MulVec(x, &plane)
				predicted.SubVec(&predicted, mat.NewVecDense(len(y), y))
				least = min(least, predicted.Norm(1)/float64(len(y)))
			}
		}
	}
	if got := fitted(t, csv, "loss=absolute").Best.F; !within(got, least, 1e-7) {
		t.Errorf("the loss is %v, want %v", got, least)
	}
}

func TestStandardErrorsAreTheTextbooks(t *testing.T) {
	cases := references(t)
	for _, keys := range [][]string{{"loss=logistic"}, {"loss=squares"}, {"loss=squares", "model=a + b*u + c*v"}} {
		logistic, csv := keys[0] == "loss=logistic", cases[1].CSV
		if logistic {
			csv = cases[0].CSV
		}
		s := fitted(t, csv, keys...).Summary
		x, y := matrixOf(csv)
		var information, covariance mat.Dense
		weighted, squares, right := mat.DenseCopyOf(x), 0.0, 0.0
		for i, target := range y {
			var z float64
			for j, c := range s.Coefficients {
				z += c.Value * x.At(i, j)
			}
			squares += (z - target) * (z - target)
			if (z > 0) == (target == 1) {
				right++
			}
			for j := 0; logistic && j < 3; j++ {
				weighted.Set(i, j, x.At(i, j)/(2+2*math.Cosh(z)))
			}
		}
		information.Mul(x.T(), weighted)
		if err := covariance.Inverse(&information); err != nil {
			t.Fatal(err)
		}
		if !logistic {
			covariance.Scale(squares/float64(len(y)-3), &covariance)
		} else if *s.Train.Accuracy != right/float64(len(y)) {
			t.Errorf("the accuracy is %v, with %v rows right", *s.Train.Accuracy, right)
		}
		for j, c := range s.Coefficients {
			if want := math.Sqrt(covariance.At(j, j)); c.Error == nil || !within(*c.Error, want, 1e-7) {
				t.Errorf("%v: %s has the error %v, want %v", keys, c.Name, c.Error, want)
			}
		}
	}
}

func TestTheTablesDigitsReproduceTheCurve(t *testing.T) {
	cubic := func(x float64) float64 {
		u := x - 2010.3
		return u*u*u/7 - x/3
	}
	csv := tableOf("x,y", 20, func(i float64, _ func() float64) []any { return []any{2001 + i, cubic(2001 + i)} })
	table := fitted(t, csv, "model=a*x^3 + b*x^2 + c*x + d").Summary.Table()
	var y float64
	for _, row := range table.Coefficients {
		coefficient, err := strconv.ParseFloat(row[1], 64)
		if err != nil {
			t.Fatal(err)
		}
		y = y*2015 + coefficient
	}
	if math.Abs(y-cubic(2015)) > 1e-4 {
		t.Errorf("%s gives %v, want %v", table.Text, y, cubic(2015))
	}
}

func TestNearlyDependentColumnsAreFitted(t *testing.T) {
	csv := tableOf("a,b,c,d,y", 20, func(i float64, _ func() float64) []any {
		x := 2001 + int(i)
		return []any{x, x * x, x * x * x, x * x * x * x, math.Pow(i-9, 4)}
	})
	if r := fitted(t, csv); r.Best.F > 1e-4 || !within(r.Fit["d"], 1, 1e-5) || r.Share < 1 {
		t.Errorf("%v arrive at the loss %v, with %v", r.Share, r.Best.F, r.Fit)
	}
}

func TestDoubtfulFitsSaySo(t *testing.T) {
	noise := tableOf("x,y", 60, func(i float64, noise func() float64) []any { return []any{i, noise()} })
	line := tableOf("x,y", 30, func(i float64, noise func() float64) []any { return []any{i, 2 + i/2 + noise()} })
	for _, c := range []struct {
		csv, want string
		keys      []string
	}{
		{noise, fit.ExplainsNothing, nil},
		{line, fit.NotConverged, []string{"steps=3", "method=sgd"}},
		{line, fit.Undetermined, []string{"model=a*b*x + c"}},
		{line, "", nil},
		{"x,y\n1,3\n2,5\n3,7\n", "", nil},
		{"x,y\n1,3\n2,5\n", "", []string{"model=a*x^b"}},
	} {
		if got := strings.Join(kinds(fitted(t, c.csv, c.keys...).Summary), ", "); got != c.want {
			t.Errorf("%v: the warnings are %q, want %q", c.keys, got, c.want)
		}
	}
}

func TestSeparableClassesAreExplained(t *testing.T) {
	csv := tableOf("u,v,kind", 40, func(_ float64, noise func() float64) []any {
		u, v := noise(), noise()
		return []any{u, v, map[bool]string{true: "dog", false: "cat"}[u+v > 0]}
	})
	for _, keys := range [][]string{nil, {"method=adam"}} {
		r := fitted(t, csv, keys...)
		if r.Share < 1 || *r.Summary.Train.Accuracy < 1 || !slices.Equal(kinds(r.Summary), []string{fit.Separable}) {
			t.Errorf("%v: %v arrived, with %v", keys, r.Share, r.Summary.Warnings)
		}
	}
	if r := fitted(t, csv, "ridge=0.01"); r.Share < 1 || len(r.Summary.Warnings) > 0 {
		t.Errorf("with a ridge %v arrived, with %v", r.Share, r.Summary.Warnings)
	}
}

func TestOneClassIsToldFromTheRest(t *testing.T) {
	csv := tableOf("u,kind", 90, func(i float64, noise func() float64) []any {
		return []any{math.Mod(i, 3) + noise(), []string{"ant", "bee", "cat"}[int(i)%3]}
	})
	last, first := fitted(t, csv, "target=kind"), fitted(t, csv, "target=kind", "positive=ant")
	if last.Fit["u"] <= 0 || first.Fit["u"] >= 0 {
		t.Errorf("the slope is %v for cat and %v for ant", last.Fit["u"], first.Fit["u"])
	}
	for _, key := range []string{"positive=dog", "loss=huber"} {
		name, _, _ := strings.Cut(key, "=")
		if _, err := planOf(t, csv, "target=kind", key); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestZerosAndOnesOfferALogisticFit(t *testing.T) {
	c := references(t)[0]
	csv := strings.NewReplacer("dog", "1", "cat", "0").Replace(c.CSV)
	plan, err := planOf(t, csv)
	if err != nil || plan.Value("loss") != "squares" ||
		!strings.Contains(strings.Join(plan.Notes, " "), "loss=logistic") {
		t.Fatalf("no offer: %v", err)
	}
	if got := fitted(t, csv, "loss=logistic").Fit["v"]; !within(got, c.Fit["v"], 1e-6) {
		t.Errorf("v = %v, want %v", got, c.Fit["v"])
	}
}

func TestHeldOutRowsAreTestedAndNotTrainedOn(t *testing.T) {
	csv := references(t)[1].CSV
	r := fitted(t, csv, "holdout=0.3")
	train, test := r.Summary.Train, r.Summary.Test
	x, y := matrixOf(csv)
	var all float64
	for i, target := range y {
		all += math.Pow(r.Fit["intercept"]+r.Fit["u"]*x.At(i, 1)+r.Fit["v"]*x.At(i, 2)-target, 2) / 2
	}
	if train.Rows != 21 || test.Rows != 9 || !within(21*train.Loss+9*test.Loss, all, 1e-10) ||
		!within(r.Best.F, train.Loss, 1e-10) {
		t.Errorf("train %+v and test %+v, where all rows add up to %v and f is %v", train, test, all, r.Best.F)
	}
}
