package panel

import (
	"math"
	"slices"
	"strings"

	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// windowShortcut is a key that only the desktop has.
type windowShortcut struct {
	key, label, help string
	do               func()
}

func (p *Panel) windowShortcuts() []windowShortcut {
	return []windowShortcut{
		{"", "Tab", "Go to the next control; with Shift, back", nil},
		{"Ctrl+,", "Ctrl+,", "Show or hide the settings", p.toggleDrawer},
		{"Ctrl+o", "Ctrl+O", "Open a scene or a CSV", p.chooseToOpen},
		{"Ctrl+s", "Ctrl+S", "Save the scene", p.saveScene},
		{"Ctrl+e", "Ctrl+E", "Export", p.openExport},
		{"Ctrl+v", "Ctrl+V", "Open the link on the clipboard", p.pasteScene},
		{"", "F11", "Fill the screen", nil},
		{"?", "?", "Show this list", p.openHelp},
	}
}

// shortcut takes a key that no control wanted.
func (p *Panel) shortcut(key string) {
	for _, s := range p.windowShortcuts() {
		if s.key == key {
			p.ui.Commit()
			s.do()
			return
		}
	}
	if key == "Escape" {
		p.notice = notice{}
	}
	p.send("", app.Command{Do: "key", Value: key})
}

func (p *Panel) openHelp() {
	u, shortcuts := &p.ui, slices.Clone(p.state.Shortcuts)
	for _, s := range p.windowShortcuts() {
		shortcuts = append(shortcuts, app.Shortcut{Label: s.label, Help: s.help})
	}
	const columnWidth, keysWidth = 400, 108
	u.Open(ui.Popup{Title: "Shortcuts", Width: 2*columnWidth + 40, Content: func(c *ui.Column) {
		u.Paragraph(c, "Click the landscape to drop a particle, drag it to pan, and turn the wheel to zoom.", u.Quiet())
		columns, top := max(1, int(c.W/columnWidth)), c.Y+10
		for i, part := range slices.Collect(slices.Chunk(shortcuts, (len(shortcuts)+columns-1)/columns)) {
			column := ui.Column{X: c.X + float64(i*columnWidth), Y: top, W: c.W / float64(columns)}
			for _, s := range part {
				row := column.Take(28)
				p.keycaps(ui.Middle(ui.CutLeft(&row, keysWidth), 22), s.Label)
				u.Label(row, s.Help, u.Plain())
			}
			c.Y = max(c.Y, column.Y)
		}
	}})
}

func (p *Panel) keycaps(row render.Rect, keys string) {
	u, t := &p.ui, p.ui.Plain()
	t.Size, t.Align = 12, render.Center
	for key := range strings.FieldsSeq(keys) {
		box := ui.CutLeft(&row, max(row.H, math.Ceil(render.TextWidth(key, t))+10))
		if key != "…" {
			u.Plate(box, u.Tint(u.Theme.Ink, 0.04), u.Tint(u.Theme.Ink, 0.18))
		}
		u.Label(box, key, t)
		ui.CutLeft(&row, 3)
	}
}
