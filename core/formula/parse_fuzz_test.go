package formula_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"mlsgd/core/formula"
)

// A sample is a random formula with its value at (x, y), and how tightly its text binds.
type sample struct {
	text    string
	value   float64
	binding int
}

func (s sample) within(binding int) string {
	if s.binding < binding {
		return "(" + s.text + ")"
	}
	return s.text
}

// randomSample writes no more brackets than precedence needs, in a mix of dialects.
func randomSample(random *rand.Rand, depth int) sample {
	spell := func(forms string, args ...any) string {
		choices := strings.Split(forms, " ~ ")
		return fmt.Sprintf(choices[random.IntN(len(choices))], args...)
	}
	if depth == 0 {
		return []sample{{"x", x, 5}, {"y", y, 5}, {"3", 3, 5}, {"0.25", 0.25, 5}, {"π", math.Pi, 5}}[random.IntN(5)]
	}
	a, b := randomSample(random, depth-1), randomSample(random, random.IntN(depth))
	switch random.IntN(8) {
	case 0:
		return sample{spell("%s + %s ~ %s+%s", a.within(1), b.within(2)), a.value + b.value, 1}
	case 1:
		return sample{spell("%s - %s ~ %s−%s", a.within(1), b.within(2)), a.value - b.value, 1}
	case 2:
		return sample{spell(`%s*%s ~ %s × %s ~ %s \cdot %s ~ %s .* %s`, a.within(2), b.within(3)), a.value * b.value, 2}
	case 3:
		text := spell(`%s/(2+cos(%s)) ~ \frac{%s}{2+\cos{%s}}`, a.within(2), b.text)
		return sample{text, a.value / (2 + math.Cos(b.value)), 2}
	case 4:
		return sample{"-" + a.within(3), -a.value, 3}
	case 5:
		return sample{spell("%s^2 ~ %s**2 ~ %s² ~ %s^{2}", a.within(5)), a.value * a.value, 4}
	case 6:
		return sample{spell(`tanh(%s) ~ np.tanh(%s) ~ Tanh[%s] ~ \tanh\left(%s\right)`, a.text), math.Tanh(a.value), 5}
	}
	return sample{spell("abs(%s) ~ (|%s|)", a.within(5)), math.Abs(a.value), 5}
}

func TestRandomFormulasKeepTheirValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var samples []sample
	var outputs []formula.Expr
	for range 500 {
		s := randomSample(random, 1+random.IntN(4))
		p, err := formula.Parse(s.text+" + 0y", formula.Options{})
		if err != nil {
			t.Fatalf("%s: %v", s.text, err)
		}
		samples, outputs = append(samples, s), append(outputs, p.F)
	}
	for i, got := range valuesAt(t, []float64{x, y}, outputs...) {
		if !agrees(got, samples[i].value) {
			t.Errorf("%s = %v, want %v", samples[i].text, got, samples[i].value)
		}
	}
}

func checkParse(t *testing.T, text string, dim int) {
	t.Helper()
	p, err := formula.Parse(text, formula.Options{Dim: dim})
	if err != nil {
		var bad *formula.Error
		if !errors.As(err, &bad) || bad.Position < 0 || bad.Position > utf8.RuneCountInString(text) {
			t.Fatalf("%q: the error %v points nowhere", text, err)
		}
		return
	}
	if p.Dim < 1 || len(p.Axes) != p.Dim || len(p.Terms) == 0 || dim > 0 && p.Dim != dim {
		t.Fatalf("%q: malformed result %+v", text, p)
	}
	for _, e := range formula.Order(p.F) {
		if e.Op() == formula.OpVar && (e.Index() < 0 || e.Index() >= p.Dim) {
			t.Fatalf("%q reads coordinate %d of %d", text, e.Index(), p.Dim)
		}
	}
}

// The page parses at every keystroke, so each half-typed or half-deleted formula must be survived.
func TestHalfTypedFormulas(t *testing.T) {
	for _, group := range spellings {
		for _, text := range group.texts {
			for cut, r := range text {
				checkParse(t, text[:cut], 0)
				checkParse(t, text[cut:], 1)
				checkParse(t, text[:cut]+text[cut+utf8.RuneLen(r):], 3)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, group := range spellings {
		for _, text := range group.texts {
			f.Add(text, uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, text string, dim uint8) { checkParse(t, text, int(dim)) })
}
