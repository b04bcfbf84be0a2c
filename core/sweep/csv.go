package sweep

import (
	"encoding/csv"
	"io"
	"strconv"

	"mlsgd/core/dataset"
	"mlsgd/core/scene"
)

// WriteCSV writes the grid's Table.
func (g *Grid) WriteCSV(w io.Writer, rows []Row) error {
	return csv.NewWriter(w).WriteAll(g.Table(rows))
}

// Table has a column for each axis, then run,label,particles,share,low,high,evaluations,diverged,best.
// Runs count from 1; low and high are the share's 95% interval; best is the lowest f, if any was finite.
// A grid that measures the error or the steps adds their quantiles.
func (g *Grid) Table(rows []Row) [][]string {
	var header []string
	for _, a := range g.Axes {
		header = append(header, a.Key)
	}
	header = append(header, "run", "label", "particles", "share", "low", "high", "evaluations", "diverged", "best")
	if g.Measure != Arrived {
		header = append(header, g.Measure+"_10", g.Measure+"_median", g.Measure+"_90")
	}
	records := [][]string{header}
	for _, row := range rows {
		if row.Refused == "" {
			records = append(records, g.record(row))
		}
	}
	return records
}

func (g *Grid) record(row Row) (record []string) {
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
	if g.Measure != Arrived {
		s := g.Of(row)
		record = append(record, dataset.Cell(s.Low), dataset.Cell(s.Median), dataset.Cell(s.High))
	}
	return record
}

// Of is what the grid measures, in a row. For the share, that is its interval.
func (g *Grid) Of(row Row) Spread {
	switch g.Measure {
	case Error:
		return row.Error
	case Steps:
		return row.Steps
	}
	return Spread{row.Interval[0], row.Share, row.Interval[1]}
}

func bound(share float64) string { return strconv.FormatFloat(share, 'g', 6, 64) }
