package simd

import "math"

// Randomness is a hash of a counter: the point's key, the call's key, the sample and the draw.
// It never depends on a lane or on the points beside it. Noise is made in float32, four lanes to
// a vector and good to about 1e-5, then widened.

const (
	// MaxSamples and MaxDraws keep the counters of all samples and draws of one step distinct.
	MaxSamples = 1 << 20
	MaxDraws   = 1 << 11 // normal ones, and as many uniform

	sampleStride = 0x9e3779b9 // 2³² over the golden ratio
	// The multipliers of Chris Wellons's lowbias32 hash, and the third of his triple32.
	firstMultiplier, secondMultiplier, thirdMultiplier = 0x7feb352d, 0x846ca68b, 0x31848bab
)

var (
	// −2 ln(1 + t)/t in t, √½ ≤ 1 + t ≤ √2
	radiusSeries = []float32{-2.000011, 0.99982808, -0.66496527, 0.50718336, -0.44337701, 0.29324968}
	// sin(πt/2)/t and cos(πt/2) in t², |t| ≤ 1
	noiseSinSeries = []float32{1.570791, -0.64589285, 0.079434344, -0.0043330952}
	noiseCosSeries = []float32{0.9999933, -1.2334845, 0.25258024, -0.019095735}
)

func (b *builder) stir(x value, bits, multiplier uint32) value {
	return b.do(i32Mul, b.do(v128Xor, x, b.shift(i32Shr, x, bits)), b.bits32(multiplier))
}

// hash leaves out lowbias32's last shift, which would improve only the low bits.
func (b *builder) hash(x value) value {
	return b.stir(b.stir(x, 16, firstMultiplier), 15, secondMultiplier)
}

// firstCounter is the counter of each point's first sample in this call.
func (b *builder) firstCounter() value {
	keys := b.add(instruction{op: readKeys, depth: perGroup, width: narrow})
	return b.do(i32Add, b.hash(b.do(v128Xor, keys, b.slot(stepKeySlot))), b.slot(firstSampleSlot))
}

func (b *builder) randomBits(draw int) value {
	sample := b.add(instruction{op: readSample, depth: perSample})
	counter := b.do(i32Add, b.firstCounter(), b.do(i32Mul, sample, b.slot(sampleStrideSlot)))
	if draw > 0 {
		counter = b.do(i32Add, counter, b.bits32(uint32(draw)*MaxSamples*sampleStride))
	}
	return b.hash(counter)
}

func (b *builder) widen(x value) value {
	return b.add(instruction{op: widen, args: [3]value{x}, width: wide})
}

// uniform is an odd multiple of 2⁻²⁴ in (−1, 1).
func (b *builder) uniform(index int) value {
	odd := b.do(v128Or, b.shift(i32ShrSigned, b.randomBits(MaxDraws+index), 7), b.bits32(1))
	return b.widen(b.do(f32Mul, b.do(f32FromI32, odd), b.f32(0x1p-24)))
}

// normal is one of a Box–Muller pair: a signed radius, and an angle within a quarter turn of 0.
func (b *builder) normal(index int) value {
	bits := b.randomBits(index / 2)
	radius := b.do(v128Xor, b.radius(bits), b.shift(i32Shl, bits, 31))
	t := b.do(f32Mul, b.do(f32FromI32, b.stir(bits, 15, thirdMultiplier)), b.f32(0x1p-31))
	squared := b.do(f32Mul, t, t)
	if index%2 == 0 {
		return b.widen(b.do(f32Mul, b.polynomial32(squared, noiseCosSeries), radius))
	}
	return b.widen(b.do(f32Mul, b.do(f32Mul, b.polynomial32(squared, noiseSinSeries), t), radius))
}

// radius is √(−2 ln u) for the u in (0, 1] that the top 31 bits spell.
func (b *builder) radius(bits value) value {
	const mantissa = 23
	u := b.do(f32FromI32, b.do(v128Or, b.shift(i32Shr, bits, 1), b.bits32(1)))
	// u = 2ᵉ(1 + t)
	rootHalf := math.Float32bits(math.Sqrt2 / 2)
	shifted := b.do(i32Add, u, b.bits32(-(rootHalf + 31<<mantissa)))
	e := b.do(f32FromI32, b.shift(i32ShrSigned, shifted, mantissa))
	t := b.do(f32Add, b.do(i32Add, b.do(v128And, shifted, b.bits32(1<<mantissa-1)), b.bits32(rootHalf)), b.f32(-1))
	ofMantissa := b.do(f32Mul, b.polynomial32(t, radiusSeries), t)
	return b.do(f32Sqrt, b.do(f32Add, ofMantissa, b.do(f32Mul, e, b.f32(-2*math.Ln2))))
}

func (b *builder) polynomial32(x value, coefficients []float32) value {
	last := len(coefficients) - 1
	sum := b.f32(coefficients[last])
	for i := last - 1; i >= 0; i-- {
		sum = b.do(f32Add, b.do(f32Mul, sum, x), b.f32(coefficients[i]))
	}
	return sum
}
