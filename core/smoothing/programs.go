package smoothing

import (
	"sync"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

// maxKeptInstructions bounds the programs that are remembered, so that memory stays flat.
const maxKeptInstructions = 200_000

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
	kept         map[programKey]*simd.Program
	instructions int
}{kept: map[programKey]*simd.Program{}}

func compile(in Integrand, f formula.Expr, dim int, rows simd.RowMode) *simd.Program {
	programs.Lock()
	defer programs.Unlock()
	key := programKey{f, dim, in.Name, in.Kernel, rows}
	if p, ok := programs.kept[key]; ok {
		return p
	}
	if programs.instructions > maxKeptInstructions {
		clear(programs.kept)
		programs.instructions = 0
	}
	p := simd.Compile(in.Of(f, dim), rows)
	programs.kept[key] = p
	programs.instructions += p.Size()
	return p
}
