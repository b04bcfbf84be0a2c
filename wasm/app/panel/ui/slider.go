package ui

import "mlsgd/render"

// Slider is a share from 0 to 1.
type Slider struct {
	ID    string
	Share float64
	Step  float64 // of an arrow key; PageUp and PageDown move a tenth
	// Change is told each new share, and whether the user has let go.
	Change func(share float64, final bool)
}

// Slider draws a track with a knob.
func (u *UI) Slider(box render.Rect, s Slider) {
	const knob = 7
	track := Middle(render.Rect{X: box.X + knob, Y: box.Y, W: box.W - 2*knob, H: box.H}, 4)
	u.Canvas.Fill(track.Rounded(2), u.Tint(u.Theme.Ink, 0.14))
	filled := track
	filled.W *= within(s.Share)
	u.Canvas.Fill(filled.Rounded(2), u.Theme.Accent)
	u.Knob(box, track, s)
}

// Knob is a slider over a track that the caller has drawn.
func (u *UI) Knob(box, track render.Rect, s Slider) {
	s.Share = within(s.Share)
	at, radius := render.Point{X: track.X + track.W*s.Share, Y: track.Center().Y}, 6.5
	if u.held != nil && u.held.ID == s.ID {
		// The knob keeps up with the pointer even when the picture lags.
		at.X, radius = min(max(u.pointer.X, track.X), track.Right()), 7.5
	} else if u.hover == s.ID {
		radius = 7.5
	}
	u.Canvas.Dots([]render.Point{at}, render.Dot{Radius: radius, Fill: u.Theme.Accent, Edge: u.Theme.Paper})
	u.Ring(s.ID, render.Rect{X: at.X, Y: at.Y}.Inset(-radius-1), radius+1)
	u.Add(Widget{
		ID: s.ID, Box: box, Cursor: Hand,
		Drag: func(at render.Point, phase Phase) { s.Change(within((at.X-track.X)/track.W), phase == Release) },
		Key: func(name string) bool {
			by, known := map[string]float64{
				"ArrowLeft": -s.Step, "ArrowDown": -s.Step, "ArrowRight": s.Step, "ArrowUp": s.Step,
				"PageDown": -0.1, "PageUp": 0.1, "Home": -1, "End": 1,
			}[name]
			if known {
				s.Change(within(s.Share+by), true)
			}
			return known
		},
	})
}

// within clamps a share to [0, 1], and takes NaN to 0.
func within(share float64) float64 {
	if share > 0 {
		return min(share, 1)
	}
	return 0
}
