package export

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mlsgd/core/dataset"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/swarm"
)

// table writes CSV whose cells are numbers and fixed words. The user's text
// enters only a fit's header, in a form that a spreadsheet will not run.
type table struct {
	out  *bufio.Writer
	line []byte          // the header waits here for the first row
	data *landscape.Data // of a fit, whose rows end with its coefficients in the data's units
}

func newTable(w io.Writer, before string, l *landscape.Landscape, after string) table {
	header := before
	for d := range l.Dim {
		header += ",x" + strconv.Itoa(d+1)
	}
	names := strings.Split(header+",f"+after, ",")
	if l.Data != nil {
		for _, c := range l.Data.Coefficients(make([]float64, l.Dim)) {
			name := dataset.Inert(c.Name)
			for slices.Contains(names, name) {
				name += " (fit)"
			}
			names = append(names, name)
		}
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{names}) // a buffer takes any write
	return table{bufio.NewWriterSize(w, 1<<16), line.Bytes(), l.Data}
}

// row writes some whole numbers, then a particle's position and value, then a
// tail. A number that is not finite is left empty: "+Inf" would be a formula.
func (t *table) row(b *swarm.Block, i int, tail string, lead ...int) error {
	for _, n := range lead {
		t.line = append(strconv.AppendInt(t.line, int64(n), 10), ',')
	}
	for d := range b.Dim {
		t.line = append(appendFinite(t.line, b.X[d*b.N+i]), ',')
	}
	t.line = appendFinite(t.line, b.F[i])
	if tail != "" {
		t.line = append(append(t.line, ','), tail...)
	}
	if t.data != nil {
		for _, c := range t.data.Coefficients(b.Position(i)) {
			t.line = appendFinite(append(t.line, ','), c.Value)
		}
	}
	t.line = append(t.line, '\n')
	return t.send()
}

func (t *table) send() error {
	_, err := t.out.Write(t.line)
	t.line = t.line[:0]
	return err
}

// Flush writes what is still held back. Call it last.
func (t *table) Flush() error {
	if err := t.send(); err != nil {
		return err
	}
	return t.out.Flush()
}

func appendFinite(line []byte, x float64) []byte {
	if !numeric.Finite(x) {
		return line
	}
	return strconv.AppendFloat(line, x, 'g', -1, 64)
}

// Positions streams the table run,particle,x1,..,xn,f,status. Runs count from
// 1 and particles from 0; numbers read back to the same bits.
type Positions struct{ table }

// NewPositions starts a table of positions on a landscape.
func NewPositions(w io.Writer, l *landscape.Landscape) *Positions {
	return &Positions{newTable(w, "run,particle", l, ",status")}
}

// Add writes a block of the run with the given index, from 0.
func (p *Positions) Add(run int, b *swarm.Block) error {
	for i := range b.N {
		if err := p.row(b, i, b.Status[i].String(), run+1, b.First+i); err != nil {
			return err
		}
	}
	return nil
}

func (e exporter) positions(ctx context.Context) error {
	t := NewPositions(e.out, e.plan.Landscape())
	var counting sync.Mutex
	done, total := 0, 0
	for _, run := range e.plan.Runs {
		total += run.Particles * run.Steps()
	}
	stepped := func(steps int) {
		counting.Lock()
		defer counting.Unlock()
		done += steps
		e.progress(done, total)
	}
	for r, run := range e.plan.Runs {
		add := func(b *swarm.Block) error { return t.Add(r, b) }
		if err := run.Finish(ctx, 0, run.Particles, e.plan.Threads, add, stepped); err != nil {
			return err
		}
	}
	return t.Flush()
}

// Path writes one particle's path as step,x1,..,xn,f, from step 0.
func Path(ctx context.Context, w io.Writer, run *swarm.Run, particle int) error {
	t := newTable(w, "step", run.Landscape, "")
	if err := t.follow(ctx, run, run.Begin(particle, 1)); err != nil {
		return err
	}
	return t.Flush()
}

// follow writes each step of a block of one particle, after the lead cells.
func (t *table) follow(ctx context.Context, run *swarm.Run, b *swarm.Block, lead ...int) error {
	lead = append(lead, 0)
	for step := 0; step <= run.Steps() && ctx.Err() == nil; step++ {
		if err := run.Advance(b, step); err != nil {
			return err
		}
		lead[len(lead)-1] = step
		if err := t.row(b, 0, "", lead...); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// paths writes run,particle,step,x1,..,xn,f for the first particles and the dropped ones.
func (e exporter) paths(ctx context.Context) error {
	t := newTable(e.out, "run,particle,step", e.plan.Landscape(), "")
	each := e.Paths + len(e.plan.View.Dropped)
	for r, run := range e.plan.Runs {
		for i := range each {
			var b *swarm.Block
			if dropped := i - e.Paths; dropped >= 0 {
				b = run.BeginAt(run.Particles+dropped, slices.Clone(e.plan.View.Dropped[dropped]))
			} else {
				b = run.Begin(i, 1)
			}
			if err := t.follow(ctx, run, b, r+1, b.First); err != nil {
				return err
			}
			e.progress(r*each+i+1, len(e.plan.Runs)*each)
		}
	}
	return t.Flush()
}
