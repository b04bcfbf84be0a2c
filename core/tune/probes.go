package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
)

const (
	probeCount    = 96
	mostProbeRows = 16
	overflow      = optim.Overflow
)

// probes are a few points that measure a function. Vectors are columns: [d][i] is coordinate d of probe i.
type probes struct {
	landscape *landscape.Landscape
	x, g      [][]float64
	f         []float64
	random    *rand.Rand
}

func newProbes(p Problem) *probes {
	l := withFewRows(p.Landscape, mostProbeRows)
	s := &probes{landscape: l, random: rand.New(rand.NewPCG(1, 3))}
	s.x = s.columns(func(d, _ int) float64 {
		share := s.random.Float64()
		if p.Start != nil {
			// Near the start and not on it, where the gradient may happen to vanish.
			return p.Start[d] + float64((share-0.5)*l.Box[d].Width()/10)
		}
		return l.Box[d].Lo + float64(share*l.Box[d].Width())
	})
	s.f, s.g = evaluate(l, s.x)
	return s
}

// withFewRows keeps evenly spread rows of a fit's table.
func withFewRows(l *landscape.Landscape, most int) *landscape.Landscape {
	if l.Data == nil || l.Data.Count <= most {
		return l
	}
	rows := make([]int, most)
	for i := range rows {
		rows[i] = i * (l.Data.Count - 1) / (most - 1)
	}
	few := *l
	few.Data = l.Data.WithRows(rows)
	return &few
}

func (s *probes) columns(entry func(d, i int) float64) [][]float64 {
	return columnsOf(s.landscape.Dim, probeCount, entry)
}

// curvatures finds the largest at each probe, by power iteration on differences of the gradient.
// That needs no Hessian, which in many dimensions would take long to compile.
func (s *probes) curvatures(nudge float64) []float64 {
	const iterations = 4
	direction := s.columns(func(int, int) float64 { return s.random.Float64() - 0.5 })
	for range iterations {
		size := lengths(direction)
		nudged := s.columns(func(d, i int) float64 { return s.x[d][i] + float64(nudge*direction[d][i])/size[i] })
		_, g := evaluate(s.landscape, nudged)
		direction = s.columns(func(d, i int) float64 { return (g[d][i] - s.g[d][i]) / nudge })
	}
	return lengths(direction)
}

// descend sends each probe downhill, raising its rate after a good step and lowering it after a bad one.
// It returns how far each went, and its time: the sum of its rates until it had less than near to go.
// Both are 0 for one that ran away.
func (s *probes) descend(rate, near float64) (times, distances []float64) {
	const trials = 80
	type step struct{ rate, length float64 }
	rates, paths := slices.Repeat([]float64{rate}, probeCount), make([][]step, probeCount)
	start := s.columns(func(d, i int) float64 { return s.x[d][i] })
	var halfway probes
	for trial := range trials {
		if trial == trials/2 {
			halfway.x = s.columns(func(d, i int) float64 { return s.x[d][i] })
			halfway.g = s.columns(func(d, i int) float64 { return s.g[d][i] })
		}
		x := s.columns(func(d, i int) float64 { return s.x[d][i] - float64(rates[i]*s.g[d][i]) })
		f, g := evaluate(s.landscape, x)
		for i, slope := range lengths(s.g) {
			length := float64(rates[i] * slope)
			if !(f[i] < s.f[i]-float64(0.1*length*slope)) {
				rates[i] /= 3
				continue
			}
			for d := range x {
				s.x[d][i], s.g[d][i] = x[d][i], g[d][i]
			}
			s.f[i] = f[i]
			paths[i] = append(paths[i], step{rates[i], length})
			rates[i] *= 1.5
		}
	}
	times = make([]float64, probeCount)
	distances = lengths(s.columns(func(d, i int) float64 { return s.x[d][i] - start[d][i] }))
	for i, path := range paths {
		var left float64
		left, times[i] = s.wayLeft(i, halfway, near)
		for _, step := range slices.Backward(path) {
			left += step.length
			if left > near {
				times[i] += step.rate
			}
		}
		if !(distances[i] < 1000*s.landscape.Box.Narrowest()) {
			times[i], distances[i] = 0, 0
			s.g[0][i] = math.NaN() // so that it has no curvature either
		}
	}
	return times, distances
}

// wayLeft estimates the distance and the time that a probe has yet to go, as in a narrow valley, from the parabola
// along its way since an earlier place. Both are 0 if it is near its minimum, or f does not curve upward.
func (s *probes) wayLeft(i int, earlier probes, near float64) (distance, time float64) {
	var squared, slope, bend float64
	for d := range s.x {
		way := s.x[d][i] - earlier.x[d][i]
		squared += float64(way * way)
		slope += float64(way * s.g[d][i])
		bend += float64(way * (s.g[d][i] - earlier.g[d][i]))
	}
	distance = -slope / bend * math.Sqrt(squared)
	if !(bend > 0 && distance > near && distance < overflow) {
		return 0, 0
	}
	_, halvings := math.Frexp(distance / near)
	return distance, math.Ln2 * float64(halvings) * squared / bend
}

// evaluate gives f and its gradient at some points. They are NaN if that fails, which the run will report.
func evaluate(l *landscape.Landscape, x [][]float64) (f []float64, g [][]float64) {
	n := len(x[0])
	query := smoothing.Query{N: n, X: slices.Concat(x...)}
	out, err := smoothing.NewSampler(l, smoothing.RawValueAndGradient).At(query)
	if err != nil {
		out = slices.Repeat([]float64{math.NaN()}, (1+len(x))*n)
	}
	return out[:n], split(out[n:], n)
}

func split(flat []float64, n int) [][]float64 { return slices.Collect(slices.Chunk(flat, n)) }

func columnsOf(dim, n int, entry func(d, i int) float64) [][]float64 {
	columns := make([][]float64, dim)
	for d := range columns {
		columns[d] = make([]float64, n)
		for i := range columns[d] {
			columns[d][i] = entry(d, i)
		}
	}
	return columns
}

func lengths(columns [][]float64) []float64 {
	sizes := make([]float64, len(columns[0]))
	for i := range sizes {
		for _, column := range columns {
			sizes[i] += float64(column[i] * column[i])
		}
		sizes[i] = math.Sqrt(sizes[i])
	}
	return sizes
}
