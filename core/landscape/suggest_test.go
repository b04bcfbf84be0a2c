package landscape_test

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"mlsgd/core/dataset"
	"mlsgd/core/scene"
)

// run plays the keys as a user's scene, so that the suggestions fill in the rest.
func run(t *testing.T, keys ...map[string]string) scene.RunReport {
	t.Helper()
	if testing.Short() {
		t.Skip("runs whole swarms")
	}
	all := map[string]string{"threads": "1"}
	for _, some := range keys {
		maps.Copy(all, some)
	}
	s, err := scene.FromKeys(all)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report.Runs[0]
}

func csvOf(table *dataset.Table) string {
	lines := []string{strings.Join(table.Names, ",")}
	for i := range table.Len() {
		var cells []string
		for _, column := range table.Columns {
			cells = append(cells, fmt.Sprint(column[i]))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n")
}

func TestDefaultFitsReachTheQRSolution(t *testing.T) {
	for _, d := range designs {
		table := d.table()
		want, _ := solveByQR(t, table)
		got := run(t, map[string]string{"data": csvOf(table), "particles": "8"})
		for i, name := range append([]string{"intercept"}, table.Names[:d.features]...) {
			if !near(got.Fit[name]/want[i], 1, 1e-7) {
				t.Errorf("%+v by %s: %s = %v, want %v", d, got.Label, name, got.Fit[name], want[i])
			}
		}
	}
}

func TestStoppingRulesSuitTinyData(t *testing.T) {
	table := designs[2].table()
	want, _ := solveByQR(t, table)
	for key, value := range map[string]string{"method": "newton", "search": "exact"} {
		if got := run(t, map[string]string{"data": csvOf(table), key: value}); !near(got.Fit["c0"]/want[1], 1, 1e-6) {
			t.Errorf("%s=%s: c0 = %v, want %v", key, value, got.Fit["c0"], want[1])
		}
	}
}

func TestBatchesAreStable(t *testing.T) {
	outlier := designs[0].table()
	outlier.Columns[0][0] = 100
	for _, table := range []*dataset.Table{dataset.Line(), designs[1].table(), designs[4].table(), outlier} {
		_, loss := solveByQR(t, table)
		for _, batch := range []string{"1", "2", "10"} {
			got := run(t, map[string]string{"data": csvOf(table), "batch": batch, "particles": "16"})
			if got.Diverged > 0 || got.Share < 0.5 || got.Best.F > 1.02*loss {
				t.Errorf("%d rows, batch %s: %v arrived, best loss %v against %v",
					table.Len(), batch, got.Share, got.Best.F, loss)
			}
		}
	}
}

func TestDefaultModelFitsFindTheTruth(t *testing.T) {
	for _, m := range models {
		data := csvOf(modelTable(m.from, m.to, m.f))
		got := run(t, map[string]string{"data": data, "model": m.text, "particles": "8"})
		if got.Best.F > 1e-12 {
			t.Errorf("%s: loss %v at %v", m.text, got.Best.F, got.Fit)
		}
	}
}

func TestAModelInBatchesEndsOnAllRows(t *testing.T) {
	var text strings.Builder
	for i := range 4000 {
		x := float64(i) / 100
		fmt.Fprintf(&text, "%v,%v\n", x, 2*math.Exp(-0.1*x)+0.2*math.Sin(float64(i*i)))
	}
	keys := map[string]string{"data": text.String(), "model": "a*exp(b*x)", "particles": "2"}
	whole, batched := run(t, keys, map[string]string{"budget": "1000"}), run(t, keys, map[string]string{"batch": "10"})
	if !near(batched.Fit["b"], whole.Fit["b"], 1e-6) {
		t.Errorf("in batches %v, but on all rows %v", batched.Fit, whole.Fit)
	}
}
