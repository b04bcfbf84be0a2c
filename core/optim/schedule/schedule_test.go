package schedule

import (
	"math"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	const steps, mu = 40, 0.7
	for text, want := range map[string]func(k float64) float64{
		"constant":         func(float64) float64 { return 1 },
		"linear":           func(k float64) float64 { return 1 - k/steps },
		"cosine":           func(k float64) float64 { return (1 + math.Cos(math.Pi*k/steps)) / 2 },
		"sqrt":             func(k float64) float64 { return 1 / math.Sqrt(k+1) },
		"decay":            func(k float64) float64 { return (2*k + 1) / (2 * mu * (k + 1) * (k + 1)) },
		"min(1, (k+1)/10)": func(k float64) float64 { return min(1, (k+1)/10) },
		"0.9^k":            func(k float64) float64 { return math.Pow(0.9, k) },
		"0.5":              func(float64) float64 { return 0.5 },
	} {
		s, err := Parse(text, mu)
		if err != nil {
			t.Fatal(text, err)
		}
		got, err := s.At(Spread(steps, steps), steps)
		if err != nil || len(got) != steps || s.Check(steps) != nil {
			t.Fatal(text, got, err)
		}
		for k, v := range got {
			if !(math.Abs(v-want(float64(k))) < 1e-14) {
				t.Errorf("%s is %v at k = %d, want %v", text, v, k, want(float64(k)))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"1/k": "undefined at k = 0", "1 - k/10": "negative at k = 11", "cosin": "cosine", "lineer": "linear",
		"1/(1 + a*k)": "a is neither (at character 8)", "1/(k": "at character 5", "mu/2": "mu is neither",
		strings.Repeat("1+", MaxLength): "at most 500", "sum_{i=1}^{6000} sin(i*k)^2": "more than 2000 operations",
	} {
		s, err := Parse(text, 1)
		if err == nil {
			err = s.Check(40)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, want %q", text, err, want)
		}
	}
}
