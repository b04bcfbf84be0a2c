package simd

import (
	"math"
	"slices"

	"mlsgd/core/cooperate"
)

// value is the result of an instruction. 0 is none.
type value int32

// depth is the loop in which a value changes. Each is computed as far out as it can be.
type depth uint8

const (
	perCall depth = iota
	perGroup
	perSample
	perRow
)

// width is how many vectors a value needs for four points.
type width uint8

const (
	shared width = iota // one vector serves all points
	narrow              // 32-bit lanes
	wide                // 64-bit lanes
)

const vectorBytes = 16

// The instructions that stand for more than one WebAssembly opcode. They read imm.
const (
	readSlot   opcode = 0x100 + iota // a constant or a number of the call
	readVar                          // a column of the frame
	readKeys                         // the points' keys
	readSample                       // the number of this sample, in 32-bit lanes
	readNode
	readRow
	widen      // f32 lanes to f64
	reduceHuge // the second operand, or the first in turns where it is a huge angle
	accumulate // adds to an output
)

type instruction struct {
	op    opcode
	args  [3]value
	imm   uint32
	depth depth
	width width
}

func (in *instruction) operands() []value {
	n := 0
	for n < len(in.args) && in.args[n] != 0 {
		n++
	}
	return in.args[:n]
}

// builder collects instructions, each once, and the slots of memory that they read.
type builder struct {
	instructions []instruction
	phrases      []int32 // the phrase of each instruction; see lowerAll
	phrase       int32
	known        map[instruction]value
	slots        []slot
	slotOf       map[slot]value
}

// slot is one vector in memory.
type slot [2]uint64

func newBuilder() *builder {
	return &builder{
		instructions: make([]instruction, 1),
		phrases:      make([]int32, 1),
		known:        map[instruction]value{},
		slots:        make([]slot, callSlots),
		slotOf:       map[slot]value{},
	}
}

func (b *builder) add(in instruction) value {
	v, ok := b.known[in]
	if !ok {
		v = b.addNew(in)
		b.known[in] = v
	}
	return v
}

// addNew is add for an instruction that is known not to be there.
func (b *builder) addNew(in instruction) value {
	cooperate.YieldAfter(1)
	for _, arg := range in.args {
		in.depth = max(in.depth, b.instructions[arg].depth)
		in.width = max(in.width, b.instructions[arg].width)
	}
	// Doubling leaves less garbage than append, which grows a long slice by a quarter.
	if n := len(b.instructions); n == cap(b.instructions) {
		b.instructions, b.phrases = slices.Grow(b.instructions, n), slices.Grow(b.phrases, n)
	}
	b.instructions, b.phrases = append(b.instructions, in), append(b.phrases, b.phrase)
	return value(len(b.instructions) - 1)
}

func (b *builder) do(op opcode, args ...value) value {
	in := instruction{op: op}
	copy(in.args[:], args)
	return b.add(in)
}

func (b *builder) shift(op opcode, x value, bits uint32) value {
	return b.add(instruction{op: op, args: [3]value{x}, imm: bits})
}

func (b *builder) slot(index int) value {
	return b.add(instruction{op: readSlot, imm: uint32(index)})
}

// bits64 is a constant. Constants live in memory: engines load one faster than they build one,
// and formulas that differ only in their numbers share a compiled module.
func (b *builder) bits64(bits uint64) value {
	s := slot{bits, bits}
	v, ok := b.slotOf[s]
	if !ok {
		v = b.addNew(instruction{op: readSlot, imm: uint32(len(b.slots))})
		b.slots = append(b.slots, s)
		b.slotOf[s] = v
	}
	return v
}

func (b *builder) bits32(bits uint32) value { return b.bits64(twice(bits)) }
func (b *builder) f64(x float64) value      { return b.bits64(math.Float64bits(x)) }
func (b *builder) f32(x float32) value      { return b.bits32(math.Float32bits(x)) }

func twice(bits uint32) uint64 { return uint64(bits)<<32 | uint64(bits) }
