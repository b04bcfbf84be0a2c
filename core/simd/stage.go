package simd

import "iter"

// A processor overlaps only instructions that lie near each other, and a polynomial is one long chain in which each
// waits for the last. So a group's code is cut into stages with short chains, and each stage is written once for
// every wave of a few points. Several waves then run at once, and each fits in the registers.
const (
	wavePoints   = 8
	longestChain = 7
	longestStage = 64 // bounds the locals, which are reused only between stages
)

// stages cuts some values, which are in order, into runs with short chains.
func (e *emitter) stages(values []value) iter.Seq[[]value] {
	return func(yield func([]value) bool) {
		chains := map[value]int{}
		first := 0
		for i, v := range values {
			args := e.instructions[v].args
			chain := 1 + max(chains[args[0]], chains[args[1]], chains[args[2]])
			if chain > longestChain || i-first == longestStage {
				if !yield(values[first:i]) {
					return
				}
				clear(chains)
				first, chain = i, 1
			}
			chains[v] = chain
		}
		yield(values[first:])
	}
}

// inWaves has some code written as often as it takes to cover the group.
func (e *emitter) inWaves(write func()) {
	e.waves = max(e.group/wavePoints, 1)
	for e.waveIndex = range e.waves {
		write()
	}
	e.waves, e.waveIndex = 1, 0
}

// wave gives the parts that are being written, of a value that has count of them. The last comes
// first, so that an engine which checks addresses need check only that one.
func (e *emitter) wave(count int) iter.Seq[int] {
	first := e.waveIndex * count / e.waves
	last := max(first, (e.waveIndex+1)*count/e.waves-1)
	return func(yield func(int) bool) {
		for part := last; part >= first && yield(part); part-- {
		}
	}
}
