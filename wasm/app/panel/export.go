package panel

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"mlsgd/render/export"
	"mlsgd/wasm/app/panel/ui"
	"mlsgd/wasm/site"
)

// format is a kind of export, with the numbers that it takes.
type format struct {
	name, label, help, ending string
	numbers                   []string
}

var formats = []format{
	{"png", "PNG", "this moment, for slides and the web", ".png", []string{"Width", "Height", "Scale"}},
	{"svg", "SVG", "real text and vector marks, for papers", ".svg", []string{"Width", "Height"}},
	{"gif", "GIF", "the whole run, animated", ".gif", []string{"Width", "Height", "Frames"}},
	{"html", "HTML", "one live page that works offline", ".html", nil},
	{"csv", "CSV of positions", "where every particle ends", ".csv", nil},
	{"paths", "CSV of paths", "the first 100 particles, step by step", "-paths.csv", []string{"Paths"}},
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

func (f *exportForm) options() (export.Options, error) {
	given := map[string]float64{}
	for _, name := range f.format.numbers {
		text := strings.TrimSpace(*f.numbers[name])
		if text == "" {
			continue
		}
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || !(x > 0 && x < 1e9) {
			return export.Options{}, fmt.Errorf("%s takes a number above 0, not %.20q", strings.ToLower(name), text)
		}
		given[name] = x
	}
	return export.Options{
		Format: f.format.name, Width: given["Width"], Height: given["Height"], Scale: given["Scale"],
		Frames: int(given["Frames"]), Paths: int(given["Paths"]),
	}, nil
}

// export takes the scene as it stands now, whatever is done while it is written.
func (p *Panel) export() {
	f := p.form.format
	if f.name == "html" {
		content := p.host.Scene().JSON()
		p.save("Export as HTML", f.ending, func(ctx context.Context, w io.Writer, _ func(int, int)) error {
			return site.SingleFile(ctx, w, content)
		})
		return
	}
	plan := *p.host.Plan()
	plan.View.Moment = p.state.Moment
	options, err := p.form.options()
	if err == nil {
		err = options.Check(&plan)
	}
	if p.form.problem = err; err == nil {
		p.save("Export as "+f.label, f.ending, func(ctx context.Context, w io.Writer, progress func(int, int)) error {
			return export.Write(ctx, w, &plan, options, progress)
		})
	}
}
