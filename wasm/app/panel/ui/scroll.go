package ui

import "mlsgd/render"

// Scroll is how far a scrolling region has moved. The zero value is at the top.
type Scroll struct {
	offset, most, page float64
	grip               float64 // where on the thumb it is held
}

func (s *Scroll) move(by float64) { s.offset = max(0, min(s.offset+by, s.most)) }

func (s *Scroll) key(name string) bool {
	by, known := map[string]float64{"PageDown": 0.8 * s.page, "PageUp": -0.8 * s.page}[name]
	s.move(by)
	return known
}

// reveal scrolls a box into view, with room for what is written around it.
func (s *Scroll) reveal(box, view render.Rect) {
	box = box.Inset(-min(Row, view.H/8))
	s.move(min(max(0, box.Bottom()-view.Bottom()), box.Y-view.Y))
}

// Scroll lays out content in a box, within a margin, and scrolls it if it is too tall.
func (u *UI) Scroll(box render.Rect, margin float64, s *Scroll, content func(*Column)) {
	u.Add(Widget{Box: box, Wheel: s.move})
	height := 2*margin + u.Measure(func() float64 {
		c := Column{W: box.W - 2*margin}
		content(&c)
		return c.Y
	})
	s.most, s.page = max(0, height-box.H), box.H
	s.move(0)

	canvas, clip, outer := u.Canvas, u.clip, u.scroll
	u.Canvas, u.clip, u.scroll = canvas.Clip(box), clip.Intersect(box), s
	content(&Column{box.X + margin, box.Y + margin - float64(int(s.offset)), box.W - 2*margin})
	u.Canvas, u.clip, u.scroll = canvas, clip, outer
	if s.most >= 1 {
		u.scrollbar(CutRight(&box, 10), s, height)
	}
}

func (u *UI) scrollbar(bar render.Rect, s *Scroll, height float64) {
	thumb := bar
	thumb.H = max(min(Row, bar.H/2), bar.H*bar.H/height)
	travel := bar.H - thumb.H
	thumb.Y += travel * s.offset / s.most
	u.Canvas.Fill(thumb.Inset(3).Rounded(2), u.Tint(u.Theme.Ink, 0.28))
	u.Add(Widget{Box: bar, Drag: func(at render.Point, phase Phase) {
		if phase == Press {
			if s.grip = thumb.H / 2; thumb.Contains(at) {
				s.grip = at.Y - thumb.Y
			}
		}
		s.offset = within((at.Y-s.grip-bar.Y)/travel) * s.most
	}})
}
