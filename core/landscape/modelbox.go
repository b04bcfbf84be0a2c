package landscape

import (
	"math"

	"mlsgd/core/formula"
)

// A boxer guesses where a model's parameters lie by a kind of dimensional analysis. The model as a
// whole must cover the target's range; each operation hands its operands the range that they must cover.
type boxer struct {
	box   Box
	known map[formula.Expr]operand
	seen  map[formula.Expr]bool
	turns float64 // the most cycles of a wave to look for across the data
}

type operand struct {
	span         Range // its values over the data, roughly, with each parameter at 1
	data, letter bool  // what it depends on
}

// modelBox also gives hints. For a model with a wave, they are the values that make it as fast as each of the
// strongest waves in the data, and the box reaches past the first of them.
func modelBox(model formula.Expr, dim int, d *Data) (Box, map[int][]float64) {
	known := map[formula.Expr]operand{}
	for _, e := range formula.Order(model) {
		known[e] = measure(e, known, d)
	}
	target := extent(d.Table.Columns[d.Target])
	if d.LossFunction.Classifies {
		target = Range{-4, 4} // log-odds
	}
	boxFor := func(turns float64) Box {
		b := boxer{box: make(Box, dim), known: known, seen: map[formula.Expr]bool{}, turns: turns}
		b.cover(model, Range{target.at(-0.25), target.at(1.25)}, false)
		return b.box
	}

	turns, hints := min(float64(d.Count)/3, 20), map[int][]float64{}
	if column, found := columnInWave(model, known); found {
		for rank, peak := range strongestWaves(d.Table.Columns[column], d.Table.Columns[d.Target]) {
			if rank == 0 {
				turns = max(turns, 1.25*peak)
			}
			addHints(hints, boxFor(peak), boxFor(2*peak))
		}
	}
	box := boxFor(turns)
	for i, r := range box {
		box[i] = r.tidy()
		if !r.valid() {
			box[i] = around(5)[0]
		}
	}
	return box, hints
}

// columnInWave finds a column along which a wave of the model has a frequency to fit.
func columnInWave(model formula.Expr, known map[formula.Expr]operand) (column int, found bool) {
	for _, wave := range formula.Order(model) {
		if !isWave(wave) || !known[wave].letter {
			continue
		}
		for _, e := range formula.Order(wave) {
			if e.Op() == formula.OpColumn {
				return e.Index(), true
			}
		}
	}
	return 0, false
}

// addHints takes from a box the ends that would be elsewhere for a faster wave: a frequency's top, a period's bottom.
func addHints(hints map[int][]float64, box, faster Box) {
	for i, r := range box {
		switch {
		case r.Hi != faster[i].Hi:
			hints[i] = append(hints[i], r.Hi)
		case r.Lo != faster[i].Lo:
			hints[i] = append(hints[i], r.Lo)
		}
	}
}

func measure(e formula.Expr, known map[formula.Expr]operand, d *Data) operand {
	p, q, r := known[e.Arg(0)], known[e.Arg(1)], known[e.Arg(2)]
	o := operand{Range{1, 1}, p.data || q.data || r.data, p.letter || q.letter || r.letter}
	switch c, _ := e.Constant(); e.Op() {
	case formula.OpConst:
		o.span = Range{c, c}
	case formula.OpVar:
		o.letter = true
	case formula.OpColumn:
		o.span, o.data = extent(d.Table.Columns[e.Index()]), true
	case formula.OpAdd, formula.OpSub:
		if q.data && !p.data {
			p, q = q, p
		}
		if o.span = p.span; e.Op() == formula.OpSub && p.data && !q.data && q.letter {
			o.span = Range{-p.span.Width() / 2, p.span.Width() / 2} // x − c, with c among the data
		}
	case formula.OpMul:
		if q.data && !p.data {
			p, q = q, p
		}
		o.span = p.span.times(q.span.reach())
	case formula.OpDiv:
		if !q.letter || !p.letter {
			o.span = p.span.times(1 / q.span.reach())
		}
	case formula.OpSqrt:
		o.span = Range{0, math.Sqrt(p.span.reach())}
	case formula.OpAbs:
		o.span = Range{0, p.span.reach()}
	}
	return o
}

func (r Range) times(factor float64) Range {
	return Range{min(r.Lo*factor, r.Hi*factor), max(r.Lo*factor, r.Hi*factor)}
}

func (r Range) symmetric() Range { return Range{-r.reach(), r.reach()} }

func isWave(e formula.Expr) bool {
	return e.Op() == formula.OpSin || e.Op() == formula.OpCos ||
		e.Op() == formula.OpSinTurns || e.Op() == formula.OpCosTurns
}

// cover sets the ranges of the parameters under e so that e can take the values in want.
// Inside a wave, want is one period, and what multiplies the data is a frequency.
func (b *boxer) cover(e formula.Expr, want Range, inWave bool) {
	if b.seen[e] || !b.known[e].letter {
		return
	}
	b.seen[e] = true
	left, right := e.Arg(0), e.Arg(1)
	switch e.Op() {
	case formula.OpVar:
		b.box[e.Index()] = want
	case formula.OpAdd, formula.OpSub:
		b.coverSummand(left, right, want, inWave, e.Op() == formula.OpSub, false)
		b.coverSummand(right, left, want, inWave, e.Op() == formula.OpSub, true)
	case formula.OpMul:
		b.coverProduct(left, right, want, inWave)
	case formula.OpDiv:
		b.coverQuotient(left, right, want, inWave)
	case formula.OpSin, formula.OpCos:
		b.cover(left, Range{-math.Pi, math.Pi}, true)
	case formula.OpSinTurns, formula.OpCosTurns:
		b.cover(left, Range{-0.5, 0.5}, true)
	case formula.OpExp:
		b.cover(left, Range{-6, 6}, false)
	case formula.OpLog, formula.OpSqrt:
		b.cover(left, Range{0.1, 10}, false)
	default:
		for i := range 3 {
			b.cover(e.Arg(i), Range{-4, 4}, false)
		}
	}
}

func (b *boxer) coverSummand(e, other formula.Expr, want Range, inWave, difference, second bool) {
	this, that := b.known[e], b.known[other]
	switch {
	case !this.data && that.data && !that.letter && !inWave: // the c of x − c or x + c
		if difference || want.Lo >= 0 {
			want = that.span
		} else {
			want = that.span.symmetric()
		}
	case !this.data && difference && second:
		want = want.times(-1)
	case this.data && !inWave && e.Op() == formula.OpMul && isWave(e.Arg(0)) != isWave(e.Arg(1)):
		// a wave about an offset
		want = Range{-want.Width() / 2, want.Width() / 2}
	}
	b.cover(e, want, inWave)
}

func (b *boxer) coverProduct(factor, shape formula.Expr, want Range, inWave bool) {
	if c, isConstant := factor.Constant(); isConstant {
		if inWave && b.known[shape].data {
			c = math.Abs(c)
		}
		b.cover(shape, want.times(1/c), inWave)
		return
	}
	if factor == shape { // a square
		root := math.Sqrt(want.reach())
		b.cover(factor, Range{root / 100, root}, false)
		return
	}
	if p, q := b.known[factor], b.known[shape]; !p.letter || p.data && !q.data {
		factor, shape = shape, factor
	}
	size := b.known[shape].span
	switch {
	case inWave && b.known[shape].data:
		want = Range{0, b.turns * want.Width() / size.Width()}
	case isWave(shape) && b.known[shape].letter: // the phase can supply the sign
		want = Range{0, want.reach()}
	default:
		want = want.symmetric().times(1 / size.reach())
	}
	b.cover(factor, want, false)
	b.cover(shape, size.symmetric(), false)
}

func (b *boxer) coverQuotient(above, below formula.Expr, want Range, inWave bool) {
	top, bottom := b.known[above], b.known[below]
	switch {
	case !bottom.letter:
		b.cover(above, want.times(bottom.span.reach()), inWave)
	case top.data && !bottom.data && inWave: // a period
		longest := top.span.Width() / want.Width()
		b.cover(below, Range{longest / b.turns, longest}, false)
		b.cover(above, top.span, false)
	case top.data && !bottom.data: // a scale, such as a time constant
		scale := top.span.reach() / want.reach()
		b.cover(below, Range{scale / 10, 6 * scale}, false)
		b.cover(above, top.span.symmetric(), false)
	default:
		b.cover(above, want.symmetric().times(bottom.span.reach()), false)
		b.cover(below, bottom.span, false)
	}
}
