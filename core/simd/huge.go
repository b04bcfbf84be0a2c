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

// The slots of the slow path, from emitter.hugeSlot: constants, then room for an angle's parts,
// each followed by its quick reduction.
const (
	thresholdSlot = iota
	sizeMaskSlot
	hugeScaleSlot
	highHalfSlot
	firstPieceSlot
	firstAngleSlot = firstPieceSlot + pieces
)

func hugeSlots(parts int) []slot {
	const highHalf = ^uint64(1<<27 - 1)
	slots := []slot{
		splat(hugeAngle), {signBit - 1, signBit - 1}, splat(math.Ldexp(1, -hugeScale)), {highHalf, highHalf},
	}
	for i := range pieces {
		var piece uint64
		for bit := i * pieceBits; bit < (i+1)*pieceBits; bit++ {
			piece = piece<<1 | inverseTurn[bit/64]>>(63-bit%64)&1
		}
		slots = append(slots, splat(math.Ldexp(float64(piece), hugeScale-(i+1)*pieceBits)))
	}
	return append(slots, make([]slot, 2*parts)...)
}

func splat(x float64) slot { return slot{math.Float64bits(x), math.Float64bits(x)} }

// maxHugeBranches is how many angles a wave checks in line. Compiling takes time in the square of
// the branches, so the others always call the slow path, which checks for itself.
const maxHugeBranches = 24

// reduceHuge gives the quick reduction of an angle, corrected by the slow path if it is huge.
func (e *emitter) reduceHuge(result []local, angle, quick operand) {
	if e.hugeSlot == 0 {
		e.hugeSlot = len(e.slots)
		e.slots = append(e.slots, hugeSlots(e.parts(wide))...)
	}
	e.hugeBranches++
	if e.hugeBranches <= maxHugeBranches*e.waves {
		e.loadSlot(zeroSlot)
		for part := range e.wave(len(result)) {
			quick(part)
			e.set(result[part])
			e.isHuge(func() { angle(part) })
			e.op(v128Or)
		}
		e.op(v128AnyTrue)
		e.raw(wasmIf, wasmVoid)
		defer e.raw(wasmEnd)
	}
	room := e.hugeSlot + firstAngleSlot
	for part := range e.wave(len(result)) {
		for i, from := range []operand{angle, quick} {
			e.get(baseLocal)
			from(part)
			e.access(v128Store, uint32(room+2*part+i)*vectorBytes)
		}
	}
	e.get(baseLocal)
	e.raw(wasmCall, 1)
	for part := range e.wave(len(result)) {
		e.loadSlot(room + 2*part + 1)
		e.set(result[part])
	}
}

func (e *emitter) isHuge(angle func()) {
	e.loadSlot(e.hugeSlot + thresholdSlot)
	angle()
	e.loadSlot(e.hugeSlot + sizeMaskSlot)
	e.op(v128And)
	e.op(f64Le)
}

// slowPath is the function that corrects the reductions in memory whose angles are huge.
func (e *emitter) slowPath() code {
	e.code = nil
	angle, mask := integerLocals, integerLocals+1
	room, here := e.hugeSlot+firstAngleSlot, place{local: pointLocal}
	e.slotAddress(room)()
	e.set(pointLocal)
	e.repeat(pointLocal, e.constant(2*vectorBytes), e.slotAddress(room+2*e.parts(wide)), func() {
		e.load(here, 0)
		e.set(angle)
		e.isHuge(e.variable(angle))
		e.tee(mask)
		e.op(v128AnyTrue)
		e.raw(wasmIf, wasmVoid)
		sum := e.exactTurns(angle)
		e.store(here, 1, func() {
			e.get(sum)
			e.load(here, 1)
			e.get(mask)
			e.op(v128Select)
		})
		e.raw(wasmEnd)
	})
	return function(e.code, integerLocals, 6)
}

// exactTurns sums the fractional part of angle/(2π) from exact products.
func (e *emitter) exactTurns(angle local) local {
	high, low, sum, spare := angle+2, angle+3, angle+4, angle+5
	fraction := func() {
		e.tee(spare)
		e.get(spare)
		e.op(f64Nearest)
		e.op(f64Sub)
	}
	e.get(angle)
	e.loadSlot(e.hugeSlot + hugeScaleSlot)
	e.op(f64Mul)
	e.tee(low)
	e.get(low)
	e.loadSlot(e.hugeSlot + highHalfSlot)
	e.op(v128And)
	e.tee(high)
	e.op(f64Sub)
	e.set(low)
	e.loadSlot(zeroSlot)
	e.set(sum)

	e.slotAddress(e.hugeSlot + firstPieceSlot)()
	e.set(pieceLocal)
	e.repeat(pieceLocal, e.constant(vectorBytes), e.slotAddress(e.hugeSlot+firstPieceSlot+pieces), func() {
		e.get(sum)
		for _, half := range []local{high, low} {
			e.get(half)
			e.load(place{local: pieceLocal}, 0)
			e.op(f64Mul)
			fraction()
			e.op(f64Add)
			fraction()
		}
		e.set(sum)
	})
	return sum
}
