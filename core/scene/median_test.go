package scene

import (
	"math"
	"testing"
)

func TestTheMedianIsExactUpToItsSampleAndThenStopsGrowing(t *testing.T) {
	var m median
	m.add([]float64{math.NaN()})
	if m.value() != nil {
		t.Errorf("the median of one diverged particle is %v", *m.value())
	}
	m.add([]float64{9, 1})
	m.add([]float64{4, math.NaN(), 2})
	if got := *m.value(); got != 3 {
		t.Errorf("the median of 1, 2, 4 and 9 is %v", got)
	}
	m.add(make([]float64, MedianSample))
	m.add([]float64{5})
	if len(m.values) != MedianSample-2 || *m.value() != 0 {
		t.Errorf("%d values are kept, with the median %v", len(m.values), *m.value())
	}
}
