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
func (g *Grid) WriteCSV(w io.Writer, rows []Row) error {
	var header []string
	for _, a := range g.Axes {
		header = append(header, a.Key)
	}
	records := [][]string{append(header, "run", "label", "particles", "share", "low", "high", "evaluations", "diverged",
		"best")}
	for _, row := range rows {
		var record []string
		for i, a := range g.Axes {
			record = append(record, dataset.Inert(a.Values[row.At[i]]))
		}
		best := ""
		if row.Best != nil {
			best = scene.Format(row.Best.F)
		}
		records = append(records, append(record, strconv.Itoa(row.Run+1), dataset.Inert(row.Label),
			strconv.Itoa(row.Particles),
			scene.Format(row.Share), bound(row.Interval[0]), bound(row.Interval[1]), scene.Format(row.Evaluations),
			strconv.Itoa(row.Diverged), best))
	}
	return csv.NewWriter(w).WriteAll(records)
}

func bound(share float64) string { return strconv.FormatFloat(share, 'g', 6, 64) }
