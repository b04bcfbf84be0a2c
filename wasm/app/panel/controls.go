package panel

import (
	"math"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// input draws the control that suits a setting's kind.
func (p *Panel) input(box render.Rect, id string, c scene.Control) {
	switch {
	case c.Kind == "choice":
		p.choice(box, id, c)
	case c.Kind == "switch":
		p.ui.Switch(box, id, c.Value == "true", func(on bool) { p.sets(c.Key, strconv.FormatBool(on))() })
	case c.Min < c.Max && box.W > 140:
		p.field(ui.CutLeft(&box, 84), id, c)
		ui.CutLeft(&box, 8)
		p.slider(box, id+" slider", c)
	default:
		p.field(box, id, c)
	}
}

func (p *Panel) choiceItems(c scene.Control) (items []ui.Button) {
	for _, choice := range c.Choices {
		if heading := c.Headings[choice.Value]; heading != "" {
			items = append(items, ui.Button{Label: heading})
		}
		items = append(items, ui.Button{
			ID: c.Key + "=" + choice.Value, Label: choice.Label, On: choice.Value == c.Value,
			Click: p.sets(c.Key, choice.Value),
		})
	}
	return items
}

func (p *Panel) choice(box render.Rect, id string, c scene.Control) {
	label := c.Placeholder
	for _, choice := range c.Choices {
		if choice.Value == c.Value {
			label = choice.Label
		}
	}
	p.ui.Select(box, id, label, func() []ui.Button { return p.choiceItems(c) })
}

func (p *Panel) field(box render.Rect, id string, c scene.Control) { p.ui.Field(box, p.fieldOf(id, c)) }

func (p *Panel) fieldOf(id string, c scene.Control) ui.Field {
	problem := p.problemOf(c.Key)
	f := ui.Field{
		ID: id, Value: c.Value, Placeholder: c.Placeholder, Wrong: problem != nil, Multiline: c.Multiline,
		Apply: func(text string) bool { return p.send(c.Key, change(c.Key, text, true)) },
	}
	if f.Wrong {
		f.Fault = problem.Position + 1
	}
	if draft := p.state.Draft; draft != nil && draft.Key == c.Key {
		f.Value = draft.Text
	}
	if c.Kind == "formula" {
		const longestWrapped = 600 // bytes: a longer formula would push all else out of sight
		f.Wraps = c.Multiline || len(f.Value) <= longestWrapped
		f.Typing = func(text string) {
			// An empty formula would bring back the default scene in mid-edit.
			if text != "" {
				p.send(c.Key, change(c.Key, text, false))
			}
		}
		f.Revert = func(string) { p.send("", app.Command{Do: "revert", Key: c.Key}) }
	}
	return f
}

func (p *Panel) slider(box render.Rect, id string, c scene.Control) {
	to, from := func(x float64) float64 { return x }, func(x float64) float64 { return x }
	if c.Log {
		to, from = math.Log, math.Exp
	}
	value, err := strconv.ParseFloat(c.Value, 64)
	if err != nil {
		value = c.Min
	}
	low, span := to(c.Min), to(c.Max)-to(c.Min)
	// An arrow key must move a whole number by one at least.
	step := max(0.02, (to(value+c.Step)-to(value))/span)
	slide := func(share float64, final bool) {
		x := from(low + share*span)
		text := threeDigits(x)
		if c.Step == 1 {
			unit := math.Pow(10, max(0, math.Floor(math.Log10(x))-1))
			text = strconv.Itoa(int(math.Round(x/unit) * unit))
		}
		p.send(c.Key, change(c.Key, text, final))
	}
	p.ui.Slider(box, ui.Slider{ID: id, Share: (to(value) - low) / span, Step: step, Change: slide})
}
