//go:build !js

package simd

import (
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// host runs modules in wazero. The frame is the module's own memory, so nothing is copied.
type host struct {
	runtime wazero.Runtime
	memory  api.Memory
}

type entry = api.Function

func newHost() (*host, error) {
	ctx := context.Background()
	m := code(moduleHeader)
	m.section(5, 1, 0, 1)
	m.section(7, []byte("\x01"+name(memoryName)+"\x02\x00")...)
	runtime := wazero.NewRuntime(ctx)
	owner, err := runtime.InstantiateWithConfig(ctx, m, wazero.NewModuleConfig().WithName(memoryModule))
	if err != nil {
		return nil, err
	}
	return &host{runtime, owner.Memory()}, nil
}

func (h *host) compile(module []byte) (entry, error) {
	instance, err := h.runtime.Instantiate(context.Background(), module)
	if err != nil {
		return nil, err
	}
	return instance.ExportedFunction(entryName), nil
}

// reserve grows memory to total bytes and returns the first frame bytes.
func (h *host) reserve(frame, total int) ([]byte, error) {
	if missing := total - int(h.memory.Size()); missing > 0 {
		if _, ok := h.memory.Grow(uint32(missing/pageBytes + 1)); !ok {
			return nil, errors.New("out of memory")
		}
	}
	bytes, _ := h.memory.Read(0, uint32(frame))
	return bytes, nil
}

func (h *host) write(offset int, bytes []byte) { h.memory.Write(uint32(offset), bytes) }

func (h *host) run(e entry, _ int) error { return e.CallWithStack(context.Background(), nil) }

func (h *host) close() error { return h.runtime.Close(context.Background()) }
