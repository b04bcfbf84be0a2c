package render

import (
	"image/color"
	"math"
)

// Color is sRGB with alpha that is not premultiplied. The zero Color is transparent.
type Color = color.NRGBA

// RGB is the opaque colour written 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Fade multiplies a colour's alpha by an opacity from 0 to 1.
func Fade(c Color, opacity float64) Color {
	c.A = uint8(float64(c.A)*unit(opacity) + 0.5)
	return c
}

// Mix is a at t = 0 and b at t = 1.
func Mix(a, b Color, t float64) Color {
	t = unit(t)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return Color{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// unit clamps t to [0, 1], and takes NaN to 0.
func unit(t float64) float64 {
	if t > 0 {
		return min(t, 1)
	}
	return 0
}

// ColorMap gives the colours of a Heat.
type ColorMap struct {
	Colors    [256]Color // from level 0 to level 1
	Line      Color      // contours
	Undefined Color      // the ground where the field is undefined
	Hatch     Color      // the stripes on that ground
}

// At is the colour of a level from 0 to 1, or Undefined for NaN.
func (m *ColorMap) At(level float64) Color {
	if math.IsNaN(level) {
		return m.Undefined
	}
	return m.Colors[int(unit(level)*255+0.5)]
}

// oklab is a colour in a space where equal distances look equally different.
type oklab struct{ l, a, b float64 }

// ramp follows a parabola through three colours. Lightness changes at a
// constant rate, so the map is perceptually uniform and survives greyscale.
func ramp(low, middle, high oklab) (colors [256]Color) {
	for i := range colors {
		t := float64(i) / 255
		through := func(p, q, r float64) float64 { return p + t*(r-p) + 4*t*(1-t)*(q-(p+r)/2) }
		colors[i] = oklab{low.l + t*(high.l-low.l), through(low.a, middle.a, high.a),
			through(low.b, middle.b, high.b)}.color()
	}
	return colors
}

func (c oklab) color() Color {
	cube := func(x float64) float64 { return x * x * x }
	l := cube(c.l + 0.3963377774*c.a + 0.2158037573*c.b)
	m := cube(c.l - 0.1055613458*c.a - 0.0638541728*c.b)
	s := cube(c.l - 0.0894841775*c.a - 1.2914855480*c.b)
	return Color{
		R: gamma(4.0767416621*l - 3.3077115913*m + 0.2309699292*s),
		G: gamma(-1.2684380046*l + 2.6097574011*m - 0.3413193965*s),
		B: gamma(-0.0041960863*l - 0.7034186147*m + 1.7076147010*s),
		A: 255,
	}
}

func gamma(linear float64) uint8 {
	encoded := 12.92 * linear
	if linear > 0.0031308 {
		encoded = 1.055*math.Pow(linear, 1/2.4) - 0.055
	}
	return uint8(unit(encoded)*255 + 0.5)
}
