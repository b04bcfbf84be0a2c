// Package port passes bytes between the page and a Web Worker.
package port

import "syscall/js"

var uint8Array = js.Global().Get("Uint8Array")

// Poster returns a function that posts bytes to a worker, or from one.
func Poster(target js.Value) func([]byte) {
	return func(message []byte) {
		array := uint8Array.New(len(message))
		js.CopyBytesToJS(array, message)
		target.Call("postMessage", array, []any{array.Get("buffer")})
	}
}

// Read returns the bytes of a message event, in buffer if they fit. It returns
// nil for a message of any other kind.
func Read(event js.Value, buffer []byte) []byte {
	data := event.Get("data")
	if !data.InstanceOf(uint8Array) {
		return nil
	}
	if n := data.Length(); n <= cap(buffer) {
		buffer = buffer[:n]
	} else {
		buffer = make([]byte, n)
	}
	js.CopyBytesToGo(buffer, data)
	return buffer
}
