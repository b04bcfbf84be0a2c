package formula

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// named gives the meaning of a name: a definition, coordinates, a constant or a free letter.
func (b *builder) named(t *tree) []Expr {
	name, at := t.text, t.at
	if v, defined := b.scope[name]; defined {
		return v
	}
	switch axis := slices.Index(b.namedAxes, name); {
	case b.Inputs != nil:
	case name == b.vector && b.reduces:
		v := make([]Expr, b.dim())
		for i := range v {
			v[i] = b.coordinate(i, at)
		}
		return v
	case axis >= 0:
		return []Expr{b.coordinate(axis, at)}
	case b.vector != "" && slices.Contains(b.arguments, name):
		return []Expr{b.coordinate(slices.Index(b.arguments, name), at)}
	case b.meansDim(name):
		return []Expr{Const(float64(b.dim()))}
	}
	switch {
	case name == "pi":
		return []Expr{Const(math.Pi)}
	case (name == "e" || name == "E") && (len(b.Inputs) == 0 || b.Lenient):
		return []Expr{Const(math.E)}
	}
	if !b.Lenient || name == "f" || name == "g" {
		refuseCalledLetter(t)
	}
	return []Expr{b.letter(name)}
}

func (b *builder) letter(name string) Expr {
	if _, seen := b.letters[name]; !seen {
		b.letters[name] = one
		if b.Letter != nil {
			b.letters[name] = b.Letter(name)
		}
		b.parsed.Letters = append(b.parsed.Letters, name)
	}
	return b.letters[name]
}

// subscripted reads x_i as a coordinate, c[i] as an element of a defined list, and a_1 as a name.
func (b *builder) subscripted(t *tree) Expr {
	index := t.args[0]
	if _, bound := b.scope[index.text]; index.kind == nameTree && !bound && !b.namesDim(t) {
		if slices.Contains(indexLetters, index.text) {
			refuse(index.at, "no sum runs over %s here: put all that is summed in brackets", index.text)
		}
		if t.square {
			refuse(index.at, "expected a whole number here; for a product, write * before the bracket")
		}
		return b.number(&tree{kind: nameTree, text: t.text + "_" + index.text, at: t.at, bracket: t.bracket})
	}
	i := b.whole(index)
	name := t.text + strconv.Itoa(i)
	_, isDefined := b.scope[name]
	if list := b.scope[t.text]; len(list) > 1 {
		place := b.place(t, i, func() int { return len(list) })
		if place >= len(list) {
			refuse(t.at, "%s has only %d elements", t.text, len(list))
		}
		return list[place]
	}
	isAxis := b.Inputs == nil && slices.Contains(b.namedAxes, t.text)
	if isAxis && (t.square && t.text != b.vector || t.round && !b.reduces && (b.bare["x"] || b.bare["y"])) {
		refuse(t.at, "this bracket could hold a subscript or a factor: write %s_%d or %[1]s*%[2]d", t.text, i)
	}
	// In (x − x0)², x0 is a parameter.
	isOffset := i == 0 && !t.square && b.bare[t.text] && !b.reduces
	if isDefined || isOffset || t.text != b.vector || b.Inputs != nil {
		b.refuseLostPower(t, i)
		return b.number(&tree{kind: nameTree, text: name, at: t.at, bracket: t.bracket})
	}
	b.refuseLookalikes(t, i)
	b.refuseLostPower(t, i)
	return b.coordinate(b.place(t, i, b.dim), t.at)
}

// namesDim knows the n of x_n.
func (b *builder) namesDim(t *tree) bool {
	return t.text == b.vector && t.args[0].text == "n" && b.meansDim("n")
}

// refuseLookalikes catches an x1 that may be no coordinate: beside y1, or beside x and x0.
func (b *builder) refuseLookalikes(t *tree, i int) {
	if at, found := b.numbered["y"+strconv.Itoa(i)]; found && t.text == "x" {
		refuse(at, "x%d is a coordinate but y%[1]d is not: write y^%[1]d for a power, or use other letters for sliders", i)
	}
	if _, found := b.numbered[t.text+"0"]; found && b.bare[t.text] && !b.reduces {
		refuse(t.at, "%s%d could be a coordinate or a slider beside %[1]s and %[1]s0: use other letters for sliders",
			t.text, i)
	}
}

// place turns a subscript into a position from 0.
func (b *builder) place(t *tree, i int, length func() int) int {
	switch {
	case i < 0 && (!t.square || i < -length()):
		refuse(t.at, "%s has no element %d", t.text, i)
	case i < 0:
		b.sawZero = true
		return length() + i
	case t.square && b.countsFromZero:
		return i
	case i == 0:
		b.sawZero = true
		return 0
	case t.square && b.first == 1 && t.args[0].kind == numberTree:
		b.guessedAt = t.at
	}
	return i - b.first
}

func (b *builder) coordinate(i, at int) Expr {
	if i >= MaxDim {
		refuse(at, "a formula may have at most %d dimensions", MaxDim)
	}
	if i >= b.highest {
		b.highest, b.highestAt = i+1, at
	}
	return Var(i)
}

// dim is the number of coordinates, for a formula that asks for it.
func (b *builder) dim() int {
	b.parsed.AnyDim = true
	return cmp.Or(b.Dim, max(2, len(b.arguments)))
}

// settleDim fixes the number of coordinates and their names, once all is built.
func (b *builder) settleDim() {
	dim := cmp.Or(b.Dim, max(b.highest, len(b.arguments)))
	if b.parsed.AnyDim {
		dim = b.dim()
	}
	switch {
	case b.highest == 0:
		refuse(0, "expected a formula in x, y or x1..xn; for other letters, start it like f(u, v) =")
	case b.highest > dim && b.indexed:
		refuse(b.highestAt, "this subscript passes the last of %d coordinates: give the sum limits, such as i = 1..n-1", dim)
	case b.highest > dim:
		refuse(b.highestAt, "this is coordinate %d, but dim is %d", b.highest, dim)
	case b.guessedAt >= 0 && b.highest < dim:
		refuse(b.guessedAt, "these subscripts could count from 0 or from 1: write x1, x2 and so on")
	}
	b.parsed.Dim = dim
	_, hasFirst := b.numbered[b.vector+"1"]
	_, hasZeroth := b.numbered[b.vector+"0"]
	switch isNumbered := (hasFirst || hasZeroth) && !b.bare[b.vector] && !b.parsed.AnyDim; {
	case !isNumbered && dim <= len(b.namedAxes):
		b.parsed.Axes = b.namedAxes[:dim]
	case isNumbered && hasZeroth:
		b.parsed.Axes = numberedAxes(b.vector, dim, 0)
	default:
		b.parsed.Axes = numberedAxes(cmp.Or(b.vector, "x"), dim, 1)
	}
}
