package smoothing

import (
	"sync"

	"mlsgd/core/landscape"
	"mlsgd/core/simd"
)

// Sampler averages an integrand over a landscape at many points. It compiles on first use and
// may be shared between goroutines.
type Sampler struct {
	landscape *landscape.Landscape
	rows      simd.Table
	whole     func() *simd.Program
	picked    func() *simd.Program
	terms     func() []*simd.Program
}

// NewSampler prepares to average an integrand.
func NewSampler(l *landscape.Landscape, in Integrand) *Sampler {
	s := &Sampler{landscape: l}
	if l.Data != nil {
		s.rows = simd.Table{Cells: l.Data.Rows, Width: l.Data.Width}
	}
	s.whole = sync.OnceValue(func() *simd.Program { return compile(in, l.F, l.Dim, simd.AllRows) })
	s.picked = sync.OnceValue(func() *simd.Program { return compile(in, l.Data.Loss, l.Dim, simd.PickedRows) })
	s.terms = sync.OnceValue(func() (terms []*simd.Program) {
		for _, term := range l.Terms {
			terms = append(terms, compile(in, term, l.Dim, simd.AllRows))
		}
		return terms
	})
	return s
}

// Parts is how many terms or rows a batch is drawn from.
func Parts(l *landscape.Landscape) int {
	if l.Data != nil {
		return l.Data.Count
	}
	return max(len(l.Terms), 1)
}

// Query asks for a mean at N points.
type Query struct {
	N int
	// X has a column for each formula.Var that the integrand reads: the coordinates, then any more.
	X []float64
	// Keys and StepKey decide each point's samples and batch. Keys may be nil if nothing is random.
	Keys        []uint32
	StepKey     uint32
	Sigma       float64
	Samples     int // 0 counts as 1
	FirstSample int
	Batch       int // terms or rows that all of a point's samples share; 0: all

	nodes simd.Table // quadrature: weighted nodes in place of samples
}

// Workspace is what one goroutine needs for sampling.
type Workspace struct {
	engine  *simd.Engine
	batch   []uint32
	taken   []bool
	members []uint32 // for each term, the points that drew it
	ends    []int    // of each term's list

	estimates []float64 // the two that a blend mixes
}

// NewWorkspace borrows an engine until Close.
func NewWorkspace() *Workspace { return &Workspace{engine: simd.Borrow()} }

// Engine is the one that it has borrowed, for other programs to run on between its calls.
func (w *Workspace) Engine() *simd.Engine { return w.engine }

// Close gives the engine back.
func (w *Workspace) Close() { w.engine.Release() }

// Mean writes a column of out for each output of the integrand. A batch is scaled so that its
// mean is the whole's.
func (s *Sampler) Mean(w *Workspace, q *Query, out []float64) error {
	call := simd.Call{Samples: max(q.Samples, 1), FirstSample: q.FirstSample, StepKey: q.StepKey, Nodes: q.nodes}
	call.Scale, call.Scalars[0] = 1/float64(call.Samples), q.Sigma
	if q.nodes.Len() > 0 {
		call.Samples, call.Scale = q.nodes.Len(), 1
	}
	parts := Parts(s.landscape)
	switch {
	case q.Batch == 0 || q.Batch >= parts:
		return s.overRows(w, s.whole(), &call, q, out)
	case s.landscape.Data != nil:
		call.Picks = q.Batch
		return s.overRows(w, s.picked(), &call, q, out)
	}
	call.Scale *= float64(parts) / float64(q.Batch)
	return s.byTerm(w, &call, q, out)
}

// pointsPerCall keeps a call's frame in the cache and its work to some milliseconds, since
// nothing can interrupt it.
func pointsPerCall(p *simd.Program, call *simd.Call, rows int) int {
	const most, frameCells, instructions = 2048, 1 << 15, 2e7
	byWork := instructions / (float64(p.Size()) * float64(call.Samples) * float64(rows))
	return max(min(most, frameCells/(p.Outputs()+call.Picks), int(min(byWork, most)))&^31, 16)
}

// overRows runs one program on all points, averaging over the rows that it reads, if any.
func (s *Sampler) overRows(w *Workspace, p *simd.Program, call *simd.Call, q *Query, out []float64) error {
	rows := 1
	if p.ReadsRows() {
		if call.Rows, rows = s.rows, s.rows.Len(); call.Picks > 0 {
			rows = call.Picks
		}
		call.Scale /= float64(rows)
	}
	for first, most := 0, pointsPerCall(p, call, rows); first < q.N; first += most {
		n := min(most, q.N-first)
		call.Points = n
		f, err := w.engine.Prepare(p, call)
		if err != nil {
			return err
		}
		for c := range f.Vars() {
			copy(f.Columns[c*f.Stride:], q.X[c*q.N+first:][:n])
		}
		if q.Keys != nil {
			copy(f.Keys, q.Keys[first:first+n])
		}
		for i := 0; i < n && call.Picks > 0; i++ {
			for j, row := range w.draw(f.Keys[i]^q.StepKey, call.Picks, s.rows.Len()) {
				f.Picks[j*f.Stride+i] = row
			}
		}
		if err := w.engine.Run(); err != nil {
			return err
		}
		for c := range p.Outputs() {
			copy(out[c*q.N+first:][:n], f.Columns[c*f.Stride:])
		}
	}
	return nil
}

func (w *Workspace) draw(key uint32, size, count int) []uint32 {
	if len(w.batch) != size || len(w.taken) != count {
		w.batch, w.taken = make([]uint32, size), make([]bool, count)
	}
	drawBatch(w.batch, key, count, w.taken)
	return w.batch
}

// Values gives f at the points x.
func Values(l *landscape.Landscape, x []float64) ([]float64, error) {
	return NewSampler(l, RawValue).At(Query{N: len(x) / l.Dim, X: x})
}

// At is Mean for occasional use: it finds its own workspace and makes its own result.
func (s *Sampler) At(q Query) ([]float64, error) {
	w := NewWorkspace()
	defer w.Close()
	out := make([]float64, s.whole().Outputs()*q.N)
	return out, s.Mean(w, &q, out)
}
