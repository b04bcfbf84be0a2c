package svg

import (
	"fmt"
	"math"

	"mlsgd/render"
)

func (d *document) Marks(at []render.Point, dot render.Dot) {
	dot.Radius = math.Round(dot.Radius*100) / 100
	id := d.mark(dot)
	for _, p := range at {
		d.element(`<use xlink:href="#mark%d" x="%s" y="%s"/>`, id, number(p.X), number(p.Y))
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
		shape = fmt.Sprintf(`path d="%sZ"`, appendPath(nil, outline))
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
