// Package sampler draws some of everything that a Canvas can, awkward cases
// included, so that tests can hold one canvas against another.
package sampler

import (
	"image"
	"math"
	"math/rand/v2"

	"mlsgd/render"
)

// The size of the test picture.
const Width, Height = 720, 480

// Field samples a function of the unit square.
func Field(w, h, contours int, level func(x, y float64) float64) *render.Heat {
	heat := &render.Heat{W: w, H: h, Contours: contours, Map: render.ThemeNamed("light").Map}
	for i := range w * h {
		heat.Levels = append(heat.Levels, float32(level(float64(i%w)/float64(w-1), float64(i/w)/float64(h-1))))
	}
	return heat
}

// Draw paints the test picture.
func Draw(c render.Canvas) {
	t := render.ThemeNamed("light")
	c.Fill(render.Rect{W: Width, H: Height}.Corners(), t.Paper)
	fields(c, t)
	shapes(c.Clip(render.Rect{X: 10, Y: 250, W: 460, H: 220}), t)

	for i, s := range []string{"‖∇f‖ ≤ 10⁻³ · x₁ → ∞", "Årsinntekt Größe Цена", "σ = √(2/ν) ∂ Σ 𝔼 ℝ 1,011"} {
		c.Text(s, render.Point{X: 610, Y: 265 + 24*float64(i)}, render.TextStyle{
			Size: 13 + 2*float64(i), Color: t.Ink, Align: render.Center, Bold: i == 1,
		})
	}
	c.Text("upwards", render.Point{X: 490, Y: 400}, render.TextStyle{
		Size: 13, Color: t.Muted, Align: render.Center, Vertical: true,
	})
	c.Text("with a halo", render.Point{X: 220, Y: 30}, render.TextStyle{
		Size: 13, Color: t.Ink, Halo: t.Paper, Align: render.Right,
	})

	corner := func(x, y float32, run int) render.Vertex { return render.Vertex{X: x, Y: y, Color: t.Runs[run]} }
	c.Mesh([]render.Vertex{corner(510, 350, 0), corner(600, 360, 1), corner(520, 460, 2), corner(600, 360, 1),
		corner(520, 460, 2), corner(610, 450, 3)})
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	for i, color := range t.Runs {
		img.SetNRGBA(i%3, i/3, render.Fade(color, 1-float64(i)/8))
	}
	c.Image(render.Rect{X: 620, Y: 370, W: 90, H: 60}, img)
}

func fields(c render.Canvas, t *render.Theme) {
	c.Heat(render.Rect{X: 10, Y: 10, W: 230, H: 230}, Field(30, 30, 12, func(x, y float64) float64 {
		return 0.2 + 1.2*((x-0.5)*(x-0.5)+(y-0.5)*(y-0.5)) + 0.1*math.Cos(19*x) + 0.1*math.Cos(19*y)
	}))
	// A hole, a cliff, and a plateau right on a contour.
	c.Heat(render.Rect{X: 250, Y: 10, W: 220, H: 230}, Field(90, 70, 10, func(x, y float64) float64 {
		if x > 0.75 {
			return 0.5
		}
		return min(1, math.Sqrt(math.Hypot(x-0.35, y-0.5)-0.2))
	}))
	random := rand.New(rand.NewPCG(1, 2))
	cloud := make([]render.Point, 20000)
	for i := range cloud {
		cloud[i] = render.Point{X: 600 + 45*random.NormFloat64(), Y: 125 + 45*random.NormFloat64()}
	}
	cloud[0] = render.Break
	c.Clip(render.Rect{X: 480, Y: 10, W: 230, H: 230}).Dots(cloud, render.Dot{
		Radius: 1, Fill: render.Fade(t.Runs[1], 0.3),
	})
	for run := range t.Runs {
		for i := range 12 {
			cloud[i] = render.Point{X: 20 + 210*random.Float64(), Y: 45 + 185*random.Float64()}
		}
		c.Dots(cloud[:12], t.RunDot(run, 2.5))
	}
}

func shapes(c render.Canvas, t *render.Theme) {
	var band []render.Point
	for x := -200.0; x <= 200; x += 4 {
		band = append(band, render.Point{X: 220 - math.Abs(x), Y: 420 + 15*math.Sin(math.Abs(x)/20) + x/10})
	}
	c.Fill(band, render.Fade(t.Runs[0], 0.3))
	for run := range t.Runs {
		var line []render.Point
		for x := 0.0; x < 220; x += 3 {
			line = append(line, render.Point{X: x, Y: 270 + 18*float64(run) + 10*math.Sin(x/15)})
		}
		c.Stroke(line, t.RunStroke(run))
	}
	for shape := range render.Ring + 1 {
		c.Dots([]render.Point{{X: 250 + 28*float64(shape), Y: 270}}, render.Dot{
			Shape: shape, Radius: 7, Fill: t.Accent, Edge: t.Ink,
		})
	}
	c.Dots([]render.Point{{X: 280, Y: 330}}, render.Dot{Shape: render.Ring, Radius: 30, Fill: t.Warn})
	c.Dots([]render.Point{{X: 350, Y: 330}}, render.Dot{Shape: render.Star, Radius: 22, Fill: t.Runs[4]})
	c.Stroke([]render.Point{{X: 400, Y: 360}, {X: 415, Y: 300}, {X: 430, Y: 360}, {X: 455, Y: 340}}, render.Stroke{
		Color: t.Ink, Width: 5,
	})
	c.Stroke(render.Closed(render.Rect{X: 250.3, Y: 380.3, W: 80, H: 50}.Corners()), render.Stroke{Color: t.Ink, Width: 1})
	c.Fill(render.Rect{X: 345, Y: 380, W: 80, H: 50}.Rounded(10), t.Runs[2])
	c.Stroke([]render.Point{{X: -1e300, Y: 455}, {X: 300, Y: 450}, render.Break, {X: 320, Y: 450}, {X: 1e9, Y: 1e8},
		{X: math.Inf(1)}},
		render.Stroke{Color: t.Muted, Width: 0.6, Dash: []float64{4, 3}})
}
