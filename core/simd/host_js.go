package simd

import "syscall/js"

// host runs modules in the JavaScript engine. The frame is copied in and out of their memory.
type host struct {
	memory js.Value
	bytes  js.Value // a view of all of it
	size   int
	frame  []byte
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

func newHost() (h *host, err error) {
	defer catch(&err)
	return &host{memory: webAssembly.Get("Memory").New(map[string]any{"initial": 1})}, nil
}

func (h *host) compile(module []byte) (e entry, err error) {
	defer catch(&err)
	source := uint8Array.New(len(module))
	js.CopyBytesToJS(source, module)
	imports := map[string]any{memoryModule: map[string]any{memoryName: h.memory}}
	instance := webAssembly.Get("Instance").New(webAssembly.Get("Module").New(source), imports)
	return instance.Get("exports").Get(entryName), nil
}

// reserve grows memory to total bytes and returns Go's copy of the first frame bytes.
func (h *host) reserve(frame, total int) (_ []byte, err error) {
	if total > h.size {
		defer catch(&err)
		h.memory.Call("grow", (total-h.size)/pageBytes+1)
		h.bytes = uint8Array.New(h.memory.Get("buffer"))
		h.size = h.bytes.Length()
	}
	if frame > len(h.frame) {
		h.frame = make([]byte, frame)
	}
	return h.frame, nil
}

func (h *host) write(offset int, bytes []byte) {
	js.CopyBytesToJS(h.bytes.Call("subarray", offset), bytes)
}

func (h *host) run(e entry, frame int) error {
	js.CopyBytesToJS(h.bytes, h.frame[:frame])
	e.Invoke()
	js.CopyBytesToGo(h.frame[:frame], h.bytes)
	return nil
}

// close has nothing to do: the garbage collector frees modules and memory.
func (h *host) close() error { return nil }
