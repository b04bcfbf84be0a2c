package smoothing

import (
	"fmt"
	"math"
	"testing"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
)

func fieldLandscape(t testing.TB, text string) *landscape.Landscape {
	t.Helper()
	l, err := landscape.FromFormula(text, landscape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// checkField compares a field with the truth at every point, edges and corners
// included, to within a share of the truth's range over the window.
func checkField(t *testing.T, spec FieldSpec, share float64, truth func(x, y float64) float64) {
	t.Helper()
	g, err := Field(spec)
	if err != nil {
		t.Fatal(err)
	}
	lo, hi, worst := math.Inf(1), math.Inf(-1), 0.0
	for i, got := range g.Values {
		var at [2]float64
		for d, r := range spec.Window {
			at[d] = r.Lo + (r.Hi-r.Lo)*[]float64{float64(i%g.W) / float64(g.W-1), float64(i/g.W) / float64(g.H-1)}[d]
		}
		want := truth(at[0], at[1])
		lo, hi, worst = min(lo, want), max(hi, want), max(worst, math.Abs(got-want))
	}
	if !(worst <= share*(hi-lo)) {
		t.Errorf("off by %g in a range of %g", worst, hi-lo)
	}
}

// waveDamping is the factor by which a kernel shrinks a wave of the given frequency
// times σ along one coordinate: its characteristic function.
func waveDamping(k *Kernel, dim int, w float64) float64 {
	switch {
	case k.Name == "gaussian":
		return math.Exp(-w * w / 2)
	case k.Name == "laplace":
		return 1 / (1 + w*w/2)
	case k.Round && dim == 2:
		return math.J1(2*w) / w
	}
	return math.Sin(math.Sqrt(3)*w) / (math.Sqrt(3) * w)
}

func TestFieldMatchesClosedForms(t *testing.T) {
	plane, line := fieldLandscape(t, "x^2 + 3*y^2 + x*y + sin(5*x) + 2*cos(3*y)"), fieldLandscape(t, "x^2 + sin(5*x)")
	windows := map[string]landscape.Box{
		"whole": {{Lo: -2, Hi: 2}, {Lo: -1, Hi: 4}},
		"close": {{Lo: 1.3, Hi: 1.31}, {Lo: 2.5, Hi: 2.51}},
	}
	for _, k := range Kernels {
		for name, window := range windows {
			for _, s := range []float64{1e-4, 0.02, 0.3, 1.5} {
				t.Run(fmt.Sprint(k.Name, "/", name, "/", s), func(t *testing.T) {
					spec := FieldSpec{Landscape: plane, Kernel: k, Sigma: s, Window: window, Size: [2]int{150, 110}}
					// Within one step of a colour map.
					checkField(t, spec, 1.0/256, func(x, y float64) float64 {
						return x*x + 3*y*y + x*y + 4*s*s + waveDamping(k, 2, 5*s)*math.Sin(5*x) + 2*waveDamping(k, 2, 3*s)*math.Cos(3*y)
					})
					spec.Landscape, spec.Window = line, window[:1]
					checkField(t, spec, 1e-3, func(x, _ float64) float64 { return x*x + s*s + waveDamping(k, 1, 5*s)*math.Sin(5*x) })
				})
			}
		}
	}
}

func TestFieldIsExactForCubicsAtAnySigma(t *testing.T) {
	l := fieldLandscape(t, "x^3 + x*y^2")
	for _, k := range Kernels {
		for _, s := range []float64{0.003, 0.04, 1, 100} {
			spec := FieldSpec{Landscape: l, Kernel: k, Sigma: s,
				Window: landscape.Box{{Lo: -1, Hi: 2}, {Lo: 0, Hi: 9}}, Size: [2]int{40, 50}}
			checkField(t, spec, 1e-8, func(x, y float64) float64 { return x*x*x + x*y*y + 4*s*s*x })
		}
	}
}

func TestFieldAgreesWithQuadrature(t *testing.T) {
	l, err := landscape.Builtin("rastrigin-himmelblau", landscape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range Kernels {
		for _, sigma := range []float64{0.2, 0.63} {
			g, err := Field(FieldSpec{Landscape: l, Kernel: k, Sigma: sigma, Window: l.Box, Size: [2]int{257, 257}})
			if err != nil {
				t.Fatal(err)
			}
			exact, err := NewExact(l, k, sigma)
			if err != nil {
				t.Fatal(err)
			}
			want, err := exact.Values([]float64{-2, 0, 2, 0.25, -2, 0, -2, 2})
			if err != nil {
				t.Fatal(err)
			}
			for p, i := range []int{0, 128*257 + 128, 256, 256*257 + 144} {
				if math.Abs(g.Values[i]-want[p]) > 0.03 {
					t.Errorf("%s at σ = %g, point %d: %g, want %g", k.Name, sigma, p, g.Values[i], want[p])
				}
			}
		}
	}
}

func TestFieldOfASliceIsSmoothedWithinIt(t *testing.T) {
	spec := FieldSpec{Landscape: fieldLandscape(t, "x1^2 + 2*x2^2 + 5*x3^2 + x4"),
		Kernel: KernelNamed("gaussian"), Sigma: 0.5,
		Window: landscape.Box{{Lo: -1, Hi: 1}, {Lo: 0, Hi: 3}}, Size: [2]int{33, 33},
		Slice: [2]int{2, 0}, Through: []float64{9, 2, 9, 1}}
	checkField(t, spec, 1e-9, func(x3, x1 float64) float64 { return x1*x1 + 8 + 5*x3*x3 + 1 + 6*0.25 })

	spec.Stretch, spec.Kernel = []float64{3, 7, 1, 7}, KernelNamed("ball")
	checkField(t, spec, 1e-9, func(x3, x1 float64) float64 { return x1*x1 + 8 + 5*x3*x3 + 1 + (9+5)*0.25 })
}

func TestFieldIsUndefinedJustWhereFIs(t *testing.T) {
	l := fieldLandscape(t, "sqrt(x)/sqrt(x) * 7 + 1e-9*y")
	for _, k := range Kernels {
		for _, sigma := range []float64{0, 0.01, 3} {
			g, err := Field(FieldSpec{Landscape: l, Kernel: k, Sigma: sigma,
				Window: landscape.Box{{Lo: -1, Hi: 1}, {Lo: -1, Hi: 1}}, Size: [2]int{40, 40}})
			if err != nil {
				t.Fatal(err)
			}
			for i, v := range g.Values {
				if undefined := i%40 < 20; undefined != math.IsNaN(v) || math.Abs(v-7) > 1e-6 {
					t.Fatalf("%s at σ = %g: %g in column %d", k.Name, sigma, v, i%40)
				}
			}
		}
	}
}

func TestFieldOfManyRowsUsesSomeAndSaysSo(t *testing.T) {
	const count = 100_000
	data := &landscape.Data{Width: 1, Count: count}
	for i := range count {
		data.Rows = append(data.Rows, float64(i)/count)
	}
	residual := formula.Sub(formula.Var(0), formula.Column(0))
	l := &landscape.Landscape{Dim: 2, Data: data, F: formula.Add(formula.Mul(residual, residual), formula.Var(1))}
	spec := FieldSpec{Landscape: l, Window: landscape.Box{{Lo: 0, Hi: 1}, {Lo: 0, Hi: 1}}, Size: [2]int{64, 64}}
	checkField(t, spec, 1e-3, func(x, y float64) float64 { return (x-0.5)*(x-0.5) + 1.0/12 + y })
	if g, err := Field(spec); err != nil || g.Rows == 0 || g.Rows > count/10 {
		t.Errorf("got %v, %v", g.Rows, err)
	}
}

func TestFieldRefusesAnEmptyWindow(t *testing.T) {
	spec := FieldSpec{Landscape: fieldLandscape(t, "x^2"), Window: landscape.Box{{Lo: 1, Hi: 1}}, Size: [2]int{9}}
	if _, err := Field(spec); err == nil {
		t.Error("no error")
	}
}

func BenchmarkField(b *testing.B) {
	l, err := landscape.Builtin("rastrigin-himmelblau", landscape.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, k := range Kernels {
		for _, n := range []int{96, 320} {
			b.Run(fmt.Sprint(k.Name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := Field(FieldSpec{Landscape: l, Kernel: k, Sigma: 0.4, Window: l.Box, Size: [2]int{n, n}}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
