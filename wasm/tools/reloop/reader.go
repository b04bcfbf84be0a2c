package reloop

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
)

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28 // of memory
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc

	memoryCopy, memoryFill = 10, 11 // after opPrefix
	noResult               = 0x40   // the type of a block
)

// reader reads the binary format. After an error it gives zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) more() bool { return r.err == nil && len(r.rest) > 0 }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.err = cmp.Or(r.err, io.ErrUnexpectedEOF)
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads LEB128. The value of a negative one is meaningless.
func (r *reader) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		n |= int(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

type instruction struct {
	op      byte
	operand int   // the first
	labels  []int // of br_table, with the default last
	bytes   []byte
}

func (r *reader) instruction() instruction {
	from := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall,
		op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		in.operand = r.number()
	case op == opCallIndirect, op >= opFirstAccess && op <= opLastAccess:
		in.operand = r.number()
		r.number()
	case op == opBrTable:
		for count := r.number(); len(in.labels) <= count && r.more(); {
			in.labels = append(in.labels, r.number())
		}
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		in.operand = r.number()
		r.take(map[int]int{memoryCopy: 2, memoryFill: 1}[in.operand])
	case op > opLastNumeric:
		r.err = cmp.Or(r.err, fmt.Errorf("unknown WebAssembly instruction %#x", op))
	}
	in.bytes = from[:len(from)-len(r.rest)]
	return in
}

func (in instruction) is(op byte, operand int) bool { return in.op == op && in.operand == operand }

// appendConst appends i32.const for a number that is not negative.
func appendConst(to []byte, n int) []byte {
	to = binary.AppendUvarint(append(to, opI32Const), uint64(n))
	const sign, more = 0x40, 0x80
	if last := len(to) - 1; to[last]&sign != 0 {
		to[last] |= more
		to = append(to, 0)
	}
	return to
}
