package numeric

import (
	"math"
	"testing"
)

func TestFinite(t *testing.T) {
	for _, x := range []float64{0, -1, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()} {
		if want := !math.IsNaN(x) && !math.IsInf(x, 0); Finite(x) != want {
			t.Errorf("Finite(%v) is not %v", x, want)
		}
	}
}

func TestDivideUp(t *testing.T) {
	for a := range 10 {
		if got, want := DivideUp(a, 3), int(math.Ceil(float64(a)/3)); got != want {
			t.Errorf("DivideUp(%d, 3) = %d, want %d", a, got, want)
		}
	}
}

func TestThousands(t *testing.T) {
	for decimal, want := range map[string]string{
		"0": "0", "999": "999", "-999": "-999", "1000": "1,000", "-123456": "-123,456",
		"1234567": "1,234,567", "0.12345": "0.12345", "-1234.5678": "-1,234.5678",
	} {
		if got := Thousands(decimal); got != want {
			t.Errorf("Thousands(%s) = %s, want %s", decimal, got, want)
		}
	}
}

func TestPlural(t *testing.T) {
	for n, want := range map[int]string{0: "0 steps", 1: "1 step", 2000: "2,000 steps"} {
		if got := Plural(n, "step"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
