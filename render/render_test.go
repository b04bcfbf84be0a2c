package render

import (
	"math"
	"strings"
	"testing"
)

// linear is a colour in linear light.
func linear(c Color) (light [3]float64) {
	for i, v := range []uint8{c.R, c.G, c.B} {
		if light[i] = float64(v) / 255 / 12.92; v > 10 {
			light[i] = math.Pow((float64(v)/255+0.055)/1.055, 2.4)
		}
	}
	return light
}

func luminance(c [3]float64) float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// cielab is independent of the Oklab in which the maps are made.
func cielab(c [3]float64) [3]float64 {
	f := func(t float64) float64 {
		if t > 0.008856 {
			return math.Cbrt(t)
		}
		return 7.787*t + 16.0/116
	}
	x, y := f((0.4124*c[0]+0.3576*c[1]+0.1805*c[2])/0.9505), f(luminance(c))
	z := f((0.0193*c[0] + 0.1192*c[1] + 0.9505*c[2]) / 1.089)
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// eyes simulate full colour blindness, after Machado, Oliveira and Fernandes.
var eyes = map[string][3][3]float64{
	"normal": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protan": {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deutan": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritan": {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

func apart(eye [3][3]float64, a, b Color) float64 {
	see := func(c Color) (seen [3]float64) {
		light := linear(c)
		for i, row := range eye {
			seen[i] = unit(row[0]*light[0] + row[1]*light[1] + row[2]*light[2])
		}
		return cielab(seen)
	}
	p, q := see(a), see(b)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
}

func TestRunsStayApartToEveryEye(t *testing.T) {
	for _, theme := range Themes {
		for name, eye := range eyes {
			for i, a := range theme.Runs {
				for j, b := range theme.Runs[:i] {
					if d := apart(eye, a, b); d < 15 {
						t.Errorf("%s, %s: runs %d and %d are %.0f apart", theme.Name, name, j, i, d)
					}
				}
				if d := apart(eye, a, theme.Map.At(0)); d < 30 {
					t.Errorf("%s, %s: run %d is %.0f from the low ground", theme.Name, name, i, d)
				}
			}
		}
	}
}

func TestMapsChangeEvenlyInLightness(t *testing.T) {
	for _, theme := range Themes {
		lightness := func(level float64) float64 { return cielab(linear(theme.Map.At(level)))[0] }
		mean := (lightness(1) - lightness(0)) / 8
		for level := 0.0; level < 1; level += 1.0 / 8 {
			if step := lightness(level+1.0/8) - lightness(level); math.Abs(step/mean-1) > 0.15 || math.Abs(step) < 4 {
				t.Errorf("%s: a step of %.2f at %g, against %.2f on average", theme.Name, step, level, mean)
			}
		}
	}
}

func TestTextMeetsWCAGContrast(t *testing.T) {
	for _, theme := range Themes {
		for _, ink := range []Color{theme.Ink, theme.Muted, theme.Accent, theme.Warn} {
			a, b := luminance(linear(ink))+0.05, luminance(linear(theme.Paper))+0.05
			if max(a/b, b/a) < 4.5 {
				t.Errorf("%s: %v has a contrast of %.1f", theme.Name, ink, max(a/b, b/a))
			}
		}
	}
}

func TestTheFontHasWhatIsWritten(t *testing.T) {
	for _, bold := range []bool{false, true} {
		for _, r := range "Az09éßŁőșΩσνϕЖяї∇‖≤≥∞−·×→√∂Σ∑≈∈ℓℝ𝔼⟨⟩ᵀ★⁻⁰¹²³⁹₀₉ₖᵢ…–€" {
			if typefaceOf(bold).letter(r).index == 0 || GlyphMask(r, bold, 20, 0).Rect.Empty() {
				t.Errorf("no %c", r)
			}
		}
		for r := range rune(0x2800) {
			GlyphMask(r*6, bold, 4, 0)
		}
	}
	if GlyphMask('漢', false, 20, 0).Rect.Empty() {
		t.Error("a missing letter leaves no trace")
	}
}

func TestWidths(t *testing.T) {
	style := TextStyle{Size: 20}
	if a, b := TextWidth("1111", style), TextWidth("4080", style); a != b {
		t.Errorf("digits differ in width: %g and %g", a, b)
	}
	if pair, sum := TextWidth("AV", style), TextWidth("A", style)+TextWidth("V", style); pair > sum-0.5 {
		t.Errorf("AV is not kerned: %g against %g", pair, sum)
	}
}

func TestWrapAndShortenFitAndLoseNothing(t *testing.T) {
	style := TextStyle{Size: 13}
	text := "Smoothing  wipes out the ripples;\n\nσ = √(2/ν) Donaudampfschifffahrtsgesellschaft "
	letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for width := -5.0; width < 400; width += 7 {
		lines := Wrap(text, style, width)
		if letters(strings.Join(lines, "")) != letters(text) {
			t.Fatalf("at %g: %q", width, lines)
		}
		for _, line := range append(lines, Shorten(text, style, width)) {
			if width > 30 && TextWidth(line, style) > width+1 {
				t.Errorf("%q is longer than %g", line, width)
			}
		}
	}
}

func TestPrintedRunsStayApartInGrey(t *testing.T) {
	runs := ThemeNamed("print").Runs
	gap := func(i, j int) float64 { return math.Abs(cielab(linear(runs[i]))[0] - cielab(linear(runs[j]))[0]) }
	for i := range runs {
		for j := range i {
			if gap(i, j) < 9 || gap(0, 1) < 30 {
				t.Errorf("runs %d and %d differ by %.0f in lightness", j, i, gap(i, j))
			}
		}
	}
}
