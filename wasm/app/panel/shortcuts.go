package panel

import (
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
		{"", "Tab, Shift+Tab", "Go from control to control", nil},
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
	u := &p.ui
	u.Open(ui.Popup{Title: "Shortcuts", Width: 500, Content: func(c *ui.Column) {
		u.Paragraph(c, "Click the landscape to drop a particle, drag it to pan, and turn the wheel to zoom.", u.Quiet())
		c.Y += 8
		line := func(keys, help string) {
			row := c.Take(25)
			u.Label(ui.CutLeft(&row, 140), keys, u.Strong(ui.TextSize))
			u.Label(row, help, u.Plain())
		}
		for _, s := range p.state.Shortcuts {
			if s.Label != "?" {
				line(s.Label, s.Help)
			}
		}
		for _, s := range p.windowShortcuts() {
			line(s.label, s.help)
		}
	}})
}
