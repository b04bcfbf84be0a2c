// Package simd compiles formulas to a WebAssembly SIMD module and runs it: in the browser's own
// engine on the web, and in wazero elsewhere. Both give the same bits.
//
// A program is one fused loop:
//
//	for each point
//	    for each sample (fresh random draws, or the next quadrature node)
//	        for each data row
//	            add every expression to its output
//
// A short program is written out in full. A long one that repeats itself, such as a network, has
// each repeated phrase compiled once, and a tape in memory that says where to apply it.
package simd

import (
	"slices"
	"sync"
	"unique"

	"mlsgd/core/formula"
)

// Program is a compiled list of expressions. It is immutable and may be shared.
type Program struct {
	module    unique.Handle[string] // so that an engine finds it without hashing it at every call
	slots     []slot
	vars      int
	outputs   int
	size      int
	group     int
	readsRows bool
	noisy     bool
	// forFew, if not nil, is the same in the least group. A lone particle would pay for a whole one at every sample.
	forFew func() *Program

	stored       []value // the outputs of an elementwise program
	firstSumSlot int
}

// The first slots of a frame hold the call: three of addresses and counts, then these.
const (
	zeroSlot = 3 + iota
	scaleSlot
	stepKeySlot
	firstSampleSlot
	sampleStrideSlot
	firstScalarSlot
	callSlots = firstScalarSlot + MaxScalars
)

// MaxScalars is how many formula.Scalar inputs a program may read.
const MaxScalars = 4

// RowMode says which data rows formula.Column reads.
type RowMode bool

// A program sums over every row of the table, or over those picked for each point.
const (
	AllRows    RowMode = false
	PickedRows RowMode = true
)

// Compile turns expressions into a program with one output for each.
func Compile(outputs []formula.Expr, rows RowMode) *Program {
	p := compile(outputs, rows, noisyGroup)
	if p.noisy && p.size < shortProgram {
		outputs = slices.Clone(outputs)
		p.forFew = sync.OnceValue(func() *Program { return compile(outputs, rows, leastGroup) })
	}
	return p
}

func compile(outputs []formula.Expr, rows RowMode, mostGroup int) *Program {
	b := newBuilder()
	p := &Program{outputs: len(outputs)}
	p.vars, p.readsRows = b.lowerAll(outputs)
	p.size, p.noisy = len(b.instructions), slices.ContainsFunc(b.instructions, isNoise)
	p.emit(b, rows, mostGroup)
	return p
}

// suitedTo gives the form of the program that is quickest for so many points.
func (p *Program) suitedTo(points int) *Program {
	if p.forFew != nil && points <= p.group/4 {
		return p.forFew()
	}
	return p
}

const shortProgram, leastGroup = 3000, 4

// groupFor is how many points go round the loops together. Their instructions alternate, which
// hides the latency of long polynomials, but a long program would only compile slowly.
func groupFor(instructions int) int {
	switch {
	case instructions < shortProgram:
		return 16
	case instructions < 12000:
		return 8
	}
	return leastGroup
}

// Size is the number of instructions: a measure of the cost of one sample.
func (p *Program) Size() int { return p.size }

// Bytes is the memory that the program takes.
func (p *Program) Bytes() int { return len(p.module.Value()) + vectorBytes*len(p.slots) }

// ReadsRows reports whether the program loops over data rows.
func (p *Program) ReadsRows() bool { return p.readsRows }

// Outputs is the number of expressions.
func (p *Program) Outputs() int { return p.outputs }
