//go:build !js

package simd

import (
	"context"
	"errors"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// host runs modules in wazero. Their memory holds the frame, and after it copies of the tables.
type host struct {
	runtime     wazero.Runtime
	memory      api.Memory
	frameRoom   int
	rows, nodes Table // in memory now
	arguments   [1]uint64
}

// The frame is not at address 0, as it never is in a browser, so that tests here notice code that assumes it is.
const frameAddress, pageBytes = 1 << 10, 1 << 16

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
	return &host{runtime: runtime, memory: owner.Memory()}, nil
}

func (h *host) compile(module []byte) (entry, error) {
	instance, err := h.runtime.Instantiate(context.Background(), module)
	if err != nil {
		return nil, err
	}
	return instance.ExportedFunction(entryName), nil
}

// arrange gives a frame of some size, with the call's tables in the modules' reach.
func (h *host) arrange(size int, c *Call) ([]byte, addresses, error) {
	if size > h.frameRoom {
		h.frameRoom, h.rows, h.nodes = 2*size, Table{}, Table{}
	}
	// A call with no table leaves the last one where it is, for the next call that has it.
	newRows := replaces(c.Rows, h.rows)
	if newRows {
		h.rows, h.nodes = c.Rows, Table{}
	}
	newNodes := replaces(c.Nodes, h.nodes)
	if newNodes {
		h.nodes = c.Nodes
	}
	at := addresses{frame: frameAddress, rows: frameAddress + h.frameRoom}
	at.nodes = at.rows + 8*len(h.rows.Cells)
	if missing := at.nodes + 8*len(h.nodes.Cells) - int(h.memory.Size()); missing > 0 {
		if _, ok := h.memory.Grow(uint32(missing/pageBytes + 1)); !ok {
			h.rows, h.nodes = Table{}, Table{}
			return nil, at, errors.New("out of memory")
		}
	}
	if newRows {
		h.memory.Write(uint32(at.rows), view[byte](h.rows.Cells))
	}
	if newNodes {
		h.memory.Write(uint32(at.nodes), view[byte](h.nodes.Cells))
	}
	frame, _ := h.memory.Read(frameAddress, uint32(size))
	return frame, at, nil
}

func replaces(t, old Table) bool {
	same := len(t.Cells) == len(old.Cells) && unsafe.SliceData(t.Cells) == unsafe.SliceData(old.Cells)
	return len(t.Cells) > 0 && !same
}

func (h *host) run(e entry) error {
	h.arguments[0] = frameAddress
	return e.CallWithStack(context.Background(), h.arguments[:])
}

func (h *host) close() error { return h.runtime.Close(context.Background()) }
