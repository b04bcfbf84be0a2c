package plot

import "mlsgd/render"

// Inset is r less a margin on each side. Its size is never negative.
// Inlined at its many calls, it would show in the browser's download.
//
//go:noinline
func Inset(r render.Rect, left, top, right, bottom float64) render.Rect {
	return render.Rect{
		X: r.X + min(left, r.W), Y: r.Y + min(top, r.H), W: max(r.W-left-right, 0), H: max(r.H-top-bottom, 0),
	}
}

// Clamp is the point of r nearest to p.
func Clamp(r render.Rect, p render.Point) render.Point {
	return render.Point{X: max(r.X, min(p.X, r.X+r.W)), Y: max(r.Y, min(p.Y, r.Y+r.H))}
}

// moveInto shifts r as little as puts it within bounds.
func moveInto(bounds, r render.Rect) render.Rect {
	r.X = max(bounds.X, min(r.X, bounds.X+bounds.W-r.W))
	r.Y = max(bounds.Y, min(r.Y, bounds.Y+bounds.H-r.H))
	return r
}

// Beside splits area into a left part, with the given share of the width, and a right one.
func Beside(area render.Rect, share, gap float64) (left, right render.Rect) {
	width := max(area.W-gap, 0) * share
	return Inset(area, 0, 0, area.W-width, 0), Inset(area, width+gap, 0, 0, 0)
}

// Above splits area into an upper part, with the given share of the height, and a lower one.
func Above(area render.Rect, share, gap float64) (upper, lower render.Rect) {
	height := max(area.H-gap, 0) * share
	return Inset(area, 0, 0, 0, area.H-height), Inset(area, 0, height+gap, 0, 0)
}

// Cells cuts area into n equal cells in reading order, with the given number of columns.
func Cells(area render.Rect, n, columns int, gap float64) []render.Rect {
	rows := (n + columns - 1) / columns
	w, h := max((area.W+gap)/float64(columns)-gap, 0), max((area.H+gap)/float64(rows)-gap, 0)
	cells := make([]render.Rect, n)
	for i := range cells {
		cells[i] = render.Rect{X: area.X + float64(i%columns)*(w+gap), Y: area.Y + float64(i/columns)*(h+gap), W: w, H: h}
	}
	return cells
}
