package sweep

import (
	"encoding/csv"
	"io"
	"strconv"

	"mlsgd/core/dataset"
	"mlsgd/core/scene"
)

// WriteCSV writes a column for each axis, then run,label,particles,share,low,high,evaluations,diverged,best.
// Runs count from 1; low and high are the share's 95% interval; best is the lowest f, if any was finite.
// A grid with Errors adds their quantiles.
func (g *Grid) WriteCSV(w io.Writer, rows []Row) error {
	var header []string
	for _, a := range g.Axes {
		header = append(header, a.Key)
	}
	header = append(header, "run", "label", "particles", "share", "low", "high", "evaluations", "diverged", "best")
	if g.Errors {
		header = append(header, "error_10", "error_median", "error_90")
	}
	records := [][]string{header}
	for _, row := range rows {
		var record []string
		for i, a := range g.Axes {
			record = append(record, dataset.Inert(a.Values[row.At[i]]))
		}
		best := ""
		if row.Best != nil {
			best = scene.Format(row.Best.F)
		}
		record = append(record, strconv.Itoa(row.Run+1), dataset.Inert(row.Label), strconv.Itoa(row.Particles),
			scene.Format(row.Share), bound(row.Interval[0]), bound(row.Interval[1]), scene.Format(row.Evaluations),
			strconv.Itoa(row.Diverged), best)
		if g.Errors {
			record = append(record, dataset.Cell(row.Error.Low), dataset.Cell(row.Error.Median), dataset.Cell(row.Error.High))
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

func bound(share float64) string { return strconv.FormatFloat(share, 'g', 6, 64) }
