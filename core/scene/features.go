package scene

import (
	"context"
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"mlsgd/core/dataset"
	"mlsgd/core/landscape"
)

// columnList is the kind of a list of columns' names, written as one line of CSV.
func columnList() kind {
	const takes = "columns' names between commas, in double quotes if they hold one"
	return kind{control: "checkboxes", takes: takes, longest: maxList, parse: func(text string) (value, bool) {
		return value{text: text}, parseNames(text) != nil
	}}
}

// parseNames returns nil for text that is empty or not one line of CSV.
func parseNames(text string) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace = true
	lines, err := reader.ReadAll()
	if err != nil || len(lines) != 1 {
		return nil
	}
	for i, name := range lines[0] {
		lines[0][i] = strings.TrimSpace(name)
	}
	return lines[0]
}

func formatNames(names ...string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{names}) // a Builder cannot fail
	return strings.TrimSuffix(text.String(), "\n")
}

// fitSheet makes the landscape of the user's data, cut down to the features and the target.
func fitSheet(
	ctx context.Context, v values, sheet *dataset.Sheet, o landscape.DataOptions,
) (*landscape.Landscape, error) {
	table, err := sheet.Table(o.Target, parseNames(v["features"].text))
	var choice *dataset.ChoiceError
	switch {
	case errors.As(err, &choice):
		return nil, refuse(choice.Key, "%v", choice)
	case err != nil:
		return nil, refuse("data", "data: %v", err)
	}
	o.Target = "" // it is now the last
	l, err := landscape.FromDataContext(ctx, table, o)
	if err != nil {
		return nil, err
	}
	// A column that was left out would be fitted as a parameter.
	for _, name := range sheet.Features() {
		if o.Model != "" && slices.Contains(l.Axes, name) {
			return nil, refuse("model", "model uses the column %s, which is not among the features", quote(name))
		}
	}
	return l, nil
}

var withOwnData = condition{"data of your own", func(p *Plan, _ int) bool { return p.sheet != nil }}

// targetChoices are the columns that can be predicted.
func (p *Plan) targetChoices() (choices []Choice) {
	names := p.Landscape().Data.Table.Names
	if p.sheet != nil {
		names = p.sheet.Targets()
	}
	for _, name := range names {
		choices = append(choices, Choice{name, name})
	}
	return choices
}

// withFeatures fills the control with a checkbox for each column that could predict the target.
func (p *Plan) withFeatures(c Control) Control {
	data := p.Landscape().Data
	for _, name := range p.sheet.Features() {
		if name == data.Table.Names[data.Target] {
			continue
		}
		c.Choices = append(c.Choices, Choice{formatNames(name), name})
		if slices.Contains(data.Table.Names, name) {
			c.Checked = append(c.Checked, formatNames(name))
		}
	}
	c.Value = strings.Join(c.Checked, ",")
	return c
}
