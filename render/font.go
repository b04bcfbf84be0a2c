package render

import (
	_ "embed"
	"image"
	"image/draw"
	"iter"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// fonts/subset.py makes these.
var (
	//go:embed fonts/regular.ttf
	regularFile []byte
	//go:embed fonts/semibold.ttf
	semiboldFile []byte
	//go:embed fonts/signs.ttf
	signsFile []byte
)

// BaselineDrop is how far the baseline lies below the middle of a text, in
// units of its size: half the height of a capital.
const BaselineDrop = 0.364

// measuringSize is large enough that rounding to 1/64 pixel does not matter.
const measuringSize = 256

// typeface is one weight, with the maths signs behind it.
type typeface struct {
	sync.Mutex
	bold    bool
	fonts   [2]*opentype.Font
	buffer  sfnt.Buffer
	letters map[rune]letter
	kerning map[[2]rune]float64
}

type letter struct {
	font    *opentype.Font // nil for a letter from the browser's fonts
	index   sfnt.GlyphIndex
	advance float64 // in units of the text's size
}

var regular, semibold = loadTypeface(regularFile, false), loadTypeface(semiboldFile, true)

func loadTypeface(file []byte, bold bool) func() *typeface {
	return sync.OnceValue(func() *typeface {
		return &typeface{
			bold:    bold,
			fonts:   [2]*opentype.Font{must(opentype.Parse(file)), must(opentype.Parse(signsFile))},
			letters: map[rune]letter{}, kerning: map[[2]rune]float64{},
		}
	})
}

// must is for reading the embedded fonts, which the tests show to be sound.
func must[T any](value T, err error) T {
	if err != nil {
		panic("render: embedded font: " + err.Error())
	}
	return value
}

func typefaceOf(bold bool) *typeface {
	if bold {
		return semibold()
	}
	return regular()
}

// fallback draws the letters that the embedded fonts lack. Only a browser has one.
var fallback interface {
	advance(r rune, bold bool) float64
	mask(r rune, bold bool, size, shift float64) *image.Alpha
}

func (f *typeface) letter(r rune) letter {
	l, known := f.letters[r]
	if !known {
		l = f.find(r)
		f.letters[r] = l
	}
	return l
}

// find looks r up. What no font has is the box that stands for a missing letter.
func (f *typeface) find(r rune) letter {
	for _, candidate := range f.fonts {
		if index := must(candidate.GlyphIndex(&f.buffer, r)); index != 0 {
			return f.measure(candidate, index)
		}
	}
	if fallback != nil && !unicode.IsControl(r) {
		return letter{advance: fallback.advance(r, f.bold)}
	}
	return f.measure(f.fonts[0], 0)
}

func (f *typeface) measure(source *opentype.Font, index sfnt.GlyphIndex) letter {
	advance := must(source.GlyphAdvance(&f.buffer, index, fixed.I(measuringSize), font.HintingNone))
	return letter{source, index, float64(advance) / 64 / measuringSize}
}

// step is how far the pen moves before r, coming from previous, and after it.
func (f *typeface) step(previous, r rune) (before, after float64) {
	f.Lock()
	defer f.Unlock()
	l, pair := f.letter(r), [2]rune{previous, r}
	kern, known := f.kerning[pair]
	if !known {
		if p := f.letter(previous); l.font != nil && p.font == l.font {
			// The only error is that the pair is not listed.
			k, err := l.font.Kern(&f.buffer, p.index, l.index, fixed.I(measuringSize), font.HintingNone)
			if err == nil {
				kern = float64(k) / 64 / measuringSize
			}
		}
		f.kerning[pair] = kern
	}
	return kern, l.advance
}

// Font is one of the embedded TrueType files.
type Font struct {
	Name string
	File []byte
}

// FontOf returns the embedded font that a letter is set in, if any has it.
func FontOf(r rune, bold bool) (_ Font, found bool) {
	f := typefaceOf(bold)
	f.Lock()
	defer f.Unlock()
	switch l := f.letter(r); {
	case l.index == 0:
		return Font{}, false
	case l.font != f.fonts[0]:
		return Font{"DejaVuSans", signsFile}, true
	case bold:
		return Font{"Inter-SemiBold", semiboldFile}, true
	}
	return Font{"Inter", regularFile}, true
}

// Glyph is a letter placed on a line, from X to X+Advance.
type Glyph struct {
	Rune       rune
	Offset     int // in bytes, into the text
	X, Advance float64
}

// Glyphs sets a text on a line that starts at 0. Tabs and line ends become spaces.
func Glyphs(s string, t TextStyle) iter.Seq[Glyph] {
	return func(yield func(Glyph) bool) {
		face, x, previous := typefaceOf(t.Bold), 0.0, rune(0)
		for offset, r := range s {
			if unicode.IsControl(r) {
				r = ' '
			}
			before, after := face.step(previous, r)
			x += before * t.Size
			if !yield(Glyph{r, offset, x, after * t.Size}) {
				return
			}
			x, previous = x+after*t.Size, r
		}
	}
}

// GlyphMask rasterises a letter at a size in device pixels. The pen is on the
// baseline at (shift, 0), with shift a fraction of a pixel.
func GlyphMask(r rune, bold bool, size, shift float64) *image.Alpha {
	f := typefaceOf(bold)
	f.Lock()
	source := f.letter(r).font
	f.Unlock()
	if source == nil {
		return fallback.mask(r, bold, size, shift)
	}
	face := must(opentype.NewFace(source, &opentype.FaceOptions{Size: size, DPI: 72}))
	bounds, coverage, origin, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(shift * 64)}, r)
	mask := image.NewAlpha(bounds)
	if !bounds.Empty() {
		draw.Draw(mask, bounds, coverage, origin, draw.Src)
	}
	return mask
}
