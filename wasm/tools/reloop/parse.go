package reloop

import (
	"bytes"
	"errors"
	"slices"
)

// The first two locals of every Go function.
const pcLocal, spLocal = 0, 1

// function is a body as cmd/internal/obj/wasm writes it, in which only a function that calls has the outer block:
//
//	block loop block … block (br_table pc) end case₀ end case₁ … end unreachable end (i32.const 1)
type function struct {
	before, after []byte // the loop
	caseOf        []int  // for each pc
	cases         []*basicBlock
}

// basicBlock is a case of the switch. Its code may branch out, but is entered only at the top.
type basicBlock struct {
	code    []piece
	next    *basicBlock // into which it falls, if it does
	pc      int         // one that selects it
	isEntry bool        // the runtime may start the function here, or a jump still comes through the switch

	predecessors []*basicBlock
	rank         int   // in reverse postorder
	loop         *loop // the innermost that it is in
}

// piece is some instructions, and then a branch out of the block unless op is 0.
type piece struct {
	bytes  []byte
	op     byte
	depth  int         // of the ifs that the branch is in
	target *basicBlock // nil for the branch that unwinds the stack, when a goroutine is set aside
}

var errShape = errors.New("a function is not laid out as package reloop expects of Go's compiler")

// parse gives nil for a function that has no jumps.
func parse(body []byte) (*function, error) {
	r := &reader{rest: body}
	for range r.number() { // locals
		r.number()
		r.byte()
	}
	offset := len(body) - len(r.rest)
	var code []instruction
	for r.more() {
		code = append(code, r.instruction())
	}
	start := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	if r.err != nil || start < 0 || table < start || !code[table-1].is(opLocalGet, pcLocal) {
		return nil, r.err
	}

	f := &function{before: slices.Concat(body[:offset], bytesOf(code[:start])), caseOf: code[table].labels}
	for range code[start+1 : table-1] {
		f.cases = append(f.cases, &basicBlock{})
	}
	for pc, i := range f.caseOf {
		f.cases[i].pc = pc
	}
	f.cases[0].isEntry = true
	code = code[table+2:]
	for i := range f.cases {
		length, err := f.parseCase(i, code)
		if err != nil {
			return nil, err
		}
		code = code[length+1:]
	}
	f.after = bytesOf(code)
	return f, nil
}

// bareCall begins a call that has no arguments to store. After a recovered panic the runtime resumes just before such
// a call, that of deferreturn. Nops may come before it.
var bareCall = []byte{opLocalGet, spLocal, opI32Const, 8, opI32Sub}

// parseCase reads case i from the head of code, and says how many instructions come before its end.
func (f *function) parseCase(i int, code []instruction) (length int, err error) {
	b, loopLabel := f.cases[i], len(f.cases)-1-i
	depth, from := 0, 0
	for at, in := range code {
		switch branches := in.op == opBr || in.op == opBrIf; {
		case in.op == opBlock || in.op == opLoop || in.op == opIf:
			depth++
		case in.op == opEnd && depth > 0:
			depth--
		case in.op == opEnd:
			b.code = append(b.code, piece{bytes: bytesOf(code[from:at])})
			b.isEntry = b.isEntry || bytes.HasPrefix(bytes.TrimLeft(b.code[0].bytes, string(rune(opNop))), bareCall)
			if loopLabel > 0 && (at == 0 || !slices.Contains([]byte{opBr, opReturn, opUnreachable}, code[at-1].op)) {
				b.next = f.cases[i+1]
			}
			return at, nil
		case in.is(opBr, depth+loopLabel) && endsBySettingPC(code[:at]):
			target := f.cases[f.caseOf[min(code[at-2].operand, len(f.caseOf)-1)]]
			b.code = append(b.code, piece{bytesOf(code[from : at-2]), opBr, depth, target})
			from = at + 1
		case in.is(opBrIf, depth+loopLabel+1):
			b.code = append(b.code, piece{bytesOf(code[from:at]), opBrIf, depth, nil})
			from = at + 1
			if depth == 0 && loopLabel > 0 {
				f.cases[i+1].isEntry = true
			}
		case branches && in.operand >= depth, in.op == opBrTable:
			return 0, errShape
		}
	}
	return 0, errShape
}

func endsBySettingPC(code []instruction) bool {
	last := len(code) - 1
	return last >= 1 && code[last-1].op == opI32Const && code[last].is(opLocalSet, pcLocal)
}

func bytesOf(code []instruction) (all []byte) {
	for _, in := range code {
		all = append(all, in.bytes...)
	}
	return all
}

func (b *basicBlock) successors() (all []*basicBlock) {
	for _, p := range b.code {
		if p.target != nil {
			all = append(all, p.target)
		}
	}
	if b.next != nil {
		all = append(all, b.next)
	}
	return all
}
