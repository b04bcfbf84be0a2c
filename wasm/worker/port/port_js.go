// Package port passes bytes between the page and a Web Worker.
package port

import (
	"io"
	"slices"
	"syscall/js"
)

// Buffers go back and forth rather than being made for each message, as the
// first touch of new memory costs several times a copy.
const (
	maxSpares     = 3
	maxSpareBytes = 4 << 20
)

var uint8Array = js.Global().Get("Uint8Array")

// Port is one end of the line between the page and a worker.
type Port struct {
	target js.Value
	spares []spare
}

type spare struct {
	buffer js.Value
	size   int
}

// To returns the port to a worker or, given a worker's own scope, to the page.
func To(target js.Value) *Port { return &Port{target: target} }

// Post sends the parts as one message.
func (p *Port) Post(parts ...[]byte) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	buffer, offset := p.take(size), 0
	for _, part := range parts {
		if len(part) > 0 {
			offset += js.CopyBytesToJS(uint8Array.New(buffer, offset), part)
		}
	}
	p.target.Call("postMessage", uint8Array.New(buffer, 0, size), []any{buffer})
}

func (p *Port) take(size int) js.Value {
	i := slices.IndexFunc(p.spares, func(s spare) bool { return s.size >= size })
	if i < 0 {
		return js.Global().Get("ArrayBuffer").New(size + min(size/2, maxSpareBytes/4))
	}
	buffer := p.spares[i].buffer
	p.spares = slices.Delete(p.spares, i, i+1)
	return buffer
}

// Read returns the bytes of a message event: none, if it holds anything else.
func (p *Port) Read(event js.Value) io.Reader {
	r := &reader{port: p}
	if data := event.Get("data"); data.InstanceOf(uint8Array) {
		r.buffer, r.left = data.Get("buffer"), data.Length()
	}
	return r
}

type reader struct {
	port         *Port
	buffer       js.Value
	offset, left int
}

func (r *reader) Read(into []byte) (int, error) {
	if r.left == 0 {
		return 0, io.EOF
	}
	n := js.CopyBytesToGo(into, uint8Array.New(r.buffer, r.offset, r.left))
	if r.offset, r.left = r.offset+n, r.left-n; r.left == 0 {
		r.port.keep(spare{r.buffer, r.buffer.Get("byteLength").Int()})
	}
	return n, nil
}

// keep holds on to the largest few of the buffers that have been read.
func (p *Port) keep(s spare) {
	if s.size <= maxSpareBytes {
		p.spares = append(p.spares, s)
		slices.SortFunc(p.spares, func(a, b spare) int { return a.size - b.size })
		p.spares = slices.Delete(p.spares, 0, max(0, len(p.spares)-maxSpares))
	}
}
