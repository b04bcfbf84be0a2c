package panel

import (
	"math"
	"strconv"
	"strings"

	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

func (p *Panel) lessonHeading(c *ui.Column, text string) {
	style := p.ui.Strong(p.ui.Theme.TextSize)
	style.Color = p.ui.Theme.Accent
	p.ui.Paragraph(c, text, style)
}

// prediction asks a lesson's question, and afterwards shows the guess and the answer.
func (p *Panel) prediction(c *ui.Column, asked *app.Prediction, text render.TextStyle) {
	u := &p.ui
	c.Y += 14
	p.lessonHeading(c, "Predict")
	p.prose(c, asked.Question, text)
	for i, choice := range asked.Choices {
		number := i + 1
		switch {
		case asked.Guess == 0:
			p.guessButton(c, strconv.Itoa(number), choice.String())
		case number == asked.Guess && number == asked.Answer && p.state.Revealed:
			u.Paragraph(c, "✓ You were right: "+choice.String(), u.Strong(ui.TextSize))
		case number == asked.Guess:
			u.Paragraph(c, "You said: "+choice.String(), u.Plain())
		case number == asked.Answer && p.state.Revealed:
			u.Paragraph(c, "The answer: "+choice.String(), u.Strong(ui.TextSize))
		}
	}
}

// guessButton is a button whose label may take several lines.
func (p *Panel) guessButton(c *ui.Column, number, label string) {
	const padding = 7
	u, style := &p.ui, p.ui.Plain()
	c.Y = math.Ceil(c.Y) + 6
	inner := ui.Column{X: c.X + 11, Y: c.Y + padding, W: c.W - 22}
	box := c.Take(math.Ceil(float64(len(render.Wrap(label, style, inner.W)))*1.5*style.Size) + 2*padding)
	u.Button(box, ui.Button{ID: "guess " + number, Label: " ", Look: ui.Outline, Click: func() {
		p.send("", app.Command{Do: "set", Key: "guess", Value: number})
	}})
	u.Paragraph(&inner, label, style)
}

var relations = strings.NewReplacer("<=", "≤", ">=", "≥")

// goal draws the goal and its verdict at the foot of a box, and returns the height that they take.
func (p *Panel) goal(box render.Rect) float64 {
	const margin, padding = 20, 10
	u, v := &p.ui, p.state.Verdict
	words, style := "Not met: "+v.Reason, u.Plain()
	if v.Met {
		words, style = "✓ Met: "+v.Reason, u.Strong(ui.TextSize)
		style.Color = u.Theme.Accent
	}
	if v.Pending {
		words, style.Color = "Running…", u.Theme.Muted
	}
	content := func(top float64) float64 {
		c := &ui.Column{X: box.X + margin + padding, Y: top + padding, W: box.W - 2*(margin+padding)}
		p.lessonHeading(c, "Goal")
		u.Paragraph(c, relations.Replace(p.state.Lesson.Goal), u.Plain())
		u.Paragraph(c, words, style)
		c.Y = math.Ceil(c.Y) + 4
		row := c.Take(ui.Row)
		reset := ui.Button{ID: "reset lesson", Label: "Start again", Click: p.does("resetLesson", "")}
		copier := ui.Button{ID: "copy answer", Label: "Copy my link", Look: ui.Outline, Click: func() {
			u.Clipboard.Copy(p.linkTo(v.Query))
		}}
		u.Button(ui.CutLeft(&row, copier.Width()), copier)
		u.Button(ui.CutRight(&row, reset.Width()), reset)
		return c.Y + padding - top
	}
	height := u.Measure(func() float64 { return content(0) })
	plate := render.Rect{X: box.X + margin, Y: box.Bottom() - height, W: box.W - 2*margin, H: height}
	u.Plate(plate, u.Tint(u.Theme.Ink, 0.03), u.Theme.Grid)
	content(plate.Y)
	return height + 4
}
