package sweepchart

import (
	"math"

	"mlsgd/core/sweep"
	"mlsgd/render/plot"
)

// A measure is what the chart shows of each row, as a dot on a bar.
type measure struct {
	remark string
	axis   plot.Axis
	of     func(sweep.Row) sweep.Spread
}

func measureOf(g *sweep.Grid, rows []sweep.Row) measure {
	if g.Errors {
		return errorMeasure(rows)
	}
	return measure{
		remark: "share arrived, with 95% intervals",
		axis:   plot.Axis{Lo: -0.03, Hi: 1.03, Label: "arrived", Format: plot.Percent},
		of: func(row sweep.Row) sweep.Spread {
			return sweep.Spread{Low: row.Interval[0], Median: row.Share, High: row.Interval[1]}
		},
	}
}

// errorMeasure has a log axis, whose lower end also takes the errors that are 0 or nearly so.
func errorMeasure(rows []sweep.Row) measure {
	const mostDecades = 22
	var errors []float64
	remark := "median error, on a bar from 10% to 90%"
	diverged := 0
	for _, row := range rows {
		errors = append(errors, row.Error.Low, row.Error.Median, row.Error.High)
		diverged += row.Diverged
	}
	if diverged > 0 {
		remark += ", of the particles that did not diverge"
	}
	lo, hi := plot.Extent(true, errors)
	lo = max(lo, hi*math.Pow10(-mostDecades))
	margin := max(math.Pow(hi/lo, 0.04), 1.2)
	return measure{
		remark: remark,
		axis:   plot.Axis{Lo: lo / margin, Hi: hi * margin, Log: true, Label: "f − f*"},
		of: func(row sweep.Row) sweep.Spread {
			return sweep.Spread{Low: max(row.Error.Low, lo), Median: max(row.Error.Median, lo), High: max(row.Error.High, lo)}
		},
	}
}
