// Package reloop gives the functions of a WebAssembly module from Go their loops and branches back.
//
// So that a goroutine can resume in the middle of a function, Go compiles each one as a loop round a switch on a
// program counter, and every jump goes through that switch:
//
//	loop { switch pc { case 0: …; pc = 7; continue; case 1: … } }
//
// An engine then sees no inner loop to optimise, and pays an indirect jump for each branch. Here a jump becomes a
// direct branch and a loop a real one. The switch remains only to resume after a call. No other instruction changes.
package reloop

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	codeSection = 10
)

// Module rewrites a module that the Go linker wrote.
func Module(module []byte) ([]byte, error) {
	r := &reader{rest: module}
	out := slices.Clone(r.take(headerSize))
	for r.more() {
		id := r.byte()
		section := r.take(r.number())
		if id == codeSection {
			var err error
			section, err = rewriteCode(section)
			if err != nil {
				return nil, err
			}
		}
		out = appendSized(append(out, id), section)
	}
	return out, r.err
}

func rewriteCode(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	out := binary.AppendUvarint(nil, uint64(r.number()))
	rewritten := 0
	for r.more() {
		body := r.take(r.number())
		f, err := parse(body)
		if err != nil {
			return nil, err
		}
		if f != nil {
			body = f.write()
			rewritten++
		}
		out = appendSized(out, body)
	}
	if r.err == nil && rewritten == 0 {
		return nil, errors.New("no function jumps through a switch: this version of Go may not need package reloop")
	}
	return out, r.err
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
