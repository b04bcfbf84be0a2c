package terrain

import (
	"cmp"
	"math"

	"mlsgd/core/landscape"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// The cells of all surfaces in a picture together: few enough on screen to orbit smoothly.
const (
	liveCells  = 13_000
	stillCells = 40_000
)

// surface is a shape seen by a camera.
type surface struct {
	*shape
	camera
	window   landscape.Box
	occluded []float32
}

func (g Background) drawSurfacePanel(c render.Canvas, area render.Rect, f *view.Frame, runs []int) view.Panel {
	t := f.Theme
	panel := view.Panel{Run: g.Run, Rect: area, Kind: view.Surface}
	rect := plot.Inset(area, 2.8*t.TextSize, t.TextSize, 0.6*t.TextSize, 1.2*t.TextSize)
	if rect.Empty() {
		return panel
	}
	cells := stillCells
	if f.Live {
		cells = liveCells
	}
	side := int(math.Sqrt(float64(cells*len(runs)) / float64(len(f.Plan.Runs))))
	g.Slot += "/surface"
	field, err := g.need(f, [2]int{side, side}, [2]int{side, side})
	if err != nil {
		plot.Notice(c, area, t, err.Error())
	}
	if field == nil {
		return panel
	}

	buffer := scratches.Get().(*scratch)
	defer scratches.Put(buffer)
	proportion := cmp.Or(g.proportion(f), 1)
	s := surface{shape: field.shapeOf(proportion), window: field.Job.Window}
	s.camera = newCamera(rect, f.Plan.View.Orbit, proportion, s.shape)
	s.occluded = s.occlusion(buffer, &s.camera)

	inside := c.Clip(area)
	g.Window = s.window
	x, y := g.axes(f)
	s.drawFloor(inside, area, t, x, y)
	inside.Mesh(s.mesh(buffer, &s.camera, t.Map))
	s.drawLines(inside, buffer, t)
	s.drawUpright(inside, area, t, quantity(f, field.Job.Sigma))
	s.projector(area).drawRuns(inside, f, runs)
	s.drawGoal(inside, f)
	noteField(c, area, f, field)
	if field.Gap != nil {
		u, v := s.shares(field.Gap[0], field.Gap[1])
		labelGap(c, area, t, s.at(u, v, 0))
	}
	return panel
}

func (s *surface) shares(x, y float64) (u, v float64) {
	return (x - s.window[0].Lo) / (s.window[0].Hi - s.window[0].Lo),
		(y - s.window[1].Lo) / (s.window[1].Hi - s.window[1].Lo)
}

// place is the pixel of the surface above (u, v), and whether the eye can see it, give or take slack pixels.
func (s *surface) place(u, v, slack float64) (p render.Point, seen bool) {
	if !(u >= 0 && u <= 1 && v >= 0 && v <= 1) {
		return render.Break, false
	}
	x, y := u*float64(s.w-1), v*float64(s.h-1)
	i, j := min(int(x), s.w-2), min(int(y), s.h-2)
	n, tx, ty := j*s.w+i, float32(x-float64(i)), float32(y-float64(j))
	a, b, c, d := (1-tx)*(1-ty), tx*(1-ty), (1-tx)*ty, tx*ty
	z := a*s.heights[n] + b*s.heights[n+1] + c*s.heights[n+s.w] + d*s.heights[n+s.w+1]
	depth := a*s.occluded[n] + b*s.occluded[n+1] + c*s.occluded[n+s.w] + d*s.occluded[n+s.w+1]
	return s.at(u, v, float64(z)), float64(depth)*s.rise <= slack
}

func (s *surface) projector(rect render.Rect) projector {
	return projector{
		rect: rect, crowds: true,
		project: func(to []render.Point, xs, ys []float64) []render.Point {
			to, added := extend(to, len(xs))
			x, y := s.window[0], s.window[1]
			perX, perY := 1/(x.Hi-x.Lo), 1/(y.Hi-y.Lo)
			for i := range added {
				p, seen := s.place((xs[i]-x.Lo)*perX, (ys[i]-y.Lo)*perY, 3) // a dot shows over a ridge that hides its centre
				added[i] = p
				if !seen {
					added[i] = render.Break
				}
			}
			return to
		},
		projectHidden: s.projectHidden,
		edge: func(x, y float64) render.Point {
			u, v := s.shares(x, y)
			u, v = max(0, min(u, 1)), max(0, min(v, 1))
			if p, _ := s.place(u, v, 0); p.Finite() {
				return p
			}
			return s.at(u, v, 0) // on the floor, where f is undefined
		},
	}
}

// projectHidden projects points as if the surface were glass. One beyond the rim is put at the rim's height.
func (s *surface) projectHidden(to []render.Point, xs, ys []float64) []render.Point {
	for i := range xs {
		u, v := s.shares(xs[i], ys[i])
		rimU, rimV := max(0, min(u, 1)), max(0, min(v, 1))
		p, _ := s.place(rimU, rimV, 0)
		from, over := s.at(rimU, rimV, 0), s.at(u, v, 0)
		to = append(to, render.Point{X: p.X + over.X - from.X, Y: p.Y + over.Y - from.Y})
	}
	return to
}

// drawLines draws the contours and the rim, where they are in sight.
func (s *surface) drawLines(c render.Canvas, buffer *scratch, t *render.Theme) {
	line := buffer.line[:0]
	for i := 0; i+4 <= len(s.contours); i += 4 {
		from, seen := s.place(float64(s.contours[i]), float64(s.contours[i+1]), 0.3)
		if to, also := s.place(float64(s.contours[i+2]), float64(s.contours[i+3]), 0.3); seen && also {
			line = append(line, from, to, render.Break)
		}
	}
	c.Stroke(line, render.Stroke{Color: render.Fade(t.Map.Line, 0.8), Width: 0.42 * t.LineWidth})

	line = line[:0]
	for side := range 4 {
		for i := range s.w {
			u, v := float64(i)/float64(s.w-1), float64(side%2)
			if side >= 2 {
				u, v = v, u
			}
			p, seen := s.place(u, v, 0.3)
			if !seen {
				p = render.Break
			}
			line = append(line, p)
		}
		line = append(line, render.Break)
	}
	c.Stroke(line, render.Stroke{Color: render.Fade(t.Muted, 0.7), Width: 0.45 * t.LineWidth})
	buffer.line = line
}

// drawGoal plants a pin at each minimiser, so that it can be found behind a ridge.
func (s *surface) drawGoal(c render.Canvas, f *view.Frame) {
	goal, _ := goalOf(f)
	slice := f.Plan.View.Slice
	for _, x := range goal.Points {
		u, v := s.shares(x[slice[0]], x[slice[1]])
		foot, seen := s.place(u, v, 3)
		if !foot.Finite() {
			continue
		}
		var xs, ys []float64
		for _, p := range plot.Ellipse(render.Point{X: x[slice[0]], Y: x[slice[1]]}, goal.Radius, goal.Radius) {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
		c.Stroke(s.projector(render.Rect{}).project(nil, xs, ys), arrivalStroke(f.Theme))
		head, pin := render.Point{X: foot.X, Y: foot.Y - 2.6*f.Theme.TextSize*s.cos}, arrivalStroke(f.Theme)
		if !seen {
			pin.Dash = []float64{1.5, 3}
		}
		c.Stroke([]render.Point{foot, head}, pin)
		plot.Mark(c, head, goalDot(f.Theme))
	}
}
