package simd

import "encoding/binary"

// opcode is a WebAssembly SIMD instruction, written after the prefix 0xFD.
// None is a relaxed one, so every engine computes the same bits.
type opcode uint32

const (
	v128Load        opcode = 0x00
	v128Load64Splat opcode = 0x0a
	v128Store       opcode = 0x0b
	i8x16Shuffle    opcode = 0x0d
	i32Splat        opcode = 0x11
	f64Eq           opcode = 0x47
	f64Ne           opcode = 0x48
	f64Lt           opcode = 0x49
	f64Le           opcode = 0x4b
	v128And         opcode = 0x4e
	v128Or          opcode = 0x50
	v128Xor         opcode = 0x51
	v128Select      opcode = 0x52
	v128AnyTrue     opcode = 0x53
	v128Load64Lane  opcode = 0x57
	f64PromoteLow   opcode = 0x5f
	f64Floor        opcode = 0x75
	f64Nearest      opcode = 0x94
	i32Shl          opcode = 0xab
	i32ShrSigned    opcode = 0xac
	i32Shr          opcode = 0xad
	i32Add          opcode = 0xae
	i32Mul          opcode = 0xb5
	i64Shl          opcode = 0xcb
	i64Shr          opcode = 0xcd
	i64Add          opcode = 0xce
	f32Sqrt         opcode = 0xe3
	f32Add          opcode = 0xe4
	f32Mul          opcode = 0xe6
	f64Sqrt         opcode = 0xef
	f64Add          opcode = 0xf0
	f64Sub          opcode = 0xf1
	f64Mul          opcode = 0xf2
	f64Div          opcode = 0xf3
	f64Min          opcode = 0xf4
	f64Max          opcode = 0xf5
	f64AtMost       opcode = 0xf6 // pmin: cheaper than min, and keeps a NaN in its first operand
	f64AtLeast      opcode = 0xf7 // pmax
	f32FromI32      opcode = 0xfa
)

// The scalar instructions and types that the loops need.
const (
	wasmBlock    = 0x02
	wasmLoop     = 0x03
	wasmIf       = 0x04
	wasmEnd      = 0x0b
	wasmBr       = 0x0c
	wasmBrIf     = 0x0d
	wasmBrTable  = 0x0e
	wasmCall     = 0x10
	wasmDrop     = 0x1a
	wasmLocalGet = 0x20
	wasmLocalSet = 0x21
	wasmLocalTee = 0x22
	wasmLoad     = 0x28
	wasmVoid     = 0x40
	wasmConst    = 0x41
	wasmLess     = 0x49
	wasmAdd      = 0x6a
	wasmSub      = 0x6b
	wasmMul      = 0x6c
	wasmShr      = 0x76
	wasmV128     = 0x7b
	wasmI32      = 0x7f
	wasmSIMD     = 0xfd
)

// local is the index of a function's local variable.
type local uint32

// code is a function body being written.
type code []byte

func (c *code) raw(bytes ...byte) { *c = append(*c, bytes...) }
func (c *code) number(n uint32)   { *c = binary.AppendUvarint(*c, uint64(n)) }
func (c *code) get(l local)       { c.raw(wasmLocalGet); c.number(uint32(l)) }
func (c *code) set(l local)       { c.raw(wasmLocalSet); c.number(uint32(l)) }
func (c *code) tee(l local)       { c.raw(wasmLocalTee); c.number(uint32(l)) }
func (c *code) op(op opcode)      { c.raw(wasmSIMD); c.number(uint32(op)) }

// integer pushes n, which must not be negative.
func (c *code) integer(n uint32) {
	c.raw(wasmConst)
	for ; n >= 0x40; n >>= 7 {
		c.raw(byte(n) | 0x80)
	}
	c.raw(byte(n))
}

// access writes a vector load or store at an offset from the address on the stack.
func (c *code) access(op opcode, offset uint32) {
	c.op(op)
	c.raw(0) // the alignment hint
	c.number(offset)
}

// word loads 32 bits at an offset from the address on the stack.
func (c *code) word(offset uint32) {
	c.raw(wasmLoad, 0)
	c.number(offset)
}

// repeat runs body at least once, adding to counter whatever step pushes, while it is below end.
func (c *code) repeat(counter local, step, end, body func()) {
	c.raw(wasmLoop, wasmVoid)
	body()
	c.get(counter)
	step()
	c.raw(wasmAdd)
	c.tee(counter)
	end()
	c.raw(wasmLess, wasmBrIf, 0, wasmEnd)
}

func (c *code) section(id byte, content ...byte) {
	c.raw(id)
	c.number(uint32(len(content)))
	c.raw(content...)
}

const (
	moduleHeader = "\x00asm\x01\x00\x00\x00"
	// Every module imports its memory, which is the host's to choose.
	memoryModule, memoryName = "env", "memory"
	entryName                = "run"
)

// function declares the locals of a body that takes the first of its integers and returns nothing.
func function(body code, integers, vectors local) code {
	f := code{2}
	f.number(uint32(integers) - 1)
	f.raw(wasmI32)
	f.number(uint32(vectors))
	f.raw(wasmV128)
	f.raw(body...)
	f.raw(wasmEnd)
	return f
}

// module exports the first of its functions.
func module(functions []code) []byte {
	declarations, bodies := code{byte(len(functions))}, code{byte(len(functions))}
	for _, f := range functions {
		declarations.raw(0)
		bodies.number(uint32(len(f)))
		bodies.raw(f...)
	}
	m := code(moduleHeader)
	m.section(1, 1, 0x60, 1, wasmI32, 0)                                               // types
	m.section(2, []byte("\x01"+name(memoryModule)+name(memoryName)+"\x02\x00\x01")...) // imports
	m.section(3, declarations...)
	m.section(7, []byte("\x01"+name(entryName)+"\x00\x00")...) // exports
	m.section(10, bodies...)
	return m
}

func name(s string) string { return string(rune(len(s))) + s }
