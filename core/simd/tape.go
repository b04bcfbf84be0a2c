package simd

import (
	"slices"

	"mlsgd/core/cooperate"
)

// Engines take time and memory out of proportion to compile a long function, and the result
// overflows the processor's cache. But a long program nearly always repeats a few phrases on
// different values. So each distinct phrase becomes a routine, values between phrases live in
// memory, and a tape lists the routines to run with their addresses. The bits are the same.

// A tape pays for a program of minTapeSize instructions that are minRepeats times those of its routines.
var minTapeSize, minRepeats = 300, 2

type tape struct {
	steps      [perRow + 1][]step
	routines   [perRow + 1][]*routine
	size       int // the instructions of all routines
	mostFields int
}

// step is the instructions of one phrase at one depth.
type step struct {
	values  []value
	fields  []value // what it reads and writes in memory, and the instructions whose immediate it needs
	routine *routine
	words   []uint32 // a number for each field
}

// routine is the code for steps that differ only in their words.
type routine struct {
	index int
	steps []*step
	// Fields whose words are the same distance apart in every step share one word on the tape.
	// The base of a field is the lowest of those, or constant if its word never changes.
	bases []int
}

const constant = -1

// newTape gives nil if the program is better written out.
func (e *emitter) newTape() *tape {
	if len(e.instructions) < minTapeSize {
		return nil
	}
	t := &tape{}
	for d := range t.steps {
		steps := e.stepsOf(e.valuesAt(depth(d)))
		t.steps[d] = steps
		var shape code
		known := map[string]*routine{}
		for i := range steps {
			s := &steps[i]
			shape = e.describe(s, shape[:0])
			s.routine = known[string(shape)]
			if s.routine == nil {
				s.routine = &routine{index: len(known)}
				known[string(shape)] = s.routine
				t.routines[d] = append(t.routines[d], s.routine)
				t.size += len(s.values)
				t.mostFields = max(t.mostFields, len(s.fields))
			}
			s.routine.steps = append(s.routine.steps, s)
		}
	}
	if t.size*minRepeats > len(e.instructions) {
		return nil
	}
	return t
}

// stepsOf cuts some values where their phrase changes.
func (e *emitter) stepsOf(values []value) []step {
	var ends []int32
	for i, v := range values {
		if i+1 == len(values) || e.phrases[values[i+1]] != e.phrases[v] {
			ends = append(ends, int32(i+1))
		}
	}
	steps, first := make([]step, len(ends)), int32(0)
	for i, end := range ends {
		steps[i].values, first = values[first:end], end
	}
	return steps
}

// describe lists a step's fields and appends its shape: all that its routine's code depends on.
// An immediate's field is the negative of its instruction's value.
func (e *emitter) describe(s *step, shape code) code {
	cooperate.YieldAfter(len(s.values))
	for _, v := range s.values {
		in := e.instructions[v]
		shape.number(uint32(in.op))
		shape.raw(byte(in.width))
		for _, arg := range in.operands() {
			inner := slices.Index(s.values, arg)
			if inner < 0 && !slices.Contains(s.fields, arg) {
				s.fields = append(s.fields, arg)
			}
			shape.number(uint32(inner + 1))
			shape.number(uint32(slices.Index(s.fields, arg) + 1))
			shape.raw(byte(e.instructions[arg].width))
		}
		if in.op == readVar || in.op == readNode || in.op == accumulate {
			s.fields = append(s.fields, -v)
		} else {
			shape.number(in.imm)
		}
		if e.outlives(v, s) {
			s.fields = append(s.fields, v)
		}
		shape.number(uint32(len(s.fields)))
	}
	return shape
}

func (e *emitter) outlives(v value, s *step) bool { return e.lastUse[v] > s.values[len(s.values)-1] }

// findBases looks for the words that need not be on the tape. Each one that is costs an address check.
func (r *routine) findBases() {
	first := r.steps[0].words
	together := func(k, base int) bool {
		return !slices.ContainsFunc(r.steps, func(s *step) bool {
			return s.words[k]-first[k] != s.words[base]-first[base]
		})
	}
	r.bases = make([]int, len(first))
	for k := range first {
		cooperate.YieldAfter(len(r.steps))
		r.bases[k] = constant
		if !slices.ContainsFunc(r.steps, func(s *step) bool { return s.words[k] != first[k] }) {
			continue
		}
		r.bases[k] = k
		for base := range first {
			lower := first[base] < first[r.bases[k]] || first[base] == first[r.bases[k]] && base < r.bases[k]
			if lower && together(k, base) {
				r.bases[k] = base
			}
		}
	}
}

// record writes the steps of a depth to memory and gives their address. A step is the words of its
// bases, then the next step's routine; after the last comes an index past all routines.
func (e *emitter) record(d depth) place {
	size := 1
	for _, r := range e.tape.routines[d] {
		r.findBases()
		size += len(r.steps) * int(r.wordOf(len(r.bases))+1)
	}
	words := make([]uint32, 0, size)
	for _, s := range e.tape.steps[d] {
		cooperate.YieldAfter(len(s.words))
		words = append(words, uint32(s.routine.index))
		for k, word := range s.words {
			if s.routine.bases[k] == k {
				words = append(words, word)
			}
		}
	}
	words = append(words[1:], uint32(len(e.tape.routines[d])))
	first := e.reserve((len(words) + 3) / 4)
	copy(view[uint32](e.slots[first:]), words)
	return fixed(uint32(first) * vectorBytes)
}

// play writes the loop that runs the steps of a depth, the first of which is routine 0.
func (e *emitter) play(d depth) {
	routines := e.tape.routines[d]
	if len(routines) == 0 {
		return
	}
	e.push(e.record(d))
	e.set(tapeLocal)
	e.integer(0)
	e.set(routineLocal)
	e.raw(wasmLoop, wasmVoid)
	for range len(routines) + 1 {
		e.raw(wasmBlock, wasmVoid)
	}
	e.get(routineLocal)
	e.raw(wasmBrTable)
	e.number(uint32(len(routines)))
	for i := range len(routines) + 1 {
		e.number(uint32(i))
	}
	for i, r := range routines {
		e.raw(wasmEnd)
		e.routine(r)
		e.raw(wasmBr)
		e.number(uint32(len(routines) - i))
	}
	e.raw(wasmEnd, wasmEnd)
}
