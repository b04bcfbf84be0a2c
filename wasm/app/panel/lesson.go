package panel

import (
	"fmt"
	"slices"
	"strings"

	"mlsgd/render"
	"mlsgd/wasm/app/panel/ui"
)

// lesson is the open lesson's text, beside the picture.
func (p *Panel) lesson(box render.Rect) {
	u, l := &p.ui, p.state.Lesson
	if l.Index != p.lessonShown {
		p.lessonShown, p.lessonScroll = l.Index, ui.Scroll{}
	}
	u.Rule(ui.CutRight(&box, 1))
	u.Scroll(box, 20, &p.lessonScroll, func(c *ui.Column) {
		top := c.Take(ui.Row)
		top.Y, top.W = top.Y-6, top.W+8
		u.Button(ui.CutRight(&top, ui.Row), ui.Button{ID: "leave", Icon: ui.Cross, Tip: "Leave the lessons", Click: p.does("lesson", "")})
		u.Label(top, fmt.Sprintf("Lesson %d of %d", l.Index+1, l.Count), u.Quiet())
		text := u.Plain()
		text.Size = u.Theme.TextSize + 1
		u.Paragraph(c, l.Title, u.Strong(text.Size+4))
		c.Y += 8
		u.Paragraph(c, l.Text, text)
		if l.Try != "" {
			c.Y += 16
			try, heading := ui.Column{X: c.X + 14, Y: c.Y, W: c.W - 14}, u.Strong(text.Size-1)
			heading.Color = u.Theme.Accent
			u.Paragraph(&try, "Try this", heading)
			u.Paragraph(&try, l.Try, text)
			u.Canvas.Fill(render.Rect{X: c.X, Y: c.Y, W: 3, H: try.Y - c.Y}.Rounded(1.5), u.Tint(u.Theme.Accent, 0.4))
			c.Y = try.Y
		}
		if !p.drawer { // which has them all
			p.lessonControls(c, strings.Split(l.Controls, ","))
		}
		c.Y = float64(int(c.Y) + 10)
		row := c.Take(ui.Row + 2)
		half := float64(int(row.W/2) - 4)
		u.Button(ui.CutLeft(&row, half), ui.Button{ID: "previous", Label: "← Previous", Look: ui.Outline, Click: onlyIf(l.Index > 0, p.does("previousLesson", ""))})
		u.Button(ui.CutRight(&row, half), ui.Button{ID: "next", Label: "Next →", Look: ui.Primary, Click: onlyIf(l.Index+1 < l.Count, p.does("nextLesson", ""))})
	})
}

// lessonControls puts the settings that a lesson asks one to try beside its text.
func (p *Panel) lessonControls(c *ui.Column, names []string) {
	c.Y = float64(int(c.Y) + 12)
	for _, s := range p.state.Controls {
		key, _, _ := strings.Cut(s.Name, ".")
		switch {
		case key == "sigma" && slices.Contains(names, "layers"):
			p.layers(c, s)
		case key != "view" && slices.Contains(names, key): // the views are in the bar
			p.setting(c, s)
		}
	}
}
