package panel

import (
	"fmt"

	"mlsgd/core/scene/prose"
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
	// Next stays under the pointer from one lesson to the next.
	const footer = ui.Row + 26
	box.H -= footer
	p.lessonButtons(render.Rect{X: box.X + 20, Y: box.Bottom() + 8, W: box.W - 40, H: ui.Row + 2})
	if p.state.Verdict != nil {
		box.H -= p.goal(box)
	}
	u.Scroll(box, 20, &p.lessonScroll, func(c *ui.Column) {
		top := c.Take(ui.Row)
		top.Y, top.W = top.Y-6, top.W+8
		u.Button(ui.CutRight(&top, ui.Row),
			ui.Button{ID: "leave", Icon: ui.Cross, Tip: "Leave the lessons", Click: p.does("lesson", "")})
		u.Label(top, fmt.Sprintf("Lesson %d of %d", l.Index+1, l.Count), u.Quiet())
		text := u.Plain()
		text.Size = u.Theme.TextSize + 1
		if l.Chapter != "" {
			u.Paragraph(c, l.Chapter, u.Quiet())
		}
		u.Paragraph(c, l.Title, u.Strong(text.Size+4))
		c.Y += 8
		p.prose(c, l.Text, text)
		if l.Predict != nil {
			p.prediction(c, l.Predict, text)
		}
		if len(l.Try) > 0 {
			c.Y += 16
			try := ui.Column{X: c.X + 14, Y: c.Y, W: c.W - 14}
			p.lessonHeading(&try, "Try this")
			p.prose(&try, l.Try, text)
			u.Canvas.Fill(render.Rect{X: c.X, Y: c.Y, W: 3, H: try.Y - c.Y}.Rounded(1.5), u.Tint(u.Theme.Accent, 0.4))
			c.Y = try.Y
		}
		if !p.drawer { // which has them all
			p.lessonControls(c)
		}
	})
}

func (p *Panel) prose(c *ui.Column, text prose.Text, style render.TextStyle) {
	for i, line := range text.Lines() {
		if i > 0 {
			c.Y += style.Size / 2
		}
		p.ui.Paragraph(c, line, style)
	}
}

func (p *Panel) lessonButtons(row render.Rect) {
	l, half := p.state.Lesson, float64(int(row.W/2)-4)
	p.ui.Button(ui.CutLeft(&row, half), ui.Button{
		ID: "previous", Label: "← Previous", Look: ui.Outline, Click: onlyIf(l.Index > 0, p.does("previousLesson", "")),
	})
	p.ui.Button(ui.CutRight(&row, half), ui.Button{
		ID: "next", Label: "Next →", Look: ui.Primary, Click: onlyIf(l.Index+1 < l.Count, p.does("nextLesson", "")),
	})
}

// lessonControls puts the settings that a lesson asks one to try beside its text.
func (p *Panel) lessonControls(c *ui.Column) {
	c.Y = float64(int(c.Y) + 12)
	l := p.state.Lesson
	for _, s := range l.Controls {
		switch {
		case s.Name == "sigma" && len(l.Layers) > 0:
			p.layers(c, s, l.Layers)
		case s.Name != "view": // the views are in the bar
			p.setting(c, s)
		}
	}
}
