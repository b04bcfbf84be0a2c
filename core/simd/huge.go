package simd

import "math"

// hugeAngle is where reduction by two pieces of 2π stops being exact.
const hugeAngle = 0x1p28

// inverseTurn is the binary fraction 1/(2π), as far as the largest float64 needs.
var inverseTurn = [...]uint64{
	0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158, 0x6dc91b8e909374b8,
	0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d,
	0x272117e2ef7e4a0e, 0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
	0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742,
}

const (
	pieceBits = 26 // a piece times half of a float64's mantissa is exact
	pieces    = 44
	hugeScale = 200 // the angle is scaled down and the pieces up, so that the last do not underflow
)

// hugeSlots are the constants of reduceHuge: the scale, a mask of a float's high half, and the pieces.
func hugeSlots() []slot {
	slots := []slot{splat(math.Ldexp(1, -hugeScale)), {^uint64(1<<27 - 1), ^uint64(1<<27 - 1)}}
	for i := range pieces {
		var piece uint64
		for bit := i * pieceBits; bit < (i+1)*pieceBits; bit++ {
			piece = piece<<1 | inverseTurn[bit/64]>>(63-bit%64)&1
		}
		slots = append(slots, splat(math.Ldexp(float64(piece), hugeScale-(i+1)*pieceBits)))
	}
	return slots
}

func splat(x float64) slot { return slot{math.Float64bits(x), math.Float64bits(x)} }

// reduceHuge is the rare, slow path of sin and cos. Where the mask is set it replaces the quick
// result by the fractional part of angle/(2π), summed from exact products.
func (e *emitter) reduceHuge(result, angle, quick, mask []local) {
	if e.hugeSlot == 0 {
		e.hugeSlot = len(e.slots)
		e.slots = append(e.slots, hugeSlots()...)
	}
	for part := range result {
		e.get(quick[part])
		e.set(result[part])
		e.get(mask[part])
		if part > 0 {
			e.op(v128Or)
		}
	}
	e.op(v128AnyTrue)
	e.raw(wasmIf, wasmVoid)
	for part := range result {
		turns := e.exactTurns(angle[part])
		e.get(turns)
		e.get(result[part])
		e.get(mask[part])
		e.op(v128Select)
		e.set(result[part])
	}
	e.raw(wasmEnd)
}

func (e *emitter) exactTurns(angle local) local {
	high, low, sum, spare := e.spare[0], e.spare[1], e.spare[2], e.spare[3]
	fraction := func() {
		e.tee(spare)
		e.get(spare)
		e.op(f64Nearest)
		e.op(f64Sub)
	}
	e.get(angle)
	e.loadSlot(e.hugeSlot)
	e.op(f64Mul)
	e.tee(low)
	e.get(low)
	e.loadSlot(e.hugeSlot + 1)
	e.op(v128And)
	e.tee(high)
	e.op(f64Sub)
	e.set(low)
	e.loadSlot(zeroSlot)
	e.set(sum)

	e.integer(0)
	e.set(pieceLocal)
	e.repeat(pieceLocal, e.constant(vectorBytes), e.constant(pieces*vectorBytes), func() {
		e.get(sum)
		for _, half := range []local{high, low} {
			e.get(half)
			e.get(pieceLocal)
			e.access(v128Load, uint32(e.hugeSlot+2)*vectorBytes)
			e.op(f64Mul)
			fraction()
			e.op(f64Add)
			fraction()
		}
		e.set(sum)
	})
	return sum
}
