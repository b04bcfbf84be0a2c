package landscape

import (
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

const scoutCount = 96

// scouts are a few points that measure a function. Vectors are columns: [d][i] is coordinate d of scout i.
type scouts struct {
	program *simd.Program // the gradient, then f
	x, g    [][]float64
	f       []float64
	width   float64 // of the box
	random  *rand.Rand
}

func newScouts(f formula.Expr, box Box) *scouts {
	program := simd.Compile(append(formula.Gradient(f, len(box)), f), simd.AllRows)
	s := &scouts{program: program, width: box.narrowest(), random: rand.New(rand.NewPCG(1, 3))}
	s.x = columnsOf(len(box), func(d, _ int) float64 { return box[d].at(s.random.Float64()) })
	s.f, s.g = s.measure(s.x)
	return s
}

func columnsOf(dim int, entry func(d, i int) float64) [][]float64 {
	columns := make([][]float64, dim)
	for d := range columns {
		columns[d] = make([]float64, scoutCount)
		for i := range columns[d] {
			columns[d][i] = entry(d, i)
		}
	}
	return columns
}

func (s *scouts) measure(x [][]float64) (f []float64, g [][]float64) {
	out, err := s.program.Evaluate(x)
	if err != nil { // the run will report it
		out = columnsOf(len(x)+1, func(int, int) float64 { return math.NaN() })
	}
	return out[len(x)], out[:len(x)]
}

func (s *scouts) slopes() []float64 { return lengths(s.g) }

// curvatures finds the largest at each scout, by power iteration on differences of the gradient.
func (s *scouts) curvatures(nudge float64) []float64 {
	const iterations = 4
	dim := len(s.x)
	direction := columnsOf(dim, func(int, int) float64 { return s.random.Float64() - 0.5 })
	for range iterations {
		size := lengths(direction)
		_, g := s.measure(columnsOf(dim, func(d, i int) float64 { return s.x[d][i] + float64(nudge*direction[d][i])/size[i] }))
		direction = columnsOf(dim, func(d, i int) float64 { return (g[d][i] - s.g[d][i]) / nudge })
	}
	return lengths(direction)
}

// descend sends each scout downhill, raising its rate after a good step and lowering it after a bad one. It returns
// how far each went, and its time: the sum of its rates until it had less than near to go. Both are 0 for one that ran away.
func (s *scouts) descend(rate, near float64) (times, distances []float64) {
	const trials = 80
	type step struct{ rate, length float64 }
	rates, paths := slices.Repeat([]float64{rate}, scoutCount), make([][]step, scoutCount)
	start := columnsOf(len(s.x), func(d, i int) float64 { return s.x[d][i] })
	for range trials {
		slopes := s.slopes()
		x := columnsOf(len(s.x), func(d, i int) float64 { return s.x[d][i] - float64(rates[i]*s.g[d][i]) })
		f, g := s.measure(x)
		for i, slope := range slopes {
			if length := rates[i] * slope; f[i] < s.f[i]-float64(0.1*length*slope) {
				for d := range x {
					s.x[d][i], s.g[d][i] = x[d][i], g[d][i]
				}
				s.f[i], paths[i], rates[i] = f[i], append(paths[i], step{rates[i], length}), 1.5*rates[i]
			} else {
				rates[i] /= 3
			}
		}
	}
	times, distances = make([]float64, scoutCount), lengths(columnsOf(len(s.x), func(d, i int) float64 { return s.x[d][i] - start[d][i] }))
	for i, path := range paths {
		left := 0.0
		for _, step := range slices.Backward(path) {
			if left += step.length; left > near {
				times[i] += step.rate
			}
		}
		if !(distances[i] < 1000*s.width) {
			times[i], distances[i] = 0, 0
			s.g[0][i] = math.NaN() // so that it has no curvature either
		}
	}
	return times, distances
}

func lengths(columns [][]float64) []float64 {
	sizes := make([]float64, scoutCount)
	for i := range sizes {
		for _, column := range columns {
			sizes[i] += float64(column[i] * column[i])
		}
		sizes[i] = math.Sqrt(sizes[i])
	}
	return sizes
}
