package panel

import (
	"slices"
	"strings"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app/panel/ui"
)

// checkboxes gives each choice a switch on a row of its own, starting with row.
func (p *Panel) checkboxes(c *ui.Column, row render.Rect, s scene.Control) {
	const switchWidth = 44
	c.Y -= rowGap
	for i, choice := range s.Choices {
		if i > 0 {
			row.Y = c.Take(ui.Row).Y
		}
		label := row
		box := ui.CutLeft(&label, switchWidth)
		p.ui.Switch(box, "set "+s.Name+" "+choice.Label, slices.Contains(s.Checked, choice.Value), func(on bool) {
			next := slices.DeleteFunc(slices.Clone(s.Checked), func(value string) bool { return value == choice.Value })
			if on {
				next = append(next, choice.Value)
			}
			// With none, the default would come back.
			if len(next) > 0 {
				p.sets(s.Key, strings.Join(next, ","))()
			}
		})
		p.ui.Label(label, choice.Label, p.ui.Plain())
	}
	c.Y += rowGap
}
