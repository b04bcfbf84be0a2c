package fit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/dataset"
)

// Table is a Summary as it is shown. The first cell of each row names it.
type Table struct {
	Header       []string   `json:"header"`
	Coefficients [][]string `json:"coefficients"` // a name, a value and, if Header has it, a standard error
	Scores       [][]string `json:"scores"`       // a name and a value
	Warnings     []Warning  `json:"warnings"`
	Text         string     `json:"text"` // all rows with tabs between their cells, to paste into a spreadsheet
}

// Table writes the summary out.
func (s *Summary) Table() *Table {
	t := &Table{Header: []string{"coefficient", "value"}, Coefficients: [][]string{}, Warnings: s.Warnings}
	if len(s.Coefficients) == 0 {
		t.Header[0] = "score"
	}
	hasErrors := slices.ContainsFunc(s.Coefficients, func(c Coefficient) bool { return c.Error != nil })
	if hasErrors {
		t.Header = append(t.Header, "standard error")
	}
	for _, c := range s.Coefficients {
		row := []string{c.Name, strconv.FormatFloat(c.Value, 'g', s.Digits, 64)}
		if c.Error != nil {
			row = append(row, strconv.FormatFloat(*c.Error, 'g', 4, 64))
		} else if hasErrors {
			row = append(row, "")
		}
		t.Coefficients = append(t.Coefficients, row)
	}
	if s.Test == nil {
		t.Scores = s.Train.rows("")
	} else {
		t.Scores = append(s.Train.rows("train "), s.Test.rows("test ")...)
	}
	for _, row := range slices.Concat([][]string{t.Header}, t.Coefficients, t.Scores) {
		name := dataset.Inert(strings.Join(strings.Fields(row[0]), " "))
		t.Text += name + "\t" + strings.Join(row[1:], "\t") + "\n"
	}
	return t
}

func (s *Score) rows(prefix string) [][]string {
	rows := [][]string{{prefix + "rows", strconv.Itoa(s.Rows)}, {prefix + "loss", fmt.Sprintf("%.6g", s.Loss)}}
	if s.Accuracy != nil {
		rows = append(rows, []string{prefix + "accuracy", percent(*s.Accuracy)})
	}
	if s.R2 != nil {
		rows = append(rows, []string{prefix + "R²", fmt.Sprintf("%.6g", *s.R2)})
	}
	return rows
}

// percent says 100% only of all.
func percent(share float64) string {
	if share == 1 {
		return "100%"
	}
	return fmt.Sprintf("%.1f%%", min(100*share, 99.9))
}
