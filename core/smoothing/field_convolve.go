package smoothing

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// mixRows makes one row of each stencil.
func (g *Grid) mixRows(stencils []stencil) *Grid {
	out := newGrid(g.W, len(stencils))
	for j, s := range stencils {
		to, k := out.row(j), 0
		for ; k+4 <= len(s.weights); k += 4 { // four rows in one pass, which spares loads and stores
			a, b, c, d := g.row(s.first+k), g.row(s.first+k+1), g.row(s.first+k+2), g.row(s.first+k+3)
			addFour(to, [4]float64(s.weights[k:]), a, b, c, d)
		}
		for ; k < len(s.weights); k++ {
			floats.AddScaled(to, s.weights[k], g.row(s.first+k))
		}
	}
	return out
}

func addFour(to []float64, weights [4]float64, a, b, c, d []float64) {
	a, b, c, d = a[:len(to)], b[:len(to)], c[:len(to)], d[:len(to)]
	wa, wb, wc, wd := weights[0], weights[1], weights[2], weights[3]
	for i := range to {
		to[i] += (wa*a[i] + wb*b[i]) + (wc*c[i] + wd*d[i])
	}
}

func (g *Grid) transposed() *Grid {
	out := newGrid(g.H, g.W)
	for j := range g.H {
		for i, v := range g.row(j) {
			out.Values[i*g.H+j] = v
		}
	}
	return out
}

// mixColumns makes one column of each stencil.
func (g *Grid) mixColumns(stencils []stencil) *Grid {
	if g.H > 1 {
		return g.transposed().mixRows(stencils).transposed()
	}
	out := newGrid(len(stencils), 1)
	for i, s := range stencils {
		out.Values[i] = floats.Dot(s.weights, g.Values[s.first:][:len(s.weights)])
	}
	return out
}

// overDisc averages over the disc of radius 2σ around each inner point, chord
// by chord. A row's sums grow from the shortest chord to the longest: unlike
// differences of prefix sums, they are not spoilt by a pole further along it.
func (g *Grid) overDisc(x, y fieldAxis) *Grid {
	masses := y.taps[y.pad:]
	chords := discChords(masses, x.sigma, float64(x.pad)+0.5)
	out := newGrid(x.inner, y.inner)
	whole, chord := make([]float64, out.W), make([]float64, out.W)
	for r := range g.H {
		shifted := func(by int) []float64 { return g.row(r)[x.pad+by:][:out.W] }
		copy(whole, shifted(0))
		cells := 0 // on each side, summed in whole
		for j := y.pad; j >= 0; j-- {
			for float64(cells)+1.5 <= chords[j] {
				cells++
				floats.Add(whole, shifted(cells))
				floats.Add(whole, shifted(-cells))
			}
			above, below := r-y.pad+j, r-y.pad-j
			hasAbove, hasBelow := above >= 0 && above < out.H, j > 0 && below >= 0 && below < out.H
			if !hasAbove && !hasBelow {
				continue
			}
			copy(chord, whole)
			if part := chords[j] - 0.5 - float64(cells); part > 0 {
				floats.AddScaled(chord, part, shifted(cells+1))
				floats.AddScaled(chord, part, shifted(-cells-1))
			}
			if hasAbove {
				floats.AddScaled(out.row(above), masses[j]/(2*chords[j]), chord)
			}
			if hasBelow {
				floats.AddScaled(out.row(below), masses[j]/(2*chords[j]), chord)
			}
		}
	}
	return out
}

// discChords is half the length, in cells, of the chord through each row from
// the middle one outwards. A chord is in proportion to its row's mass.
func discChords(masses []float64, sigma, longest float64) []float64 {
	chords := make([]float64, len(masses))
	cut := func(scale float64) (variance float64) {
		for j, mass := range masses {
			chords[j] = max(0.5, min(2*scale*mass/masses[0], longest))
			cells, part := math.Modf(chords[j] - 0.5)
			moment := cells*(cells+1)*(2*cells+1)/6 + part*(cells+1)*(cells+1)
			variance += float64(min(j+1, 2)) * mass * moment / chords[j]
		}
		return variance
	}
	cut(matchVariance(sigma, cut))
	return chords
}
