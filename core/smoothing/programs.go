package smoothing

import (
	"sync"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// maxKeptBytes bounds the programs that are remembered, so that memory stays flat.
const maxKeptBytes = 16 << 20

type programKey struct {
	f         formula.Expr
	dim       int
	integrand string
	kernel    *Kernel
	rows      simd.RowMode
}

// programs spares a scene whose rate or σ changed from being differentiated again.
var programs = struct {
	sync.Mutex
	kept  map[programKey]*simd.Program
	bytes int
}{kept: map[programKey]*simd.Program{}}

func compile(in Integrand, f formula.Expr, dim int, rows simd.RowMode) *simd.Program {
	programs.Lock()
	defer programs.Unlock()
	key := programKey{f, dim, in.Name, in.Kernel, rows}
	if p, ok := programs.kept[key]; ok {
		return p
	}
	if programs.bytes > maxKeptBytes {
		clear(programs.kept)
		programs.bytes = 0
	}
	const graphBytes = 16 // for each instruction, roughly: the key keeps f alive
	p := simd.Compile(in.Of(f, dim), rows)
	programs.kept[key] = p
	programs.bytes += p.Bytes() + graphBytes*p.Size()
	return p
}
