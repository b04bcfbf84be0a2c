package still

import (
	"image"
	"math"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/sampler"
)

var black = render.RGB(0)

// ink is the painted area, in CSS pixels.
func ink(c *Canvas) (sum float64) {
	for i := 3; i < len(c.pixels.Pix); i += 4 {
		sum += float64(c.pixels.Pix[i]) / 255
	}
	return sum / (c.view.Scale * c.view.Scale)
}

func TestShapesHaveTheirAreas(t *testing.T) {
	middle := []render.Point{{X: 50.3, Y: 49.6}}
	half := render.Color{A: 128}
	for name, test := range map[string]struct {
		area float64
		draw func(render.Canvas)
	}{
		"disc":       {math.Pi * 36, func(c render.Canvas) { c.Dots(middle, render.Dot{Radius: 6, Fill: black}) }},
		"large disc": {math.Pi * 900, func(c render.Canvas) { c.Dots(middle, render.Dot{Radius: 30, Fill: black}) }},
		"diamond": {2 * 13 * 13, func(c render.Canvas) {
			c.Dots(middle,
				render.Dot{Shape: render.Diamond, Radius: 10, Fill: black})
		}},
		"line from far away": {100 * math.Sqrt(1.04) * 3, func(c render.Canvas) {
			c.Stroke([]render.Point{{X: -1e9, Y: 30 - 2e8}, {X: 1e9, Y: 30 + 2e8}}, render.Stroke{Color: black, Width: 3})
		}},
		"broken line": {2 * (60 + math.Pi), func(c render.Canvas) {
			c.Stroke([]render.Point{{X: 10, Y: 10}, {X: 40, Y: 10}, render.Break, {X: 10, Y: 80}, {X: 40, Y: 80}}, render.Stroke{
				Color: black, Width: 2,
			})
		}},
		"huge polygon, clipped twice": {30 * 20, func(c render.Canvas) {
			c.Clip(render.Rect{X: 10, Y: 10, W: 50, H: 20}).Clip(render.Rect{X: 30, W: 99, H: 99}).
				Fill([]render.Point{{X: -1e300, Y: -1e300}, {X: 1e300, Y: -1e300}, {Y: 1e300}}, black)
		}},
		"mesh without seam or overlap": {80 * 80 * 128 / 255, func(c render.Canvas) {
			v := func(x, y float32) render.Vertex { return render.Vertex{X: x, Y: y, Color: half} }
			c.Mesh([]render.Vertex{v(10, 10), v(90, 10), v(90, 90), v(10, 10), v(10, 90), v(90, 90), v(0, 0), v(5, 9),
				v(float32(math.NaN()), 0)})
		}},
	} {
		for _, scale := range []float64{1, 2, 3} {
			c := New(100, 100, scale)
			if test.draw(c); math.Abs(ink(c)/test.area-1) > 0.02 {
				t.Errorf("%s at scale %g covers %.1f, want %.1f", name, scale, ink(c), test.area)
			}
		}
	}
}

func TestUprightLinesAreSharp(t *testing.T) {
	for _, scale := range []float64{1, 1.25, 2} {
		c := New(40, 40, scale)
		c.Stroke([]render.Point{{X: 20.3, Y: -9}, {X: 20.3, Y: 50}}, render.Stroke{Color: black, Width: 1})
		for x := range c.pixels.Rect.Dx() {
			if a := c.pixels.RGBAAt(x, 20).A; a != 0 && a != 255 {
				t.Errorf("at scale %g, pixel %d is grey", scale, x)
			}
		}
	}
}

func TestTextLiesWhereItIsMeasured(t *testing.T) {
	style := render.TextStyle{Size: 30, Color: black, Align: render.Center}
	for _, style.Vertical = range []bool{false, true} {
		c := New(200, 200, 1)
		c.Text("HIGH", render.Point{X: 100, Y: 100}, style)
		var inked image.Rectangle
		for i := range 200 * 200 {
			if c.pixels.Pix[4*i+3] > 127 {
				inked = inked.Union(image.Rect(i%200, i/200, i%200+1, i/200+1))
			}
		}
		length := inked.Dx()
		if style.Vertical {
			length = inked.Dy()
		}
		if off := inked.Min.Add(inked.Max).Sub(image.Pt(200, 200)); !off.In(image.Rect(-1, -1, 2, 2)) ||
			math.Abs(render.TextWidth("HIGH", style)-float64(length)) > 6 {
			t.Errorf("vertical %v: ink in %v", style.Vertical, inked)
		}
	}
}

func TestHeat(t *testing.T) {
	draw := func(level func(x, y float64) float64) (*image.RGBA, *render.ColorMap) {
		c, h := New(100, 100, 1), sampler.Field(21, 21, 4, level)
		c.Heat(render.Rect{X: 0.5, W: 100, H: 100}, h)
		return c.pixels, h.Map
	}
	ramp, m := draw(func(x, _ float64) float64 { return x })
	for x := 8; x < 93; x++ {
		darker := int(m.At(float64(x)/100).G) - int(ramp.RGBAAt(x, 50).G)
		if x%25 == 0 && darker < 15 || x%25 != 0 && (darker < -1 || darker > 1) {
			t.Errorf("column %d of a ramp is %d darker than its level", x, darker)
		}
	}
	plateau, _ := draw(func(_, _ float64) float64 { return 0.5 })
	if got := plateau.RGBAAt(40, 40); render.Color(got) != m.At(0.5) {
		t.Errorf("a plateau on a contour is %v", got)
	}
	holed, _ := draw(func(x, _ float64) float64 { return 0.6 + 0*math.Sqrt(x-0.5) })
	seen := map[render.Color]bool{}
	for x := 1; x < 100; x++ {
		if got := render.Color(holed.RGBAAt(x, 50)); x < 47 {
			seen[got] = true
		} else if x > 48 && got != m.At(0.6) {
			t.Errorf("column %d, beside a hole, is %v", x, got)
		}
	}
	if !seen[m.Undefined] || !seen[m.Hatch] {
		t.Errorf("the hole is not hatched: %v", seen)
	}
}

func TestAnEmptyClipStopsEverything(t *testing.T) {
	c := New(sampler.Width, sampler.Height, 1)
	for _, r := range []render.Rect{{X: 50, Y: 50, W: -9, H: 9}, {X: 9999, W: 9, H: 9}, {X: math.NaN(), W: 9, H: 9}} {
		sampler.Draw(c.Clip(r))
	}
	if ink(c) != 0 {
		t.Error(ink(c))
	}
}

func BenchmarkSampler(b *testing.B) {
	for b.Loop() {
		sampler.Draw(New(sampler.Width, sampler.Height, 2))
	}
}
