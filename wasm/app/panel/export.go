package panel

import (
	"slices"
	"strings"

	"mlsgd/wasm/app/panel/ui"
	"mlsgd/wasm/files"
)

// format is a kind of export, with the numbers that it takes.
type format struct {
	name, label, help, ending string
	numbers                   []string
}

var formats = []format{
	{"png", "PNG", "this moment, for slides and the web", ".png", []string{"Width", "Height", "Scale"}},
	{"svg", "SVG", "real text and vector marks, to edit", ".svg", []string{"Width", "Height"}},
	{"pdf", "PDF", "vectors and embedded fonts, for print", ".pdf", []string{"Width", "Height"}},
	{"gif", "GIF", "the whole run, animated", ".gif", []string{"Width", "Height", "Frames"}},
	{"html", "HTML", "one live page that works offline", ".html", nil},
	{"csv", "CSV of positions", "where every particle ends", ".csv", nil},
	{"paths", "CSV of paths", "the first 100 particles, step by step", "-paths.csv", []string{"Paths"}},
	{"chart", "CSV of the chart", "the numbers of the chart or the sweep", "-chart.csv", nil},
}

// exportForm is the export dialog, as it was left.
type exportForm struct {
	format  format
	numbers map[string]*string
	problem error
}

func newExportForm() exportForm {
	form := exportForm{format: formats[0], numbers: map[string]*string{}}
	for _, f := range formats {
		for _, name := range f.numbers {
			form.numbers[name] = new(string)
		}
	}
	return form
}

func (p *Panel) openExport() {
	u, form := &p.ui, &p.form
	form.problem = nil
	u.Open(ui.Popup{Title: "Export", Width: 480, Content: func(c *ui.Column) {
		for _, f := range formats {
			u.Button(c.Take(ui.Row+2), ui.Button{
				ID: "format " + f.name, Label: f.label, Aside: f.help, Look: ui.Item, On: f.name == form.format.name,
				Click: func() { form.format, form.problem = f, nil },
			})
		}
		c.Y += 12
		labels, row := c.Take(20), c.Take(ui.Row)
		button := ui.CutRight(&row, 96)
		width := min(96, float64(int(row.W/3)))
		for _, name := range form.format.numbers {
			u.Label(ui.CutLeft(&labels, width), name, u.Quiet())
			field := textField(name, form.numbers[name], "auto")
			field.Enter = p.export
			u.Field(ui.CutLeft(&row, width-8), field)
			ui.CutLeft(&row, 8)
		}
		u.Button(button, ui.Button{ID: "export", Label: "Export…", Look: ui.Primary, Click: p.export})
		if form.problem != nil {
			t := u.Quiet()
			t.Color = u.Theme.Warn
			c.Y += 8
			u.Paragraph(c, form.problem.Error(), t)
		}
	}})
}

// typed is the text of a number that the chosen format takes.
func (f *exportForm) typed(name string) string {
	if i := slices.IndexFunc(f.format.numbers, func(label string) bool { return strings.EqualFold(label, name) }); i >= 0 {
		return strings.TrimSpace(*f.numbers[f.format.numbers[i]])
	}
	return ""
}

// export takes the scene as it stands now, whatever is done while it is written.
func (p *Panel) export() {
	f, plan := p.form.format, *p.host.Plan()
	plan.Scene, plan.View.Moment = p.host.Scene(), p.state.Moment
	content, err := files.Export(&plan, f.name, p.form.typed)
	p.form.problem = err
	if err == nil {
		p.save("Export as "+f.label, f.ending, content)
	}
}
