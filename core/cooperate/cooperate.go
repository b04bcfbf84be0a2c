// Package cooperate lets long computations share a page's one thread with its interface.
//
// Go cannot preempt a goroutine in WebAssembly, so a loop whose length the user's input decides calls
// [Yield] or [YieldAfter]. Elsewhere, and in a Web Worker, they do nothing.
package cooperate

import (
	"io"
	"strings"
)

// Reader reads a text, and yields as it goes.
func Reader(text string) io.Reader { return reader{strings.NewReader(text)} }

type reader struct{ text io.Reader }

func (r reader) Read(into []byte) (int, error) {
	const mostBytes = 32 << 10
	Yield()
	return r.text.Read(into[:min(len(into), mostBytes)])
}
