package smoothing

import "mlsgd/core/simd"

// byTerm gathers the points that drew each term, so that no point pays for a term it did not draw.
func (s *Sampler) byTerm(w *Workspace, call *simd.Call, q *Query, out []float64) error {
	terms := s.terms()
	w.group(q, len(terms))
	clear(out[:terms[0].Outputs()*q.N])
	for t, p := range terms {
		most := pointsPerCall(p, call, 1)
		for members := w.members[t*q.N:][:w.counts[t]]; len(members) > 0; members = members[call.Points:] {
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
	if len(w.members) < terms*q.N || len(w.counts) != terms {
		w.members, w.counts = make([]int32, terms*q.N), make([]int, terms)
	}
	members, counts, n, stepKey := w.members, w.counts, q.N, q.StepKey
	clear(counts)
	join := func(t uint32, point int) {
		members[int(t)*n+counts[t]] = int32(point)
		counts[t]++
	}
	if q.Batch == 1 { // the paper's case, and a batch of one needs no check for repeats
		for i, key := range q.Keys[:n] {
			join(pick(key^stepKey, 0, terms), i)
		}
		return
	}
	for i, key := range q.Keys[:n] {
		for _, t := range w.draw(key^stepKey, q.Batch, terms) {
			join(t, i)
		}
	}
}

// gather and scatterAdd take four points at a time, as a turn of a loop is slow in Go's WebAssembly.
func gather[T any](to, from []T, points []int32) {
	for ; len(points) >= 4; to, points = to[4:], points[4:] {
		t, p := (*[4]T)(to), (*[4]int32)(points)
		t[0], t[1], t[2], t[3] = from[p[0]], from[p[1]], from[p[2]], from[p[3]]
	}
	for i, point := range points {
		to[i] = from[point]
	}
}

func scatterAdd(to, from []float64, points []int32) {
	for ; len(points) >= 4; from, points = from[4:], points[4:] {
		f, p := (*[4]float64)(from), (*[4]int32)(points)
		to[p[0]] += f[0]
		to[p[1]] += f[1]
		to[p[2]] += f[2]
		to[p[3]] += f[3]
	}
	for i, point := range points {
		to[point] += from[i]
	}
}
