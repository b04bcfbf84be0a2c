package sweep_test

import (
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/sweep"
)

func gridOf(query string, over ...string) (*sweep.Grid, error) {
	base, err := scene.FromQuery(query)
	if err != nil {
		return nil, err
	}
	axes := make([]sweep.Axis, len(over))
	for i, text := range over {
		if axes[i], err = sweep.ParseAxis(text); err != nil {
			return nil, err
		}
	}
	return sweep.New(base, axes)
}

func tableOf(t *testing.T, query string, over ...string) [][]string {
	t.Helper()
	g, err := gridOf(query, over...)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := g.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := g.WriteCSV(&text, rows); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func TestAnAxisReadsListsAndSeries(t *testing.T) {
	for text, want := range map[string][]string{
		"method=sgd, adam":    {"sgd", "adam"},
		"rate=0.001..0.1:3,1": {"0.001", "0.01", "0.1", "1"},
		"dim=2..100:4":        {"2", "7", "27", "100"},
		"sigma=1,0.5;auto":    {"1,0.5", "auto"},
		"run2.sigma=8..1:4;":  {"8..1:4"},
		"params=a=1,a=2":      {"a=1", "a=2"},
	} {
		if a, err := sweep.ParseAxis(text); err != nil || !slices.Equal(a.Values, want) {
			t.Errorf("%s: %q, %v", text, a.Values, err)
		}
	}
}

func TestEveryCellHasItsOwnResult(t *testing.T) {
	// On x² a step multiplies x by 1 − 2·rate.
	records := tableOf(t, "formula=x^2&sigma=0&start=1&particles=3", "rate=0.1,0.25", "steps=1,2,10")
	if want := "rate steps run label particles share low high evaluations diverged best"; strings.Join(records[0],
		" ") != want || len(records) != 7 {
		t.Fatalf("the table is %q", records)
	}
	for i, record := range records[1:] {
		rate, steps := []float64{0.1, 0.25}[i/3], []float64{1, 2, 10}[i%3]
		best, err := strconv.ParseFloat(record[10], 64)
		if err != nil || math.Abs(best-math.Pow(1-2*rate, 2*steps)) > 1e-12 || record[0] != scene.Format(rate) ||
			record[8] != scene.Format(steps) {
			t.Errorf("row %q", record)
		}
		if want := map[bool]string{true: "1", false: "0"}[steps == 10]; record[5] != want {
			t.Errorf("row %q: the share is not %s", record, want)
		}
	}
}

func TestTheErrorIsMeasuredWhenAskedFor(t *testing.T) {
	records := tableOf(t, "formula=x^2%2B7&sigma=0&start=1&particles=3&steps=2&chart=error", "rate=0.1,0.25")
	for i, want := range []float64{math.Pow(0.8, 4), math.Pow(0.5, 4)} {
		got, err := strconv.ParseFloat(records[i+1][slices.Index(records[0], "error_median")], 64)
		if err != nil || math.Abs(got-want) > 1e-9 {
			t.Errorf("row %q: the median error is not %v", records[i+1], want)
		}
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	row := tableOf(t, "label=%3D1%2B1&sigma=0&steps=1&particles=1", "formula=-cos(x)", "start=-1")[1]
	if row[0] != "'-cos(x)" || row[1] != "-1" || row[3] != "'=1+1" {
		t.Errorf("row %q", row)
	}
}

func TestABadGridIsRefusedBeforeAnyWork(t *testing.T) {
	for want, over := range map[string][]string{
		"needs a setting":   nil,
		"did you mean rate": {"lr=1,2"},
		"needs values":      {"rate"},
		"at rate=fast":      {"rate=0.1,fast"},
		"twice":             {"rate=1", "rate=2"},
		"not theme":         {"theme=light,dark"},
		"at most 10,000":    {"rate=0.001..1:100", "mu=0.001..1:100", "seed=1,2"},
	} {
		_, err := gridOf("landscape=rastrigin&steps=100000000", over...)
		if bad := (*scene.Error)(nil); !errors.As(err, &bad) || !strings.Contains(bad.Message, want) {
			t.Errorf("%q: got %v, want %q", over, err, want)
		}
	}
}
