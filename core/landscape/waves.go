package landscape

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"mlsgd/core/cooperate"
)

// strongestWaves lists the peaks of the periodogram of y over x, strongest first, in cycles across the span of x.
// It looks up to the frequency that the rows resolve: half a cycle in their median gap.
//
// Each answer is a whole number of bins, so the last bits of the transform, which vary by platform, do not show.
func strongestWaves(x, y []float64) (turns []float64) {
	const (
		mostPeaks   = 8
		binsPerTurn = 4
		mostBins    = 1 << 20
	)
	span := extent(x)
	if !span.valid() {
		return nil
	}
	highest := span.Width() / medianGap(x) / 2
	// The rows go to the nearest point of a grid, which has several in the shortest cycle.
	bins := 64
	for bins < mostBins && float64(bins) < 4*binsPerTurn*highest {
		bins *= 2
	}
	grid := make([]complex128, bins)
	for i, residual := range detrended(x, y) {
		grid[int(math.Round((x[i]-span.Lo)/span.Width()*float64(bins/binsPerTurn)))] += complex(residual, 0)
	}
	spectrum := transformed(grid)
	power := make([]float64, int(min(binsPerTurn*highest, float64(bins/2)))+2)
	for k := range power {
		cooperate.YieldAfter(1)
		power[k] = cmplx.Abs(spectrum[k])
	}
	var peaks []int
	for k := 1; k < len(power)-1; k++ {
		if power[k] > power[k-1] && power[k] >= power[k+1] {
			peaks = append(peaks, k)
		}
	}
	slices.SortStableFunc(peaks, func(a, b int) int { return compareYielding(power[b], power[a]) })
	for _, k := range peaks[:min(len(peaks), mostPeaks)] {
		turns = append(turns, float64(k)/binsPerTurn)
	}
	return turns
}

// transformed overwrites a sequence, whose length is a power of two, with its Fourier coefficients.
// It halves a long one first, as gonum cannot give way to a page's interface.
func transformed(sequence []complex128) []complex128 {
	const longestWhole = 1 << 15
	cooperate.Yield()
	if len(sequence) <= longestWhole {
		return fourier.CoefficientsRadix2(sequence)
	}
	half := len(sequence) / 2
	even, odd := make([]complex128, half), make([]complex128, half)
	for i := range half {
		even[i], odd[i] = sequence[2*i], sequence[2*i+1]
	}
	even, odd = transformed(even), transformed(odd)
	twiddle, step := complex(1, 0), cmplx.Rect(1, -math.Pi/float64(half))
	for k := range half {
		sequence[k], sequence[half+k] = even[k]+twiddle*odd[k], even[k]-twiddle*odd[k]
		twiddle *= step
	}
	return sequence
}

// compareYielding lets a long sort give way to a page's interface.
func compareYielding(a, b float64) int {
	cooperate.YieldAfter(1)
	return cmp.Compare(a, b)
}

// medianGap is between neighbouring values that differ. There must be two.
func medianGap(x []float64) float64 {
	values := slices.Compact(slices.SortedFunc(slices.Values(x), compareYielding))
	gaps := make([]float64, len(values)-1)
	for i := range gaps {
		gaps[i] = values[i+1] - values[i]
	}
	slices.SortFunc(gaps, compareYielding)
	return gaps[len(gaps)/2]
}

// detrended is what the best straight line leaves of y.
func detrended(x, y []float64) []float64 {
	line := basis{rows: float64(len(x))}
	line.add(slices.Repeat([]float64{1}, len(x)), 0)
	line.add(x, 0)
	_, rest := line.project(y)
	return rest
}
