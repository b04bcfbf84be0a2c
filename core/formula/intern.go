package formula

import (
	"sync"
	"unsafe"
	"weak"
)

// identity is what makes two nodes equal: the operation, and a leaf's payload or the operands' addresses.
// An address can be used again only once every node that refers to it is gone.
type identity struct {
	op    uint64
	words [3]uint64
}

// graph finds the nodes that are alive without keeping them so. Package unique does the same with four times the
// objects, and collecting those was the longest task of a page that opened a large formula.
var graph = struct {
	sync.Mutex
	nodes   map[identity]weak.Pointer[node]
	sweepAt int
}{nodes: map[identity]weak.Pointer[node]{}}

// intern gives the one node of an operation with a payload or with operands.
func intern(op Op, payload uint64, args [3]Expr) Expr {
	id := identity{op: uint64(op)}
	for i, arg := range args {
		id.words[i] = uint64(uintptr(unsafe.Pointer(arg.n)))
	}
	id.words[0] |= payload
	graph.Lock()
	defer graph.Unlock()
	n := graph.nodes[id].Value()
	if n == nil {
		if len(graph.nodes) >= graph.sweepAt {
			sweep()
		}
		n = newNode(op, payload, args)
		graph.nodes[id] = weak.Make(n)
	}
	return Expr{n}
}

// sweep forgets the nodes that have been collected.
func sweep() {
	const leastBetween = 4096
	for id, n := range graph.nodes {
		if n.Value() == nil {
			delete(graph.nodes, id)
		}
	}
	graph.sweepAt = 2*len(graph.nodes) + leastBetween
}
