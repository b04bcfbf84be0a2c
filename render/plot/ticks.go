package plot

import (
	"math"
	"slices"
	"strconv"

	"mlsgd/core/numeric"
)

// Tick is a labelled value on an axis.
type Tick struct {
	Value float64
	Label string
}

// Ticks are round values within the scale, at least spacing pixels apart.
func (s Scale) Ticks(spacing float64) []Tick {
	if !numeric.Finite(s.Hi-s.Lo) || s.Lo >= s.Hi || (s.Log && s.Lo <= 0) {
		return nil
	}
	room := min(max(s.Length()/spacing, 2.5), 100)
	if s.Log && s.Hi/s.Lo >= 8 {
		return logTicks(s.Lo, s.Hi, room)
	}
	if ticks := linearTicks(s.Lo, s.Hi, room); len(ticks) > 1 {
		return ticks
	}
	// One tick gives no scale. Of more and closer ones, every other one does.
	ticks := linearTicks(s.Lo, s.Hi, 2*room)
	if len(ticks) > 3 {
		for i := 1; i < len(ticks); i++ {
			ticks = slices.Delete(ticks, i, i+1)
		}
	}
	return ticks
}

// RoundStep is the least of 1, 2 or 5 times a power of ten that is at least step.
func RoundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= step*(1-1e-9) {
			return multiple * power
		}
	}
	return 10 * power
}

func linearTicks(lo, hi, room float64) []Tick {
	step := RoundStep((hi - lo) / room)
	first, last := math.Ceil(lo/step-1e-9), math.Floor(hi/step+1e-9)
	if !numeric.Finite(last - first) {
		return nil
	}
	largest := max(math.Abs(lo), math.Abs(hi))
	place := math.Floor(math.Log10(step) + 1e-9)
	var ticks []Tick
	for i := range int(min(last-first, 2*room)) + 1 {
		v := (first + float64(i)) * step
		ticks = append(ticks, Tick{v, tickLabel(v, place, largest)})
	}
	return ticks
}

// tickLabel writes v down to the digit worth 10^place, in the one notation
// that suits every tick up to largest.
func tickLabel(v, place, largest float64) string {
	switch {
	case v == 0:
		return "0"
	case largest >= 1e6 || largest < 1e-3:
		return scientific(v, int(math.Floor(math.Log10(math.Abs(v))+1e-9)-place)+1)
	}
	return typeset(strconv.FormatFloat(v, 'f', int(max(-place, 0)), 64))
}

func logTicks(lo, hi, room float64) []Tick {
	decades := math.Log10(hi) - math.Log10(lo)
	multiples, stride := []float64{1}, 1
	if room >= 3.3*decades || decades < 1.5 {
		multiples = []float64{1, 2, 5}
	} else if decades > room {
		stride = int(RoundStep(decades / room))
	}
	plain := lo >= 1e-3/2 && hi < 1e5
	var ticks []Tick
	for e := int(math.Floor(math.Log10(lo))); float64(e) <= math.Log10(hi)+1e-9; e++ {
		for _, multiple := range multiples {
			v := multiple * math.Pow10(e)
			if e%stride != 0 || v < lo*(1-1e-9) || v > hi*(1+1e-9) {
				continue
			}
			label := scientific(v, 1)
			if plain || v == 1 || v == 10 {
				label = Number(v, 1)
			}
			ticks = append(ticks, Tick{v, label})
		}
	}
	return ticks
}

// Roundest is the value from lo to hi that takes the fewest digits to write.
func Roundest(lo, hi float64) (Tick, bool) {
	if !(lo < hi) || !numeric.Finite(hi-lo) {
		return Tick{}, false
	}
	if lo <= 0 && hi >= 0 {
		return Tick{0, "0"}, true
	}
	top := int(math.Floor(math.Log10(max(-lo, hi))))
	for digits := 1; digits <= 16; digits++ {
		for _, multiple := range []float64{10, 5, 2, 1} {
			step := multiple * math.Pow10(top+1-digits)
			if v := step * math.Round((lo+hi)/2/step); lo <= v && v <= hi {
				return Tick{v, Number(v, digits)}, true
			}
		}
	}
	return Tick{}, false
}
