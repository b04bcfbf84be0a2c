package marquardt

import (
	"math"
	"slices"

	"mlsgd/core/simd"
)

const (
	rowsPerPiece = 256     // factorised at a time, so that they stay in the cache
	cellsPerCall = 1 << 15 // many searches share a call, which is dear in a browser
)

// Workspace is the scratch memory of one goroutine.
type Workspace struct {
	Engine *simd.Engine

	active    []Search
	cells     []float64
	triangles []triangle
	losses    []float64
	pieces    []piece
	spare     []float64 // a row of a triangle
	solution  []float64
}

// A piece is some rows for one search.
type piece struct{ search, first, count int }

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// factorise runs a program on all rows for each active search. Its first n+1 outputs go into the search's entry of
// triangles, and a further one is summed in losses.
func (s *Solver) factorise(w *Workspace, p *simd.Program, n int, rows []float64) error {
	w.cells, w.losses = resized(w.cells, len(w.active)*triangleSize(n)), resized(w.losses, len(w.active))
	w.triangles = resized(w.triangles, len(w.active))
	clear(w.cells)
	clear(w.losses)
	count, points := len(rows)/s.model.Width, 0
	for i := range w.active {
		w.triangles[i] = triangle{n, w.cells[i*triangleSize(n):][:triangleSize(n)]}
		for first := 0; first < count; first += rowsPerPiece {
			next := piece{i, first, min(rowsPerPiece, count-first)}
			w.pieces, points = append(w.pieces, next), points+next.count
			last := i == len(w.active)-1 && first+next.count == count
			if !last && points*(s.model.Width+s.model.Dim) < cellsPerCall {
				continue
			}
			if err := s.runPieces(w, p, points, rows); err != nil {
				return err
			}
			w.pieces, points = w.pieces[:0], 0
		}
	}
	return nil
}

func (s *Solver) runPieces(w *Workspace, p *simd.Program, points int, rows []float64) error {
	width, dim := s.model.Width, s.model.Dim
	f, err := w.Engine.Prepare(p, &simd.Call{Points: points, Samples: 1, Scale: 1})
	if err != nil {
		return err
	}
	at := 0
	for _, part := range w.pieces {
		search := w.active[part.search]
		for v := range f.Vars() {
			column := f.Columns[v*f.Stride+at:][:part.count]
			switch {
			case v < width:
				for i := range column {
					column[i] = rows[(part.first+i)*width+v]
				}
			case v < width+dim:
				fill(column, search.trial[v-width])
			default:
				fill(column, search.X[v-width-dim])
			}
		}
		at += part.count
	}
	if err := w.Engine.Run(); err != nil {
		return err
	}
	at = 0
	for _, part := range w.pieces {
		t := w.triangles[part.search]
		t.absorb(f.Columns[at:], f.Stride, part.count)
		if p.Outputs() > t.n+1 {
			w.losses[part.search] += sum(f.Columns[(t.n+1)*f.Stride+at:][:part.count])
		}
		at += part.count
	}
	return nil
}

func fill(column []float64, value float64) {
	for i := range column {
		column[i] = value
	}
}

func sum(column []float64) (total float64) {
	for _, v := range column {
		total += v
	}
	return total
}

// project gives each active search's trial the best values of the linear parameters.
func (s *Solver) project(w *Workspace, rows []float64) error {
	if s.linear == 0 {
		return nil
	}
	if err := s.factorise(w, s.basis, s.linear, rows); err != nil {
		return err
	}
	ridge := math.Sqrt(s.model.Ridge * float64(len(rows)/s.model.Width))
	for k, search := range w.active {
		t := w.triangles[k]
		for j, i := range s.order[:s.linear] {
			strength := leastDamping * t.columnLength(j, 0)
			if slices.Contains(s.model.Shrunk, i) {
				strength = max(strength, ridge)
			}
			t.pull(j, strength, 0, w.spare)
		}
		t.solve(w.solution)
		for j, i := range s.order[:s.linear] {
			search.trial[i] = w.solution[j]
		}
	}
	return nil
}

// linearise finds the mean loss at each active search's trial, and the problem that a step from there solves.
func (s *Solver) linearise(w *Workspace, rows []float64) error {
	m := s.model
	if err := s.factorise(w, s.jacobian, m.Dim, rows); err != nil {
		return err
	}
	count := float64(len(rows) / m.Width)
	root := math.Sqrt(count)
	for i := range w.cells {
		w.cells[i] /= root
	}
	for k, search := range w.active {
		w.losses[k] /= count
		for j, i := range s.order {
			if m.Ridge > 0 && slices.Contains(m.Shrunk, i) {
				w.triangles[k].pull(j, math.Sqrt(m.Ridge), -search.trial[i], w.spare)
				w.losses[k] += float64(m.Ridge / 2 * search.trial[i] * search.trial[i])
			}
		}
	}
	return nil
}
