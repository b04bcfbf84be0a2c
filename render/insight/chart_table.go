package insight

import (
	"strconv"

	"mlsgd/core/dataset"
	"mlsgd/render"
	"mlsgd/render/view"
)

// ChartTable returns the numbers behind Chart as a header and rows.
func ChartTable(f *view.Frame) ([][]string, error) {
	if f.Plan.View.Chart == "losses" {
		return lossesTable(f), nil
	}
	ch, _, err := newChart(render.Discard, f)
	if err != nil {
		return nil, err
	}
	if f.Plan.View.Chart == "curves" {
		return ch.trainingTable(), nil
	}
	measure := "error"
	if ch.lacksMinimum() {
		measure = "f"
	}
	table := [][]string{
		{
			"run", "label", "step", "evaluations", "share",
			measure + "_mean", measure + "_10", measure + "_median", measure + "_90", "diverged",
		},
	}
	for run, history := range ch.histories {
		for _, r := range history.Readings {
			row := []string{strconv.Itoa(run + 1), dataset.Inert(f.Plan.Labels[run]), strconv.Itoa(r.Step)}
			row = append(row, dataset.Cell(r.Evaluations), dataset.Cell(ch.share(r)))
			for _, x := range []float64{r.Mean, r.Low, r.Median, r.High} {
				row = append(row, dataset.Cell(ch.value(x)))
			}
			table = append(table, append(row, strconv.Itoa(r.Diverged)))
		}
	}
	return table, nil
}
