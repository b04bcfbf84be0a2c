package render

// Theme is the colours and weights of a picture.
type Theme struct {
	Name                                  string
	Paper, Ink, Muted, Grid, Accent, Warn Color
	Runs                                  [6]Color // after Okabe and Ito; see RunDot and RunStroke
	Map                                   *ColorMap
	TextSize                              float64 // of labels; ticks are smaller and titles larger
	LineWidth                             float64 // of a curve
	// Printed is set for paper: panels are lettered, and colour may be lost, so lines need their dashes.
	Printed bool
}

// Themes are the light, dark, projector and print themes.
var Themes = []*Theme{&light, &dark, &projector, &printed}

// ThemeNamed returns the theme of that name, or else the light one.
func ThemeNamed(name string) *Theme {
	for _, t := range Themes {
		if t.Name == name {
			return t
		}
	}
	return &light
}

// Colour is never the only cue: each run also has a shape and a dash.
var (
	runShapes = [6]Shape{Circle, Diamond, Triangle, Square, Plus, Ring}
	runDashes = [6][]float64{nil, {5, 2.5}, {0.5, 2.2}, {5, 2.2, 0.5, 2.2}, {9, 3}, {2, 2.5}}
)

// RunDot is the mark of a run's particles.
func (t *Theme) RunDot(run int, radius float64) Dot {
	run %= len(t.Runs)
	return Dot{Shape: runShapes[run], Radius: radius, Fill: t.Runs[run], Edge: Fade(t.Paper, 0.85)}
}

// RunStroke is the line of a run's curves.
func (t *Theme) RunStroke(run int) Stroke {
	run %= len(t.Runs)
	s := Stroke{Color: t.Runs[run], Width: t.LineWidth}
	for _, length := range runDashes[run] {
		s.Dash = append(s.Dash, length*t.LineWidth)
	}
	return s
}

// In every map the low ground, where particles gather, is nearest to the paper,
// and chroma stays well under that of the runs.
var (
	light = Theme{
		Name: "light", Paper: RGB(0xffffff), Ink: RGB(0x1f2530), Muted: RGB(0x636c7a), Grid: RGB(0xe3e6eb),
		Accent: RGB(0x1f62c4), Warn: RGB(0xbb2d24),
		Runs: [6]Color{RGB(0xd9530a), RGB(0x1456b8), RGB(0x009474), RGB(0xc561a8), RGB(0xdba000), RGB(0x2b2b33)},
		Map: &ColorMap{
			Colors: ramp(oklab{0.985, -0.002, 0.022}, oklab{0, -0.043, -0.010}, oklab{0.60, -0.016, -0.068}),
			Line:   Fade(RGB(0x24405e), 0.26), Undefined: RGB(0xf3f3f4), Hatch: RGB(0xc6c9cf),
		},
		TextSize: 13, LineWidth: 1.75,
	}
	dark = Theme{
		Name: "dark", Paper: RGB(0x14171c), Ink: RGB(0xe7eaef), Muted: RGB(0x9aa3b1), Grid: RGB(0x2c323c),
		Accent: RGB(0x74aefc), Warn: RGB(0xff8a7d),
		Runs: [6]Color{RGB(0xff8a3d), RGB(0x7cbfff), RGB(0x12b07a), RGB(0xdc79b8), RGB(0xf5e04a), RGB(0xf4f4f8)},
		Map: &ColorMap{
			Colors: ramp(oklab{0.21, 0.002, -0.032}, oklab{0, -0.026, -0.042}, oklab{0.60, -0.046, 0.002}),
			Line:   Fade(RGB(0xd5e6f5), 0.2), Undefined: RGB(0x1c1f24), Hatch: RGB(0x454b55),
		},
		TextSize: 13, LineWidth: 1.75,
	}
	projector = Theme{
		Name: "projector", Paper: RGB(0xffffff), Ink: RGB(0x000000), Muted: RGB(0x3c434e), Grid: RGB(0xc9ced6),
		Accent: RGB(0x0b4fb3), Warn: RGB(0xb01e16), Runs: light.Runs,
		Map: &ColorMap{
			Colors: ramp(oklab{0.99, -0.002, 0.026}, oklab{0, -0.054, -0.012}, oklab{0.55, -0.018, -0.084}),
			Line:   Fade(RGB(0x14283f), 0.42), Undefined: RGB(0xf0f0f1), Hatch: RGB(0xa5a9b1),
		},
		TextSize: 18, LineWidth: 3,
	}
	// The runs differ in lightness, the first two most.
	printed = Theme{
		Name: "print", Paper: RGB(0xffffff), Ink: RGB(0x000000), Muted: RGB(0x454545), Grid: RGB(0xdcdcdc),
		Accent: RGB(0x0a2a6b), Warn: RGB(0x9c1a12),
		Runs: [6]Color{RGB(0xe0620f), RGB(0x0a2a6b), RGB(0x00806a), RGB(0x9a2010), RGB(0x56b4e9), RGB(0x101010)},
		Map: &ColorMap{
			Colors: ramp(oklab{1, 0, 0}, oklab{0, -0.012, -0.012}, oklab{0.7, -0.012, -0.034}),
			Line:   Fade(RGB(0x000000), 0.3), Undefined: RGB(0xf3f3f3), Hatch: RGB(0xaaaaaa),
		},
		TextSize: 13, LineWidth: 1.75, Printed: true,
	}
)
