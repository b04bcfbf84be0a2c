package simd

import "math"

// The elementary functions, by range reduction and minimax polynomials good to about 1e-16.
var (
	// sin(2πr)/r in r², |r| ≤ ¼
	sinSeries = []float64{6.283185307179586, -41.34170224039802, 81.60524927551289, -76.70585968329651,
		42.058689667616854, -15.094499480827558, 3.8172887061275804, -0.6921572176214367}
	// (eʳ − 1)/r in r, |r| ≤ ½ ln 2
	expSeries = []float64{1, 0.5000000000000006, 0.1666666666666669, 0.04166666666657311, 0.008333333333313256,
		0.0013888888932512375, 0.0001984126990502569, 2.4801504308277503e-05, 2.7557226506974803e-06,
		2.762637522543422e-07, 2.5114885123138473e-08}
	// ln((1+s)/(1−s))/s in s², |s| ≤ 3 − 2√2
	logSeries = []float64{2, 0.6666666666666765, 0.39999999999295055, 0.2857142876290084, 0.22222196787234114,
		0.18183646536137074, 0.153121441668223, 0.14813487266545972}
	// tanh(r)/r as a ratio of polynomials in r², from Lambert's continued fraction, |r| ≤ ¼ ln 2
	tanhAbove, tanhBelow = []float64{10395, 1260, 21}, []float64{10395, 4725, 210, 1}
	// atan(t)/t in t², |t| ≤ √2 − 1
	atanSeries = []float64{1, -0.3333333333332872, 0.19999999998908932, -0.1428571418496922, 0.11111106331113199,
		-0.09090776342536196, 0.07689996666023573, -0.0664058703029954, 0.05690095016273445, -0.0435283199619464,
		0.021191001200522346}
)

const (
	signBit      = 1 << 63
	mantissaBits = 52
	exponentBias = 1023
	// Adding this to a small whole number leaves that number in the low bits.
	lowBitsMagic = 1 << mantissaBits
)

func (b *builder) plus(x, y value) value          { return b.do(f64Add, x, y) }
func (b *builder) minus(x, y value) value         { return b.do(f64Sub, x, y) }
func (b *builder) times(x, y value) value         { return b.do(f64Mul, x, y) }
func (b *builder) over(x, y value) value          { return b.do(f64Div, x, y) }
func (b *builder) less(x, y value) value          { return b.do(f64Lt, x, y) }
func (b *builder) is(x value, c float64) value    { return b.do(f64Eq, x, b.f64(c)) }
func (b *builder) abs(x value) value              { return b.do(v128And, x, b.bits64(signBit-1)) }
func (b *builder) negate(x value) value           { return b.do(v128Xor, x, b.bits64(signBit)) }
func (b *builder) pick(mask, yes, no value) value { return b.do(v128Select, yes, no, mask) }

func (b *builder) withSignOf(size, x value) value {
	return b.do(v128Or, size, b.do(v128And, x, b.bits64(signBit)))
}

func (b *builder) polynomial(x value, coefficients []float64) value {
	last := len(coefficients) - 1
	sum := x
	if coefficients[last] != 1 {
		sum = b.times(b.f64(coefficients[last]), x)
	}
	sum = b.plus(sum, b.f64(coefficients[last-1]))
	for i := last - 2; i >= 0; i-- {
		sum = b.plus(b.times(sum, x), b.f64(coefficients[i]))
	}
	return sum
}

func (b *builder) oddPolynomial(x value, coefficients []float64) value {
	return b.times(b.polynomial(b.times(x, x), coefficients), x)
}

// fraction is x less the nearest whole number.
func (b *builder) fraction(x value) value { return b.minus(x, b.do(f64Nearest, x)) }

// turns brings an angle in radians to within half a turn of 0.
func (b *builder) turns(x value) value {
	const turnHigh = 0x1.921fb54p+2 // so few bits of 2π that whole·turnHigh is exact
	perRadian := b.f64(1 / (2 * math.Pi))
	whole := b.do(f64Nearest, b.times(x, perRadian))
	rest := b.minus(b.minus(x, b.times(whole, b.f64(turnHigh))), b.times(whole, b.f64(2*math.Pi-turnHigh)))
	return b.do(reduceHuge, x, b.times(rest, perRadian))
}

// sin is sin(2πr) for |r| ≤ ½.
func (b *builder) sin(r value) value {
	r = b.do(f64AtMost, r, b.minus(b.f64(0.5), r))
	r = b.do(f64AtLeast, r, b.minus(b.f64(-0.5), r))
	return b.oddPolynomial(r, sinSeries)
}

// cos is cos(2πr) for |r| ≤ ½.
func (b *builder) cos(r value) value {
	return b.oddPolynomial(b.minus(b.f64(0.25), b.abs(r)), sinSeries)
}

// splitExp gives k and q with eˣ = 2ᵏ(1 + q).
func (b *builder) splitExp(x value) (k, q value) {
	const ln2High = 0x1.62e42feep-1
	x = b.do(f64AtLeast, b.do(f64AtMost, x, b.f64(710)), b.f64(-746))
	k = b.do(f64Nearest, b.times(x, b.f64(math.Log2E)))
	r := b.minus(b.minus(x, b.times(k, b.f64(ln2High))), b.times(k, b.f64(math.Ln2-ln2High)))
	return k, b.times(b.polynomial(r, expSeries), r)
}

func (b *builder) exp(x value) value {
	k, q := b.splitExp(x)
	twoToThe := func(n value) value {
		return b.shift(i64Shl, b.plus(n, b.f64(lowBitsMagic+exponentBias)), mantissaBits)
	}
	// Two factors, because 2ᵏ alone is out of range next to overflow and underflow.
	half := b.do(f64Floor, b.times(k, b.f64(0.5)))
	return b.times(b.times(b.plus(q, b.f64(1)), twoToThe(half)), twoToThe(b.minus(k, half)))
}

func (b *builder) expm1(x value) value {
	k, q := b.splitExp(x)
	return b.pick(b.is(k, 0), q, b.minus(b.exp(x), b.f64(1)))
}

func (b *builder) sinh(x value) value {
	return b.times(b.minus(b.expm1(x), b.expm1(b.negate(x))), b.f64(0.5))
}

// tanh splits |x| into k·½ln 2 + r. With tanh r = p/q and t = ½(2ᵏ − 1)(q + p), tanh |x| = (t + p)/(t + q).
// Nothing cancels near 0, and the result is never above 1.
func (b *builder) tanh(x value) value {
	size := b.do(f64AtMost, b.abs(x), b.f64(20))
	magic := b.f64(lowBitsMagic + exponentBias - 1)
	biased := b.plus(b.times(size, b.f64(2*math.Log2E)), magic) // its low bits are the exponent of 2ᵏ⁻¹
	r := b.minus(size, b.times(b.minus(biased, magic), b.f64(math.Ln2/2)))
	squared := b.times(r, r)
	p := b.times(b.polynomial(squared, tanhAbove), r)
	q := b.polynomial(squared, tanhBelow)
	t := b.times(b.minus(b.shift(i64Shl, biased, mantissaBits), b.f64(0.5)), b.plus(q, p))
	return b.withSignOf(b.over(b.plus(t, p), b.plus(t, q)), x)
}

func (b *builder) log(x value) value {
	const lift = 54 // makes a subnormal number normal
	subnormal := b.less(x, b.f64(0x1p-1022))
	normal := b.pick(subnormal, b.times(x, b.f64(1<<lift)), x)

	// normal = 2ᵉ·m with √½ ≤ m < √2
	rootHalf := math.Float64bits(math.Sqrt2 / 2)
	shifted := b.do(i64Add, normal, b.bits64(math.Float64bits(1)-rootHalf))
	m := b.do(i64Add, b.do(v128And, shifted, b.bits64(1<<mantissaBits-1)), b.bits64(rootHalf))
	e := b.do(v128Or, b.shift(i64Shr, shifted, mantissaBits), b.f64(lowBitsMagic))
	e = b.minus(e, b.f64(lowBitsMagic+exponentBias))
	e = b.minus(e, b.do(v128And, subnormal, b.f64(lift)))

	s := b.over(b.minus(m, b.f64(1)), b.plus(m, b.f64(1)))
	y := b.plus(b.times(e, b.f64(math.Ln2)), b.oddPolynomial(s, logSeries))
	y = b.pick(b.less(x, b.f64(math.Inf(1))), y, x)
	y = b.do(v128Or, y, b.less(x, b.f64(0))) // a mask of ones is a NaN
	return b.pick(b.is(x, 0), b.f64(math.Inf(-1)), y)
}

func (b *builder) pow(x, y value) value {
	size := b.exp(b.times(y, b.log(b.abs(x))))
	even, whole := b.is(b.fraction(b.times(y, b.f64(0.5))), 0), b.is(b.fraction(y), 0)
	ofNegative := b.pick(whole, b.pick(even, size, b.negate(size)), b.f64(math.NaN()))
	power := b.pick(b.less(x, b.f64(0)), ofNegative, size)
	return b.pick(b.do(v128Or, b.is(y, 0), b.is(x, 1)), b.f64(1), power)
}

func (b *builder) cbrt(x value) value {
	return b.withSignOf(b.exp(b.over(b.log(b.abs(x)), b.f64(3))), x)
}

func (b *builder) atan2(y, x value) value {
	one, across, up := b.f64(1), b.abs(x), b.abs(y)
	longer := b.do(f64Max, across, up)
	t := b.pick(b.do(f64Eq, across, up), one, b.over(b.do(f64Min, across, up), longer))
	t = b.pick(b.is(longer, 0), longer, t)
	wide := b.less(b.f64(math.Sqrt2-1), t)
	t = b.pick(wide, b.over(b.minus(t, one), b.plus(t, one)), t)
	angle := b.plus(b.oddPolynomial(t, atanSeries), b.do(v128And, wide, b.f64(math.Pi/4)))
	angle = b.pick(b.less(across, up), b.minus(b.f64(math.Pi/2), angle), angle)
	angle = b.pick(b.less(x, b.f64(0)), b.minus(b.f64(math.Pi), angle), angle)
	return b.withSignOf(angle, y)
}

func (b *builder) sign(x value) value {
	return b.pick(b.less(b.f64(0), b.abs(x)), b.withSignOf(b.f64(1), x), x)
}
