package simd

import (
	"syscall/js"
	"unsafe"
)

// host runs modules in the JavaScript engine. They work in Go's own memory, so nothing is copied.
// The script that starts Go names that memory mlsgdMemory.
type host struct {
	frame       []byte
	rows, nodes []float64 // kept from the garbage collector, as the frame has only their addresses
}

type entry = js.Value

var webAssembly, uint8Array = js.Global().Get("WebAssembly"), js.Global().Get("Uint8Array")

// catch turns a JavaScript exception, which syscall/js raises as a panic, into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

func newHost() (*host, error) { return &host{}, nil }

func (h *host) compile(module []byte) (e entry, err error) {
	defer catch(&err)
	source := uint8Array.New(len(module))
	js.CopyBytesToJS(source, module)
	imports := map[string]any{memoryModule: map[string]any{memoryName: js.Global().Get("mlsgdMemory")}}
	instance := webAssembly.Get("Instance").New(webAssembly.Get("Module").New(source), imports)
	return instance.Get("exports").Get(entryName), nil
}

// arrange gives a frame of some size, with the call's tables in the modules' reach.
func (h *host) arrange(size int, c *Call) ([]byte, addresses, error) {
	if size > len(h.frame) {
		h.frame = make([]byte, 2*size)
	}
	h.rows, h.nodes = c.Rows.Cells, c.Nodes.Cells
	return h.frame[:size], addresses{addressOf(h.frame), addressOf(h.rows), addressOf(h.nodes)}, nil
}

// addressOf holds for as long as the slice is kept, since Go never moves what is on its heap.
func addressOf[T any](s []T) int { return int(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

func (h *host) run(e entry) error {
	e.Invoke(addressOf(h.frame))
	return nil
}

// close has nothing to do: the garbage collector frees modules.
func (h *host) close() error { return nil }
