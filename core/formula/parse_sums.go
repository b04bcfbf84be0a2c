package formula

import "slices"

func eachOf(index string, at int, body, values *tree) *tree {
	return &tree{kind: eachTree, text: index, at: at, args: []*tree{body, values}}
}

// bigOperator reads what follows ∑ or ∏: optional limits, then a product.
func (p *parser) bigOperator(function string, at int) *tree {
	var index, from, to *tree
	if p.accept("_") {
		if p.peek().is("{", "(") {
			p.inside(func() {
				if index = p.indexName(); p.accept("=") {
					from = p.sum()
				}
			})
		} else {
			index = p.indexName()
		}
	}
	if from != nil {
		p.expect("^")
		to = p.script()
	} else if index != nil && p.accept("^") {
		from, to = numberOf("1", at), p.script()
	}
	body := p.product()
	switch {
	case index == nil:
		return callOf(function, at, overFreeIndex(body))
	case from == nil:
		return callOf(function, at, eachOf(index.text, at, body, nil))
	}
	return callOf(function, at, eachOf(index.text, at, body, callOf("..", at, from, to)))
}

func (p *parser) indexName() *tree {
	if p.peek().kind != nameToken {
		p.unexpected("an index such as i")
	}
	t := p.take()
	return &tree{kind: nameTree, text: t.text, at: t.at}
}

// item reads one entry of a list: an expression, a Python comprehension, or limits such as i = 1..n,
// which it gives in the form of Wolfram's {i, 1, n}.
func (p *parser) item() *tree {
	at := p.peek().at
	if p.peek().kind == nameToken && p.tokens[1].is("=") {
		index := p.indexName()
		p.take()
		from := p.sum()
		if !p.accept("..", "...", ":") {
			p.unexpected(`limits such as i = 1..n`)
		}
		return &tree{kind: listTree, at: at, args: []*tree{index, from, p.sum()}}
	}
	body := p.expression()
	if !p.accept("for") {
		return body
	}
	index := p.indexName()
	p.expect("in")
	return eachOf(index.text, at, body, p.sum())
}

// reduced gives the vector that the arguments of sum, prod and their kin describe.
func reduced(function token, args []*tree) *tree {
	if len(args) == 1 {
		return overFreeIndex(args[0])
	}
	var limits []*tree
	switch {
	case len(args) == 4:
		limits = args[1:]
	case len(args) == 2 && args[1].kind == listTree:
		limits = args[1].args
	case len(args) == 2 && args[0].kind == listTree:
		limits, args = args[0].args, args[1:]
	}
	if len(limits) == 2 {
		limits = []*tree{limits[0], numberOf("1", function.at), limits[1]}
	}
	if len(limits) != 3 || limits[0].kind != nameTree {
		refuse(function.at, "expected %[1]s(vector) or %[1]s(expression, i = 1..n)", function.text)
	}
	return eachOf(limits[0].text, function.at, args[0], callOf("..", function.at, limits[1:]...))
}

// overFreeIndex makes the i of sum(x_i^2) run over the coordinates.
func overFreeIndex(body *tree) *tree {
	for _, index := range indexLetters {
		if body.subscriptsBy(index, false) {
			each := eachOf(index, body.at, body, nil)
			each.implied = true
			return each
		}
	}
	return body
}

var indexLetters = []string{"i", "j", "k"}

// subscriptsBy reports whether a subscript in the tree holds the index, with no inner sum binding it.
func (t *tree) subscriptsBy(index string, inSubscript bool) bool {
	switch {
	case t == nil, t.kind == eachTree && t.text == index:
		return false
	case t.kind == nameTree:
		return inSubscript && t.text == index
	}
	return slices.ContainsFunc(t.args, func(arg *tree) bool {
		return arg.subscriptsBy(index, inSubscript || t.kind == indexTree)
	})
}
