package plot

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/record"
)

func TestNumbersAreWrittenAsInPrint(t *testing.T) {
	for want, got := range map[string]string{
		"−0.25": Number(-0.25, 3), "1,235": Number(1234.6, 2), "0.63": Number(math.Sqrt(0.4), 2), "10": Number(9.999, 2),
		"3.1×10⁻⁷": Number(3.14e-7, 2), "10⁶": Number(1e6, 3), "−10⁻¹⁰": Number(-1e-10, 3), "2×10¹⁰⁰": Number(2e100, 3),
		"−∞": Number(math.Inf(-1), 3), "undefined": Number(math.NaN(), 3), "−1,000,000": Count(-1e6), "999": Count(999),
		"0%": Percent(0), "<0.1%": Percent(1e-6), "0.3%": Percent(0.003), "48%": Percent(0.481),
		"99.9%": Percent(0.999), ">99.9%": Percent(0.99999), "100%": Percent(1),
		"x₁₂": Variable("x12"), "θ₁ (pm10)": Variable("θ1 (pm10)"), "pm10": Variable("pm10"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, s := range map[string]Scale{
		"−2 −1 0 1 2":          {Lo: -2.1, Hi: 2.1, To: 250},
		"1.0000 1.0001 1.0002": {Lo: 1, Hi: 1.00025, To: 150},
		"0 5×10⁷ 10⁸ 1.5×10⁸":  {Hi: 1.6e8, To: 200},
		"1 2 5 10 20":          {Lo: 1, Hi: 30, To: 300, Log: true},
		"10⁻¹⁵ 10⁻¹⁰ 10⁻⁵ 1":   {Lo: 1e-16, Hi: 10, To: 200, Log: true},
		"":                     {Lo: math.Inf(-1), Hi: 1, To: 100},
	} {
		var labels []string
		for _, tick := range s.Ticks(50) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%+v: got %q, want %q", s, got, want)
		}
	}
}

func TestScalesAtAnyMagnitude(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		lo := math.Pow(10, 200*random.Float64()-100)
		s := Scale{Lo: lo, Hi: lo * (1 + math.Pow(10, 20*random.Float64()-10)), From: 600, To: 100, Log: random.IntN(2) == 0}
		if pixel := 100 + 500*random.Float64(); math.Abs(s.At(s.Invert(pixel))-pixel) > 0.5 {
			t.Fatalf("%+v does not invert at %g", s, pixel)
		}
		ticks := s.Ticks(50)
		for i, tick := range ticks {
			if at := s.At(tick.Value); at < 99.5 || at > 600.5 || (i > 0 && tick.Label == ticks[i-1].Label) {
				t.Fatalf("%+v has the ticks %v", s, ticks)
			}
		}
		if tick, ok := Roundest(s.Lo, s.Hi); len(ticks) < 2 || !ok || !s.Contains(tick.Value) {
			t.Fatalf("%+v has the ticks %v and the roundest value %v", s, ticks, tick)
		}
	}
}

func TestLinesAreCutToTheAxesAndBrokenAtNaN(t *testing.T) {
	a := AxesAt(render.Rect{W: 100, H: 100}, render.ThemeNamed("light"), Axis{Hi: 10}, Axis{Hi: 10})
	var c record.Canvas
	a.Line(&c, []float64{0, 2, 4, 5, 6, 8}, []float64{0, 20, 0, math.NaN(), 5, 5}, render.Stroke{Width: 1})
	got := slices.DeleteFunc(c.Lines[0].Points, func(p render.Point) bool { return !p.Finite() })
	want := []render.Point{{X: 0, Y: 100}, {X: 10, Y: 0}, {X: 30, Y: 0}, {X: 40, Y: 100}, {X: 60, Y: 50}, {X: 80, Y: 50}}
	if !slices.Equal(got, want) || len(c.Lines[0].Points) != len(want)+2 {
		t.Errorf("got %v, want %v in three pieces", got, want)
	}
}

func TestLabelsDodgeEachOther(t *testing.T) {
	var c record.Canvas
	bounds := render.Rect{W: 100, H: 100}
	at := render.Point{X: 95, Y: 98}
	Labels(&c, bounds, render.ThemeNamed("light"),
		[]Label{{Text: "one", At: at}, {Text: "two", At: at}, {Text: "three", At: at}})
	if len(c.Texts) != 3 {
		t.Fatalf("wrote %v", c.Texts)
	}
	for i, text := range c.Texts {
		if text.Box.Right() > 100.001 || text.Box.Bottom() > 100 || (i > 0 && !text.Box.Intersect(c.Texts[i-1].Box).Empty()) {
			t.Errorf("%v is out of bounds or on another", text)
		}
	}
}

func TestGridSuitsTheArea(t *testing.T) {
	six := Multiples{Count: 6, Gap: 10, Left: 40, Bottom: 30, Caption: func(float64) float64 { return 20 },
		Fit: func(w, h float64) (_, _, size float64) { return min(w, 1.4*h), min(h, w/1.4), min(w, 1.4*h) }}
	area := render.Rect{W: 1400, H: 700}
	wide, tall := six.Arrange(area), six.Arrange(render.Rect{W: 390, H: 1500})
	if wide.Plot(2).Y != wide.Plot(0).Y || wide.Plot(3).X != wide.Plot(0).X || tall.Plot(5).X != tall.Plot(0).X {
		t.Errorf("want 3×2 and 1×6, got %v and %v", wide, tall)
	}
	if all := wide.Bounds(); all.X < 40-1e-9 || all.Y < 20-1e-9 || all.Right() > area.W+1e-9 ||
		all.Bottom() > area.H-30+1e-9 {
		t.Errorf("no room for labels around %v", all)
	}
	for i, want := range [][2]bool{{false, true}, {false, false}, {false, false}, {true, true}, {true, false},
		{true, false}} {
		a := wide.Axes(i, render.ThemeNamed("light"), Axis{Hi: 1}, Axis{Hi: 1})
		if got := [2]bool{len(a.x.Ticks) > 0, len(a.y.Ticks) > 0}; got != want {
			t.Errorf("plot %d has ticks on x and y: %v", i, got)
		}
	}
}

func TestShortAxisStillHasAScale(t *testing.T) {
	for _, r := range [][2]float64{{-4, 4}, {-3.2, 3.2}, {0.6, 1.4}, {110, 190}} {
		if ticks := (Scale{Lo: r[0], Hi: r[1], To: 90}).Ticks(50); len(ticks) < 2 {
			t.Errorf("%v has the ticks %v", r, ticks)
		}
	}
}
