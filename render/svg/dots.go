package svg

import (
	"fmt"
	"math"

	"mlsgd/render"
	"mlsgd/render/raster"
	"mlsgd/render/still"
)

// mostMarks is how many dots of one call stay vectors; viewers choke on more.
const mostMarks = 100_000

func (c canvas) Dots(at []render.Point, d render.Dot) {
	if !(d.Radius > 0) {
		return
	}
	if len(at) > mostMarks {
		c.rasterise(c.area, func(s *still.Canvas) { s.Dots(at, d) })
		return
	}
	if len(at) > raster.Crowd {
		d = render.Dot{Radius: d.Radius, Fill: d.Fill}
	}
	visible := c.area.Inset(-2*d.Radius - 2)
	d.Radius = math.Round(d.Radius*100) / 100
	for _, p := range at {
		if visible.Contains(p) {
			c.element(`<use xlink:href="#mark%d" x="%s" y="%s"/>`, c.mark(d), number(p.X), number(p.Y))
		}
	}
}

// mark defines a dot's look, once.
func (d *document) mark(dot render.Dot) int {
	id, defined := d.marks[dot]
	if defined {
		return id
	}
	id = len(d.marks)
	d.marks[dot] = id
	shape := fmt.Sprintf(`circle r="%s"`, number(dot.Radius))
	if outline := dot.Shape.Outline(dot.Radius); outline != nil {
		shape = fmt.Sprintf(`path d="%sZ"`, appendPath(nil, outline, 1))
	}
	body, rim := paint("fill", dot.Fill), 2*dot.EdgeWidth()
	if dot.Shape == render.Ring {
		body, rim = `fill="none" `+pen(dot.Fill, dot.RingWidth()), rim+dot.RingWidth()
	}
	d.printf(`<defs><g id="mark%d">`, id)
	if dot.Edge.A > 0 {
		d.printf(`<%s fill="none" %s/>`, shape, pen(dot.Edge, rim))
	}
	d.printf("<%s %s/></g></defs>\n", shape, body)
	return id
}
