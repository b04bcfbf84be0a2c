package smoothing

// mix is Chris Wellons's lowbias32: a one-to-one hash of 32 bits.
func mix(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// ParticleKey identifies a particle to the random draws. No two of one seed share a key.
func ParticleKey(seed uint32, particle int) uint32 { return mix(mix(uint32(particle)) + mix(^seed)) }

// StepKey identifies a step to the random draws.
func StepKey(seed uint32, step int) uint32 { return mix(mix(uint32(step)^0x5bd1e995) ^ mix(seed)) }

// Fraction is coordinate d of a particle's start, uniform in (0, 1).
func Fraction(key uint32, d int) float64 {
	return (float64(mix(key+mix(uint32(d)+0x68e31da4))) + 0.5) / (1 << 32)
}

// pick is the j-th draw of a batch, uniform below count. The constant sets it apart from the
// kernel's noise, which hashes the same keys.
func pick(key uint32, j, count int) uint32 {
	return uint32(uint64(mix(key+0x3c6ef372*uint32(j+1))) * uint64(count) >> 32)
}

// drawBatch fills batch with distinct numbers below count, by Floyd's algorithm.
// taken has count entries, all false before and after.
func drawBatch(batch []uint32, key uint32, count int, taken []bool) {
	for j := range batch {
		top := count - len(batch) + j
		choice := pick(key, j, top+1)
		if taken[choice] {
			choice = uint32(top)
		}
		batch[j], taken[choice] = choice, true
	}
	for _, choice := range batch {
		taken[choice] = false
	}
}

// Batch gives the terms or rows, size of count, that a particle draws at a step.
func Batch(particleKey, stepKey uint32, size, count int) []int {
	drawn := make([]uint32, size)
	drawBatch(drawn, particleKey^stepKey, count, make([]bool, count))
	batch := make([]int, size)
	for j, choice := range drawn {
		batch[j] = int(choice)
	}
	return batch
}
