package panel

import (
	"math"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/views"
	"mlsgd/wasm/app/panel/ui"
)

// bar is the top of the window: the name, the views and the menus.
func (p *Panel) bar(box render.Rect) {
	u := &p.ui
	u.Rule(render.Rect{X: box.X, Y: box.Bottom() - 1, W: box.W})
	row := ui.Middle(render.Rect{X: box.X + 14, Y: box.Y, W: box.W - 26, H: box.H}, ui.Row)
	menu := func(id string, items func() []ui.Button) func() { return func() { u.OpenMenu(id, items) } }
	actions := []ui.Button{
		{ID: "lessons", Label: "Lessons", Click: menu("lessons", p.lessonItems)},
		{ID: "examples", Label: "Examples", Click: menu("examples", p.presetItems)},
		{ID: "settings", Label: "Settings", Icon: ui.Settings, On: p.drawer, Click: p.toggleDrawer},
		{ID: "share", Label: "Share", Icon: ui.Share, Click: p.openShare},
		{ID: "more", Icon: ui.More, Tip: "Open, save, export, theme", Click: menu("more", p.moreItems)},
	}
	if box.W >= 680 {
		u.Icon(ui.Logo, ui.CutLeft(&row, 24).Center(), u.Theme.Accent)
		ui.CutLeft(&row, 6)
		u.Label(ui.CutLeft(&row, 68), "mlsgd", u.Strong(15))
	} else {
		for i, b := range actions {
			if b.Icon != nil && b.Label != "" {
				actions[i].Label, actions[i].Tip = "", b.Label
			}
		}
	}
	right := ui.CutRight(&row, widthOf(actions))
	if views, applies := p.control("view"); applies {
		if tabs := p.choiceItems(views); widthOf(tabs)+12 <= row.W {
			p.buttons(row, tabs)
		} else {
			p.choice(ui.CutLeft(&row, max(ui.Row, min(row.W-6, 140))), "view", views)
		}
	}
	p.buttons(right, actions)
}

const buttonGap = 2

func widthOf(buttons []ui.Button) (width float64) {
	for _, b := range buttons {
		width += b.Width() + buttonGap
	}
	return width - buttonGap
}

// buttons draws a row of buttons from the left.
func (p *Panel) buttons(row render.Rect, buttons []ui.Button) {
	for _, b := range buttons {
		p.ui.Button(ui.CutLeft(&row, b.Width()), b)
		ui.CutLeft(&row, buttonGap)
	}
}

func (p *Panel) toggleDrawer() { p.drawer = !p.drawer }

func (p *Panel) lessonItems() (items []ui.Button) {
	for i, title := range p.state.Lessons {
		if chapters := p.state.Chapters; chapters[i] != "" && (i == 0 || chapters[i] != chapters[i-1]) {
			items = append(items, ui.Button{Label: chapters[i]})
		}
		items = append(items, ui.Button{
			ID: "lesson " + strconv.Itoa(i), Label: strconv.Itoa(i+1) + ".  " + title,
			On: p.state.Lesson != nil && p.state.Lesson.Index == i, Click: p.does("lesson", strconv.Itoa(i)),
		})
	}
	return items
}

func (p *Panel) presetItems() (items []ui.Button) {
	for _, preset := range p.state.Presets {
		items = append(items, ui.Button{
			ID: "preset " + preset.Name, Label: preset.Title, On: preset.Name == p.state.Preset,
			Click: p.does("preset", preset.Name),
		})
	}
	return items
}

func (p *Panel) moreItems() []ui.Button {
	items := []ui.Button{
		{ID: "open", Label: "Open a scene or a CSV…", Aside: "Ctrl+O", Click: p.chooseToOpen},
		{ID: "save", Label: "Save the scene…", Aside: "Ctrl+S", Click: p.saveScene},
		{ID: "export", Label: "Export…", Aside: "Ctrl+E", Click: p.openExport},
		{},
	}
	if themes, applies := p.control("theme"); applies {
		for _, item := range p.choiceItems(themes) {
			item.Label += " theme"
			items = append(items, item)
		}
	}
	return append(items, ui.Button{}, ui.Button{ID: "help", Label: "Keyboard shortcuts", Aside: "?", Click: p.openHelp})
}

// title heads the picture, unless a lesson does or room is short, and returns the room left.
func (p *Panel) title(room render.Rect) render.Rect {
	if p.state.Lesson != nil || room.H < 480 {
		return room
	}
	t := p.ui.Strong(p.ui.Theme.TextSize + 6)
	t.Align = render.Center
	rows := ui.Column{X: room.X, Y: room.Y, W: room.W}
	box := p.region(rows.Take(t.Size + 23))
	p.ui.Label(render.Rect{X: box.X + 16, Y: box.Y + 12, W: box.W - 32, H: box.H - 12}, p.state.Title, t)
	return render.Rect{X: room.X, Y: rows.Y, W: room.W, H: room.Bottom() - rows.Y}
}

// comparison says how far the runs can be compared, beside the button that tunes them, and returns the room left.
func (p *Panel) comparison(room render.Rect) render.Rect {
	c, u := p.state.Comparison, &p.ui
	if c.Text == "" || room.H < 300 {
		return room
	}
	row := p.region(render.Rect{X: room.X, Y: room.Y, W: room.W, H: ui.Row})
	button, buttonWidth := p.compareButton("compare"), 0.0
	if c.CanTune {
		buttonWidth = button.Width()
	}
	width := min(math.Ceil(render.TextWidth(c.Text, u.Quiet()))+2, max(row.W-buttonWidth-16, 0))
	ui.CutLeft(&row, math.Floor((row.W-width-buttonWidth)/2))
	u.Label(ui.CutLeft(&row, width), c.Text, u.Quiet())
	if c.CanTune {
		u.Button(ui.CutLeft(&row, buttonWidth), button)
	}
	return render.Rect{X: room.X, Y: room.Y + ui.Row, W: room.W, H: room.H - ui.Row}
}

func (p *Panel) compareButton(id string) ui.Button {
	b := ui.Button{
		ID: id, Label: "Compare fairly", Look: ui.Link, Tip: "Give every run the same budget and its best settings",
		Click: onlyIf(p.state.Comparison.CanTune, p.does("compare", "")),
	}
	if len(p.state.Runs) == 1 {
		b.Label, b.Tip = "Tune", "Search for this run's best settings"
	}
	return b
}

// viewOptions shows the open view's own settings above it, and returns the room left.
func (p *Panel) viewOptions(room render.Rect) render.Rect {
	var options []scene.Control
	if len(p.state.Runs) > 1 && views.Named(p.state.View).OneRun {
		options = append(options, p.focusControl())
	}
	for _, c := range p.state.Controls {
		if c.Group == scene.GroupView && !c.Advanced && !c.Quiet && c.Name != "view" {
			options = append(options, c)
		}
	}
	if len(options) == 0 || room.W < 200 {
		return room
	}
	u, rows := &p.ui, ui.Column{X: room.X, Y: room.Y, W: room.W}
	var row render.Rect
	for _, c := range options {
		label, width := float64(int(render.TextWidth(c.Label, u.Quiet()))+9), 64.0
		if c.Kind == "text" {
			width = max(width, min(math.Ceil(render.TextWidth(c.Value, u.Plain()))+24, 150))
		}
		for _, choice := range c.Choices {
			width = max(width, float64(int(render.TextWidth(choice.Label, u.Plain()))+42))
		}
		if width = min(width, room.W-label-32); row.W < label+width {
			row = p.region(rows.Take(ui.Row + 10))
			row = render.Rect{X: row.X + 18, Y: row.Y + 8, W: row.W - 30, H: ui.Row}
		}
		u.Label(ui.CutLeft(&row, label), c.Label, u.Quiet())
		p.input(ui.CutLeft(&row, width), "option "+c.Name, c)
		ui.CutLeft(&row, 18)
	}
	return render.Rect{X: room.X, Y: rows.Y, W: room.W, H: max(0, room.Bottom()-rows.Y)}
}

// focusControl chooses the run that a view inspects.
func (p *Panel) focusControl() scene.Control {
	c := scene.Control{Key: "focus", Name: "focus", Label: "Run", Kind: "choice"}
	for i, run := range p.state.Runs {
		c.Choices = append(c.Choices, scene.Choice{Value: strconv.Itoa(i + 1), Label: run.Label})
		if run.Focused {
			c.Value = strconv.Itoa(i + 1)
		}
	}
	return c
}
