//go:build !js

package cli

import (
	"slices"
	"strings"

	"mlsgd/core/scene"
)

// fitTables has the table of each run's best fit, or nothing without data.
func fitTables(report *scene.Report) string {
	var out strings.Builder
	for _, r := range report.Runs {
		if r.Summary == nil {
			continue
		}
		t := r.Summary.Table()
		out.WriteString("\n")
		if len(report.Runs) > 1 {
			out.WriteString(printable(r.Label) + "\n")
		}
		rows := slices.Concat([][]string{t.Header}, t.Coefficients, t.Scores)
		for i, row := range rows {
			if !strings.HasPrefix(row[1], "-") { // in line with the digits after a sign
				rows[i] = slices.Concat(row[:1], []string{" " + row[1]}, row[2:])
			}
		}
		out.WriteString(columns(rows))
	}
	return out.String()
}

// warnOfFits says which fits are not to be taken at face value.
func (c *call) warnOfFits(report *scene.Report) {
	for _, r := range report.Runs {
		if r.Summary == nil {
			continue
		}
		for _, warning := range r.Summary.Warnings {
			c.note("note: %s: %s", printable(r.Label), printable(warning.Text))
		}
	}
}
