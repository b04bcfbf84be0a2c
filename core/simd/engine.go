package simd

import (
	"fmt"
	"sync"
	"unique"
	"unsafe"

	"mlsgd/core/cooperate"
)

// Engine runs programs on one goroutine at a time. It holds one memory and the compiled modules.
type Engine struct {
	host        *host
	entries     map[unique.Handle[string]]entry // by module
	codeBytes   int
	frameRoom   int   // bytes before the tables
	rows, nodes Table // in memory now
	entry       entry // prepared to run
	frameSize   int
}

// An engine forgets its modules when it holds this much code, counting moduleOverhead for each,
// so that memory stays flat however many formulas are tried.
const (
	maxCodeBytes   = 16 << 20
	moduleOverhead = 48 << 10
)

var idle struct {
	sync.Mutex
	engines []*Engine
}

// Borrow gives an engine for the caller's sole use until Release.
func Borrow() *Engine {
	idle.Lock()
	defer idle.Unlock()
	last := len(idle.engines) - 1
	if last < 0 {
		return &Engine{}
	}
	e := idle.engines[last]
	idle.engines = idle.engines[:last]
	return e
}

// Release gives the engine back. Its frame may not be used afterwards.
func (e *Engine) Release() {
	idle.Lock()
	defer idle.Unlock()
	idle.engines = append(idle.engines, e)
}

// Table is rows of Width numbers. An engine copies it once, so it must never change.
type Table struct {
	Cells []float64
	Width int
}

// Len is the number of rows.
func (t Table) Len() int { return len(t.Cells) / max(t.Width, 1) }

func (t Table) same(other Table) bool {
	return len(t.Cells) == len(other.Cells) && unsafe.SliceData(t.Cells) == unsafe.SliceData(other.Cells)
}

// Call describes one run of a program. Each output is Scale times its sum over samples and rows.
type Call struct {
	Points      int // at least 1
	Samples     int // at least 1; with Nodes, their number
	FirstSample int // of the random draws
	StepKey     uint32
	Scale       float64
	Scalars     [MaxScalars]float64
	Nodes, Rows Table
	Picks       int // rows for each point, for a program of PickedRows
}

// Frame is the memory of a call. Entry i of column c is at c*Stride + i.
type Frame struct {
	Stride  int
	Columns []float64 // the caller writes the variables; Run overwrites them with the outputs
	Keys    []uint32  // one for each point, for its random draws
	Picks   []uint32  // row numbers: one column for each pick
	vars    int
	sums    []slot
}

// Vars is how many columns the program reads.
func (f Frame) Vars() int { return f.vars }

// Prepare lays out a call. The caller fills the frame, calls Run, and reads the frame.
func (e *Engine) Prepare(p *Program, c *Call) (Frame, error) {
	p = p.suitedTo(c.Points)
	if err := e.load(p); err != nil {
		return Frame{}, err
	}
	stride := (c.Points + p.group - 1) / p.group * p.group
	columns := len(p.slots) * vectorBytes
	keys := columns + 8*stride*max(p.vars, p.outputs)
	picks := keys + 4*stride
	e.frameSize = picks + 4*stride*c.Picks
	memory, rows, nodes, err := e.arrange(c)
	if err != nil {
		return Frame{}, err
	}

	slots := view[slot](memory[:columns])
	copy(slots, p.slots)
	slots[scaleSlot] = splat(c.Scale)
	slots[stepKeySlot] = splat32(c.StepKey)
	slots[firstSampleSlot] = splat32(uint32(c.FirstSample) * sampleStride)
	slots[sampleStrideSlot] = splat32(sampleStride)
	for i, scalar := range c.Scalars {
		slots[firstScalarSlot+i] = splat(scalar)
	}
	words := [pointLocal]int{
		strideLocal: 8 * stride, columnsLocal: columns, keysLocal: keys, samplesLocal: c.Samples,
		nodesLocal: nodes, nodeSizeLocal: 8 * c.Nodes.Width, rowsLocal: rows, rowSizeLocal: 8 * c.Rows.Width,
		firstPickLocal: rows, pickStepLocal: 8 * c.Rows.Width, picksEndLocal: rows + 8*len(c.Rows.Cells),
	}
	if c.Picks > 0 {
		words[firstPickLocal], words[pickStepLocal], words[picksEndLocal] = picks, 4*stride, e.frameSize
	}
	header := view[uint32](memory)
	for i, word := range words {
		header[i] = uint32(word)
	}

	f := Frame{
		Stride: stride, vars: p.vars, Columns: view[float64](memory[columns:keys]),
		Keys: view[uint32](memory[keys:picks]), Picks: view[uint32](memory[picks:e.frameSize]),
		sums: slots[p.firstSumSlot:],
	}
	// The last group's spare lanes run too, and old bytes could be huge angles or rows out of range.
	for column := range p.vars {
		clear(f.Columns[column*stride+c.Points : (column+1)*stride])
	}
	for pick := range c.Picks {
		clear(f.Picks[pick*stride+c.Points : (pick+1)*stride])
	}
	return f, nil
}

// Run runs the prepared call.
func (e *Engine) Run() error {
	cooperate.Yield()
	return e.host.run(e.entry, e.frameSize)
}

// load makes p the program to run, compiling it unless this engine has met its module.
func (e *Engine) load(p *Program) error {
	var known bool
	if e.entry, known = e.entries[p.module]; known {
		return nil
	}
	if e.host == nil || e.codeBytes > maxCodeBytes {
		if err := e.restart(); err != nil {
			return err
		}
	}
	cooperate.Yield()
	var err error
	if e.entry, err = e.host.compile([]byte(p.module.Value())); err != nil {
		return fmt.Errorf("compiling the formula: %w", err)
	}
	e.entries[p.module] = e.entry
	e.codeBytes += len(p.module.Value()) + moduleOverhead
	return nil
}

func (e *Engine) restart() error {
	if e.host != nil {
		if err := e.host.close(); err != nil {
			return err
		}
	}
	fresh, err := newHost()
	*e = Engine{host: fresh, entries: map[unique.Handle[string]]entry{}}
	return err
}

// arrange makes room for the frame and puts the call's tables after it.
func (e *Engine) arrange(c *Call) (frame []byte, rows, nodes int, err error) {
	if e.frameSize > e.frameRoom {
		e.frameRoom, e.rows, e.nodes = 2*e.frameSize, Table{}, Table{}
	}
	// A call with no table leaves the last one where it is, for the next call that has it.
	newRows := len(c.Rows.Cells) > 0 && !c.Rows.same(e.rows)
	if newRows {
		e.rows, e.nodes = c.Rows, Table{}
	}
	newNodes := len(c.Nodes.Cells) > 0 && !c.Nodes.same(e.nodes)
	if newNodes {
		e.nodes = c.Nodes
	}
	rows = e.frameRoom
	nodes = rows + 8*len(e.rows.Cells)
	if frame, err = e.host.reserve(e.frameRoom, nodes+8*len(e.nodes.Cells)); err != nil {
		e.rows, e.nodes = Table{}, Table{}
		return nil, 0, 0, err
	}
	if newRows {
		e.host.write(rows, view[byte](e.rows.Cells))
	}
	if newNodes {
		e.host.write(nodes, view[byte](e.nodes.Cells))
	}
	return frame, rows, nodes, nil
}

func splat32(bits uint32) slot { return slot{twice(bits), twice(bits)} }

// view reads the same memory as another type. WebAssembly and every supported processor are little-endian.
func view[To, From any](from []From) []To {
	var a From
	var b To
	length := uintptr(len(from)) * unsafe.Sizeof(a) / unsafe.Sizeof(b)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), length)
}

const pageBytes = 1 << 16
