package smoothing

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

const draws = 200_000

// offsets gives one sample of a kernel for each of many particles, a column for each coordinate.
func offsets(t *testing.T, k *Kernel, dim int, seed uint32, firstParticle, step, sample int) [][]float64 {
	t.Helper()
	q := Query{N: draws, Keys: make([]uint32, draws), StepKey: StepKey(seed, step), FirstSample: sample}
	for i := range q.Keys {
		q.Keys[i] = ParticleKey(seed, firstParticle+i)
	}
	in := Integrand{Name: "test offsets", Kernel: k,
		Of: func(_ formula.Expr, dim int) []formula.Expr { return k.draw(dim) }}
	u, err := NewSampler(&landscape.Landscape{Dim: dim, F: formula.Const(0)}, in).At(q)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(slices.Chunk(u, draws))
}

func powers(u []float64, n float64) []float64 {
	raised := make([]float64, len(u))
	for i := range u {
		raised[i] = math.Pow(u[i], n)
	}
	return raised
}

func TestKernelsHaveTheirMoments(t *testing.T) {
	const dim = 3
	fourth := map[string]float64{"gaussian": 3, "box": 1.8, "laplace": 6, "ball": 3 * (dim + 2.0) / (dim + 4)}
	for _, k := range Kernels {
		for d, u := range offsets(t, k, dim, 1, 0, 0, 0) {
			for n, want := range []float64{0, 1, 0, fourth[k.Name]} {
				mean, spread := stat.MeanStdDev(powers(u, float64(n+1)), nil)
				if math.Abs(mean-want) > 4.5*spread/math.Sqrt(draws) {
					t.Errorf("%s, coordinate %d: moment %d is %.4f, want %.4f", k.Name, d, n+1, mean, want)
				}
			}
		}
	}
}

func TestGaussianNoisePassesKolmogorovSmirnov(t *testing.T) {
	for d, u := range offsets(t, Kernels[0], 2, 3, 0, 5, 2) {
		slices.Sort(u)
		worst := 0.0
		for i, v := range u {
			worst = max(worst, math.Abs(distuv.UnitNormal.CDF(v)-(float64(i)+0.5)/draws))
		}
		if worst*math.Sqrt(draws) > 1.95 { // the 0.1% level
			t.Errorf("coordinate %d is %.5f from the normal distribution", d, worst)
		}
	}
}

// independent bins two samples by quantile and applies the χ² test at the 0.01% level.
func independent(a, b []float64, cdf func(float64) float64) bool {
	const bins = 16
	var counts [bins * bins]float64
	for i := range a {
		counts[int(cdf(a[i])*bins)*bins+int(cdf(b[i])*bins)]++
	}
	chi := stat.ChiSquare(counts[:], slices.Repeat([]float64{float64(len(a)) / bins / bins}, bins*bins))
	return distuv.ChiSquared{K: bins*bins - 1}.Survival(chi) > 1e-4
}

func TestNoiseIsIndependent(t *testing.T) {
	for name, cdf := range map[string]func(float64) float64{
		"gaussian": distuv.UnitNormal.CDF,
		"box":      distuv.Uniform{Min: -root3, Max: root3}.CDF,
	} {
		k := KernelNamed(name)
		base := offsets(t, k, 4, 1, 0, 0, 0)
		others := map[string][][]float64{
			"coordinates": {base[1], base[2], base[3]},
			"particles":   offsets(t, k, 2, 1, 1, 0, 0),
			"steps":       offsets(t, k, 2, 1, 0, 1, 0),
			"samples":     offsets(t, k, 2, 1, 0, 0, 1),
			"seeds":       offsets(t, k, 2, 2, 0, 0, 0),
		}
		for across, columns := range others {
			for _, other := range columns {
				if !independent(base[0], other, cdf) {
					t.Errorf("%s noise is not independent across %s", name, across)
				}
			}
		}
	}
}

func TestStartsAndBatchesAreIndependentOfTheNoise(t *testing.T) {
	noise := offsets(t, Kernels[0], 1, 1, 0, 0, 0)[0]
	var x, y, term []float64
	for i := range noise {
		key := ParticleKey(1, i)
		noise[i] = distuv.UnitNormal.CDF(noise[i])
		x, y = append(x, Fraction(key, 0)), append(y, Fraction(key, 1))
		term = append(term, float64(Batch(key, StepKey(1, 0), 1, 16)[0])/16)
	}
	all := [][]float64{noise, x, y, term}
	for i := range all {
		for j := range i {
			if !independent(all[i], all[j], func(u float64) float64 { return u }) {
				t.Errorf("draws %d and %d depend on each other", j, i)
			}
		}
	}
}

func TestBatchesAreDistinctAndEven(t *testing.T) {
	const size, count, trials = 3, 7, 20_000
	counts := make([]float64, count)
	for i := range trials {
		batch := Batch(ParticleKey(1, 0), StepKey(1, i), size, count)
		if slices.Sort(batch); len(slices.Compact(batch)) != size {
			t.Fatalf("batch %v repeats a row", batch)
		}
		for _, row := range batch {
			counts[row]++
		}
	}
	for row, n := range counts {
		if want := float64(trials) * size / count; math.Abs(n-want) > 4*math.Sqrt(want) {
			t.Errorf("row %d is drawn %.0f times, want about %.0f", row, n, want)
		}
	}
}
