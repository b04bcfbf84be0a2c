package panel

import (
	"math"
	"slices"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

const labelWidth, rowGap = 104, 7

// settings is the drawer: every control that applies, by group. The runs come just before the groups of one run.
func (p *Panel) settings(box render.Rect) {
	u := &p.ui
	u.Rule(ui.CutLeft(&box, 1))
	top := render.Rect{X: box.X + 18, Y: box.Y + 8, W: box.W - 30, H: ui.Row}
	p.buttons(ui.CutRight(&top, 88), []ui.Button{
		{ID: "undo", Label: "Undo", Look: ui.Link, Click: onlyIf(p.state.CanUndo, p.does("undo", ""))},
		{ID: "hide settings", Icon: ui.Cross, Click: p.toggleDrawer},
	})
	u.Label(top, "Settings", u.Strong(15))
	box.Y, box.H = box.Y+46, box.H-46
	u.Rule(render.Rect{X: box.X, Y: box.Y - 1, W: box.W})
	u.Scroll(box, 18, &p.drawerScroll, func(c *ui.Column) {
		c.Y -= 10
		rest := slices.DeleteFunc(slices.Clone(p.state.Controls), func(s scene.Control) bool { return s.Unlisted })
		for len(rest) > 0 {
			count := slices.IndexFunc(rest, func(s scene.Control) bool { return s.Group != rest[0].Group })
			if count < 0 {
				count = len(rest)
			}
			p.group(c, rest[:count])
			if rest[0].Group == scene.GroupLandscape {
				p.divider(c)
				p.runs(c)
			}
			if count < len(rest) {
				p.divider(c)
			}
			rest = rest[count:]
		}
		for _, note := range p.state.Notes {
			c.Y += rowGap
			u.Paragraph(c, note, u.Quiet())
		}
	})
}

func (p *Panel) divider(c *ui.Column) {
	c.Y += 4
	p.ui.Rule(c.Take(1))
	c.Y += 5
}

// heading starts a part of the drawer, with a button if that has an ID.
func (p *Panel) heading(c *ui.Column, title string, b ui.Button) {
	row := c.Take(ui.Row)
	row.W += 8
	if b.ID != "" {
		b.Look = ui.Link
		p.ui.Button(ui.CutRight(&row, b.Width()), b)
	}
	p.ui.Label(row, title, p.ui.Strong(ui.TextSize))
	c.Y += 3
}

func (p *Panel) runs(c *ui.Column) {
	u, runs := &p.ui, p.state.Runs
	room := len(runs) < scene.MaxRuns
	p.heading(c, "Runs", ui.Button{ID: "add run", Label: "Add a run", Click: onlyIf(room, p.does("addRun", ""))})
	for i, run := range runs {
		row, index := c.Take(ui.Row), strconv.Itoa(i)
		row.W += 6
		actions := ui.CutRight(&row, 2*ui.Row+buttonGap)
		ui.CutRight(&row, 4)
		u.Button(row, ui.Button{
			ID: "run " + index, Label: run.Label, Aside: strconv.Itoa(i + 1), Icon: &ui.Icon{}, Look: ui.Item,
			On:    run.Focused && len(runs) > 1,
			Click: p.sets("focus", strconv.Itoa(i+1)),
		})
		u.Canvas.Dots([]render.Point{{X: row.X + 17, Y: row.Center().Y}}, u.Theme.RunDot(i, 4))
		p.buttons(actions, []ui.Button{
			{ID: "copy run " + index, Icon: ui.Copy, Tip: "Copy this run", Click: onlyIf(room, p.does("copyRun", index))},
			{ID: "remove run " + index, Icon: ui.Cross, Tip: "Remove this run",
				Click: onlyIf(len(runs) > 1, p.does("removeRun", index))},
		})
		c.Y += 2
	}
	button := p.compareButton("compare runs")
	var row render.Rect
	switch {
	case len(runs) > 1:
		row = p.labelled(c, "Edit all runs", "A change of smoothing or descent goes to every run, not only the chosen one.")
		u.Switch(ui.CutLeft(&row, row.W-button.Width()), "every run", p.everyRun, func(on bool) { p.everyRun = on })
	case p.state.Comparison.CanTune:
		row = c.Take(ui.Row)
	default:
		return
	}
	row.W += 8
	u.Button(ui.CutRight(&row, button.Width()), button)
}

// group shows the everyday controls of a group, and the others on demand.
func (p *Panel) group(c *ui.Column, controls []scene.Control) {
	name, more := controls[0].Group, ui.Button{}
	folds := len(controls) > 1 // More would take as much room as a lone control
	if folds && slices.ContainsFunc(controls, func(s scene.Control) bool { return s.Advanced }) {
		more = ui.Button{ID: "more " + name, Label: "More", Click: func() { p.expanded[name] = !p.expanded[name] }}
		if p.expanded[name] {
			more.Label = "Less"
		}
	}
	p.heading(c, name+p.whose(name), more)
	for _, s := range controls {
		if p.everyRun {
			s.Key = s.Name
		}
		switch {
		case s.Name == "view":
		case s.Name == "sigma":
			p.layers(c, s, p.state.Layers)
		case !s.Advanced || p.expanded[name] || !folds:
			p.setting(c, s)
		}
	}
	if name == scene.GroupLandscape {
		p.ui.Button(p.labelled(c, "Data", "A table to fit. A file can also be dropped on the window."),
			ui.Button{ID: "open data", Label: "Open a CSV…", Look: ui.Outline, Click: p.chooseToOpen})
	}
}

// whose says which run a group edits, as the list of runs may have scrolled away.
func (p *Panel) whose(group string) string {
	runs := p.state.Runs
	switch {
	case len(runs) == 1 || !scene.IsOfOneRun(group):
		return ""
	case p.everyRun:
		return " of all runs"
	}
	return " of run " + strconv.Itoa(1+slices.IndexFunc(runs, func(r app.RunState) bool { return r.Focused }))
}

// labelled starts a row with a label that explains itself, and returns the rest of it.
func (p *Panel) labelled(c *ui.Column, label, help string) render.Rect {
	row, t := c.Take(ui.Row), p.ui.Plain()
	c.Y += rowGap
	box := ui.CutLeft(&row, labelWidth)
	box.W -= 6
	t.Color = p.ui.Theme.Muted
	p.ui.Label(box, label, t)
	p.ui.Add(ui.Widget{ID: "about " + label, Box: box, Tip: help})
	return row
}

func (p *Panel) setting(c *ui.Column, s scene.Control) {
	row := p.labelled(c, s.Label, s.Help)
	if s.Kind == "formula" {
		c.Y -= rowGap
		row = c.Take(p.ui.FieldHeight(p.fieldOf("set "+s.Name, s), c.W))
		c.Y += rowGap
	}
	if s.Kind == "checkboxes" {
		p.checkboxes(c, row, s)
	} else {
		p.input(row, "set "+s.Name, s)
	}
	if s.Reading != "" && p.problemOf(s.Key) == nil {
		under := ui.Column{X: row.X, Y: c.Y - 3, W: row.W}
		p.ui.Paragraph(&under, s.Reading, p.ui.Quiet())
		c.Y = math.Ceil(under.Y) + rowGap
	}
	p.reason(c, s.Key)
}

// reason says, under a control, why its change was refused.
func (p *Panel) reason(c *ui.Column, control string) {
	if problem := p.problemOf(control); problem != nil {
		t := p.ui.Quiet()
		t.Color = p.ui.Theme.Warn
		c.Y -= 3
		p.ui.Paragraph(c, problem.Message, t)
		c.Y = math.Ceil(c.Y) + rowGap
		p.explained = p.explained || problem == p.state.Problem
	}
}

// problemOf returns why a control's text was refused, or nil.
func (p *Panel) problemOf(control string) *scene.Error {
	if draft := p.state.Draft; draft != nil && draft.Key == control {
		return draft.Problem
	}
	if p.blamed != control {
		return nil
	}
	return p.state.Problem
}

// layers edits a run's widths one by one, and under More as one list.
func (p *Panel) layers(c *ui.Column, widths scene.Control, layers []app.LayerBand) {
	u := &p.ui
	does := func(do, layer string) func() {
		return func() { p.send("", app.Command{Do: do, Key: widths.Key, Value: layer}) }
	}
	for i, layer := range layers {
		index := strconv.Itoa(i)
		id, row := "layer "+index, p.labelled(c, "Layer "+strconv.Itoa(i+1)+", σ", widths.Help)
		u.Field(ui.CutLeft(&row, 84), ui.Field{
			ID: id, Value: strconv.FormatFloat(layer.Sigma, 'g', 4, 64), Wrong: p.problemOf(id) != nil,
			Apply: func(text string) bool {
				return p.send(id, app.Command{Do: "setLayer", Key: widths.Key + ":" + index, Value: text})
			},
		})
		row.X, row.W = row.X+10, row.W-4
		u.Button(ui.CutRight(&row, ui.Row), ui.Button{
			ID: "remove " + id, Icon: ui.Cross, Tip: "Remove this layer",
			Click: onlyIf(len(layers) > 1 || layer.Sigma > 0, does("removeLayer", index)),
		})
		aside := "unsmoothed"
		roomy := render.TextWidth(aside, u.Quiet()) <= row.W // it is not beside a lesson
		if layer.Sigma > 0 {
			aside = "ν = " + threeDigits(layer.Nu)
		}
		if roomy {
			u.Label(row, aside, u.Quiet())
		}
		p.reason(c, id)
	}
	row := p.labelled(c, "", "")
	u.Button(row, ui.Button{ID: "add layer", Label: "Add a layer", Look: ui.Outline, Click: does("addLayer", "")})
	if p.expanded[widths.Group] {
		p.setting(c, widths)
	}
}
