// Package formula parses, simplifies and differentiates formulas. All of them live in one
// deduplicated graph: equal expressions are the same value, so shared work is found by ==.
package formula

import (
	"math"
	"sync/atomic"

	"mlsgd/core/cooperate"
)

// Op is the operation at a node of the graph.
type Op uint8

// The leaves come first. Every other function is composed from these operations.
const (
	OpConst   Op = iota
	OpVar        // a coordinate, or another number that each point has
	OpColumn     // a cell of the current data row
	OpScalar     // a number shared by all points of one call
	OpNode       // a cell of the current quadrature node
	OpNormal     // a standard normal draw, new for each sample
	OpUniform    // a uniform draw from (-1, 1), new for each sample

	OpAdd
	OpSub
	OpMul
	OpDiv
	OpPow
	OpMin
	OpMax
	OpAtan2
	OpAbs
	OpSqrt
	OpCbrt
	OpExp
	OpLog
	OpSin
	OpCos
	OpSinTurns // sin(2πa), whose range reduction is exact and cheap
	OpCosTurns
	OpSinh
	OpTanh
	OpFloor
	OpSign
	OpLess // comparisons give 1 or 0
	OpLessEqual
	OpEqual
	OpIf
)

// Expr is an immutable expression, safe to share between goroutines. The zero value is no expression.
type Expr struct{ n *node }

type node struct {
	op      Op
	jumps   bool         // see HasJumps
	size    atomic.Int32 // 0 until Size has counted
	under   uint64       // a bit for each operation in the expression
	payload uint64       // a constant's bits or an input's index
	args    [3]Expr
}

func newNode(op Op, payload uint64, args [3]Expr) *node {
	n := &node{op: op, under: 1 << op, payload: payload, args: args, jumps: makesJumps(op, args)}
	for _, arg := range args {
		if arg.n != nil {
			n.under, n.jumps = n.under|arg.n.under, n.jumps || arg.n.jumps
		}
	}
	return n
}

func leaf(op Op, payload uint64) Expr { return intern(op, payload, [3]Expr{}) }

func apply(op Op, args ...Expr) Expr {
	cooperate.YieldAfter(1)
	var operands [3]Expr
	copy(operands[:], args)
	return intern(op, 0, operands)
}

// Const is the number v.
func Const(v float64) Expr { return leaf(OpConst, math.Float64bits(v)) }

// Var is coordinate i, from 0.
func Var(i int) Expr { return leaf(OpVar, uint64(i)) }

// Column is cell j of the current data row.
func Column(j int) Expr { return leaf(OpColumn, uint64(j)) }

// Scalar is the i-th number given with a call, the same for all its points.
func Scalar(i int) Expr { return leaf(OpScalar, uint64(i)) }

// Node is cell j of the current quadrature node.
func Node(j int) Expr { return leaf(OpNode, uint64(j)) }

// Normal is the i-th independent standard normal draw of a sample.
func Normal(i int) Expr { return leaf(OpNormal, uint64(i)) }

// Uniform is the i-th independent draw from (-1, 1) of a sample. It is never 0.
func Uniform(i int) Expr { return leaf(OpUniform, uint64(i)) }

// Op is the operation at the root of e.
func (e Expr) Op() Op { return e.n.op }

// Index says which coordinate, cell, scalar or draw an input is.
func (e Expr) Index() int { return int(e.n.payload) }

// Arg is operand i of e, or the zero Expr past the last.
func (e Expr) Arg(i int) Expr { return e.n.args[i] }

// Constant gives the value of e if it is a plain number. Functions such as exp(1) are not
// folded, because package math rounds them differently from one platform to the next.
func (e Expr) Constant() (float64, bool) {
	return math.Float64frombits(e.n.payload), e.n.op == OpConst
}

func (e Expr) is(v float64) bool {
	c, ok := e.Constant()
	return ok && c == v
}
