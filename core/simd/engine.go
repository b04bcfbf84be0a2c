package simd

import (
	"fmt"
	"sync"
	"unique"
	"unsafe"

	"mlsgd/core/cooperate"
)

// Engine runs programs on one goroutine at a time. It holds one frame and the compiled modules.
type Engine struct {
	host      *host
	entries   map[unique.Handle[string]]entry // by module
	codeBytes int
	entry     entry // prepared to run
	frame     Frame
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

// Table is rows of Width numbers. An engine may copy it once and keep the copy, so it must never change.
type Table struct {
	Cells []float64
	Width int
}

// Len is the number of rows.
func (t Table) Len() int { return len(t.Cells) / max(t.Width, 1) }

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
func (f *Frame) Vars() int { return f.vars }

// addresses say where a call's memory is, as the modules see it.
type addresses struct{ frame, rows, nodes int }

// Prepare lays out a call. The caller fills the frame, calls Run, and reads the frame before the next call.
func (e *Engine) Prepare(p *Program, c *Call) (*Frame, error) {
	p = p.suitedTo(c.Points)
	if err := e.load(p); err != nil {
		return nil, err
	}
	stride := (c.Points + p.group - 1) &^ (p.group - 1) // a group is a power of two
	columns := len(p.slots) * vectorBytes
	keys := columns + 8*stride*max(p.vars, p.outputs)
	picks := keys + 4*stride
	end := picks + 4*stride*c.Picks
	memory, at, err := e.host.arrange(end, c)
	if err != nil {
		return nil, err
	}

	slots := view[slot](memory[:columns])
	copy(slots, p.slots)
	call := (*[callSlots]slot)(slots)
	call[scaleSlot] = splat(c.Scale)
	call[stepKeySlot] = splat32(c.StepKey)
	call[firstSampleSlot] = splat32(uint32(c.FirstSample) * sampleStride)
	call[sampleStrideSlot] = splat32(sampleStride)
	for i := range c.Scalars {
		call[firstScalarSlot+i] = splat(c.Scalars[i])
	}
	words := view[uint32](memory)
	header := (*[pointLocal]uint32)(words)
	set := func(l local, word int) { header[l] = uint32(word) }
	set(strideLocal, 8*stride)
	set(columnsLocal, at.frame+columns)
	set(keysLocal, at.frame+keys)
	set(samplesLocal, c.Samples)
	set(nodesLocal, at.nodes)
	set(nodeSizeLocal, 8*c.Nodes.Width)
	set(rowsLocal, at.rows)
	set(rowSizeLocal, 8*c.Rows.Width)
	if c.Picks > 0 {
		set(firstPickLocal, at.frame+picks)
		set(pickStepLocal, 4*stride)
		set(picksEndLocal, at.frame+end)
	} else {
		set(firstPickLocal, at.rows)
		set(pickStepLocal, 8*c.Rows.Width)
		set(picksEndLocal, at.rows+8*len(c.Rows.Cells))
	}

	f := &e.frame
	f.Stride, f.vars, f.sums = stride, p.vars, slots[p.firstSumSlot:]
	f.Columns = view[float64](memory[columns:keys])
	f.Keys, f.Picks = words[keys/4:picks/4], words[picks/4:]
	// The last group's spare lanes run too, and old bytes could be huge angles or rows out of range.
	if c.Points < stride {
		clearFrom(c.Points, f.Columns[:p.vars*stride], stride)
		clearFrom(c.Points, f.Picks, stride)
	}
	return f, nil
}

// clearFrom clears the end of each of some columns.
func clearFrom[T any](first int, columns []T, stride int) {
	for at := 0; at < len(columns); at += stride {
		clear(columns[at+first : at+stride])
	}
}

// Run runs the prepared call.
func (e *Engine) Run() error {
	cooperate.Yield()
	return e.host.run(e.entry)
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

func splat32(bits uint32) slot { return slot{twice(bits), twice(bits)} }

// view reads the same memory as another type. WebAssembly and every supported processor are little-endian.
func view[To, From any](from []From) []To {
	var a From
	var b To
	length := uintptr(len(from)) * unsafe.Sizeof(a) / unsafe.Sizeof(b)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), length)
}
