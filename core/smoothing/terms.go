package smoothing

import "mlsgd/core/simd"

// byTerm gathers the points that drew each term, so that no point pays for a term it did not draw.
func (s *Sampler) byTerm(w *Workspace, call *simd.Call, q *Query, out []float64) error {
	terms := s.terms()
	w.group(q, len(terms))
	clear(out[:terms[0].Outputs()*q.N])
	for t, p := range terms {
		most := pointsPerCall(p, call, 1)
		for members := w.members[t*q.N : w.ends[t]]; len(members) > 0; members = members[call.Points:] {
			call.Points = min(most, len(members))
			points := members[:call.Points]
			f, err := w.engine.Prepare(p, call)
			if err != nil {
				return err
			}
			gather(f.Keys, q.Keys, points)
			for c := range f.Vars() {
				gather(f.Columns[c*f.Stride:], q.X[c*q.N:], points)
			}
			if err := w.engine.Run(); err != nil {
				return err
			}
			for c := range p.Outputs() {
				scatterAdd(out[c*q.N:], f.Columns[c*f.Stride:], points)
			}
		}
	}
	return nil
}

// group draws every point's batch and lists the points under each term.
func (w *Workspace) group(q *Query, terms int) {
	if len(w.members) < terms*q.N || len(w.ends) != terms {
		w.members, w.ends = make([]uint32, terms*q.N), make([]int, terms)
	}
	for t := range w.ends {
		w.ends[t] = t * q.N
	}
	if q.Batch == 1 { // the paper's case, and a batch of one needs no check for repeats
		joinOneTerm(w.members, w.ends, q.Keys[:q.N], q.StepKey)
		return
	}
	for i, key := range q.Keys[:q.N] {
		for _, t := range w.draw(key^q.StepKey, q.Batch, terms) {
			w.members[w.ends[t]] = uint32(i)
			w.ends[t]++
		}
	}
}

func joinOneTerm(members []uint32, ends []int, keys []uint32, stepKey uint32) {
	for i, key := range keys {
		end := &ends[pick(key^stepKey, 0, len(ends))]
		at := *end
		members[at], *end = uint32(i), at+1
	}
}

// gather and scatterAdd take eight points at a time, as a turn of a loop is slow in Go's WebAssembly.
func gather[T any](to, from []T, points []uint32) {
	for ; len(points) > 8 && len(to) > 8; to, points = to[8:], points[8:] {
		t, p := (*[8]T)(to), (*[8]uint32)(points)
		t[0], t[1], t[2], t[3] = from[p[0]], from[p[1]], from[p[2]], from[p[3]]
		t[4], t[5], t[6], t[7] = from[p[4]], from[p[5]], from[p[6]], from[p[7]]
	}
	for i, point := range points {
		to[i] = from[point]
	}
}

func scatterAdd(to, from []float64, points []uint32) {
	for ; len(points) > 8 && len(from) > 8; from, points = from[8:], points[8:] {
		f, p := (*[8]float64)(from), (*[8]uint32)(points)
		to[p[0]] += f[0]
		to[p[1]] += f[1]
		to[p[2]] += f[2]
		to[p[3]] += f[3]
		to[p[4]] += f[4]
		to[p[5]] += f[5]
		to[p[6]] += f[6]
		to[p[7]] += f[7]
	}
	for i, point := range points {
		to[point] += from[i]
	}
}
