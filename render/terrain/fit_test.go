package terrain

import (
	"math"
	"testing"

	"mlsgd/core/dataset"
	"mlsgd/core/landscape"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// strokes is a canvas that takes only lines, and keeps their points.
type strokes struct {
	render.Canvas
	points []render.Point
}

func (s *strokes) Stroke(line []render.Point, _ render.Stroke) { s.points = append(s.points, line...) }

func TestASteepLineCrossesWhereItShould(t *testing.T) {
	table := &dataset.Table{Names: []string{"x", "y"}, Columns: [][]float64{{0, 5, 10}, {0, 1, 3}}}
	l, err := landscape.FromData(table, landscape.DataOptions{Raw: true})
	if err != nil {
		t.Fatal(err)
	}
	axes := plot.AxesAt(render.Rect{W: 500, H: 300}, render.ThemeNamed(""), plot.Axis{Hi: 10}, plot.Axis{Lo: -1, Hi: 3})
	p, c := dataPanel{Axes: axes, landscape: l, data: l.Data}, &strokes{}
	if err := p.drawCurves(c, [][]float64{{-2e12, 1e12}}, render.Color{}); err != nil || len(c.points) == 0 {
		t.Fatalf("no line: %v", err)
	}
	for _, point := range c.points {
		if math.Abs(point.X-100) > 1 {
			t.Errorf("the line is at %v, where x = 2 is at 100", point.X)
		}
	}
}
