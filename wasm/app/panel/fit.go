package panel

import (
	"mlsgd/render"
	"mlsgd/wasm/app/panel/ui"
)

// fitButton lies over the picture's corner while there is a fit's table to open.
func (p *Panel) fitButton() {
	if p.state.Fit == nil {
		return
	}
	b := ui.Button{ID: "fit table", Label: "Fit table", Look: ui.Outline, Click: p.openFit}
	box := render.Rect{X: p.figure.Right() - b.Width() - 16, Y: p.figure.Bottom() - ui.Row - 4, W: b.Width(), H: ui.Row}
	p.ui.Button(box, b)
}

func (p *Panel) openFit() {
	u, table, copied := &p.ui, p.state.Fit, false
	title := "Best fit"
	if len(p.state.Runs) > 1 {
		title += ": " + p.state.Runs[p.host.Plan().View.Run].Label
	}
	u.Open(ui.Popup{Title: title, Width: 560, Content: func(c *ui.Column) {
		for _, warning := range table.Warnings {
			t := u.Plain()
			t.Color = u.Theme.Warn
			u.Paragraph(c, warning.Text, t)
			c.Y += rowGap
		}
		p.fitRows(c, [][]string{table.Header}, len(table.Header), u.Quiet())
		p.fitRows(c, table.Coefficients, len(table.Header), u.Plain())
		p.fitRows(c, table.Scores, len(table.Header), u.Plain())
		c.Y += rowGap
		b := ui.Button{ID: "copy fit", Label: "Copy", Look: ui.Outline, Click: func() {
			p.notice = notice{}
			u.Clipboard.Copy(table.Text)
			copied = !p.notice.bad
		}}
		if copied {
			b.Label = "Copied"
		}
		row := c.Take(ui.Row)
		u.Button(ui.CutRight(&row, 84), b)
	}})
}

// fitRows writes names on the left and numbers on the right of their columns, with a rule below.
func (p *Panel) fitRows(c *ui.Column, rows [][]string, columns int, t render.TextStyle) {
	const rowHeight, valueWidth, errorWidth = 26, 190, 120
	if len(rows) == 0 {
		return
	}
	number := t
	number.Align = render.Right
	for _, cells := range rows {
		row := c.Take(rowHeight)
		if columns > 2 {
			box := ui.CutRight(&row, errorWidth)
			if len(cells) > 2 {
				p.ui.Label(box, cells[2], number)
			}
		}
		p.ui.Label(ui.CutRight(&row, valueWidth), cells[1], number)
		p.ui.Label(row, cells[0], t)
	}
	p.ui.Rule(c.Take(1))
}
