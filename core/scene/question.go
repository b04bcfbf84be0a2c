package scene

import (
	"slices"
	"strconv"

	"mlsgd/core/goal"
	"mlsgd/core/landscape"
	"mlsgd/core/swarm"
)

// boxIsDomain reports whether the user has given a typed formula a box, and has not said what it is for.
func (p *Plan) boxIsDomain() bool { return p.boundsAreOpen() && p.common.given("box") }

// boundsAreOpen reports whether it is left to us to keep the automatic runs in the box.
func (p *Plan) boundsAreOpen() bool { return p.common.given("formula") && !p.common.given("bounded") }

func isAutomatic(v values) bool { return v.is("sigma", "auto") }

// isSeparable reports whether l is a logistic regression that has no minimum, since it can get every row right.
func isSeparable(l *landscape.Landscape) bool { return l.Data != nil && l.Data.Separable }

// ask sets what counts as arrived, which is the same for all runs, and whether this one is kept in the box.
// A method that the user names is never clipped unasked, so that it can be seen to diverge.
func (p *Plan) ask(c *swarm.Config, v values) {
	asked := p.common.given("bounded") && p.common.on("bounded")
	c.Bounded = asked || p.boxIsDomain() && isAutomatic(v)
	c.BoundedIfEndless = !c.Bounded && p.boundsAreOpen() && isAutomatic(v)
	c.Question = goal.Question{
		Radius:   p.common.number("radius"),
		Below:    goal.Level{F: p.common.number("below"), Set: p.common.given("below")},
		Accuracy: p.common.number("accuracy"), Unsearched: isNetwork(c.Landscape) || isSeparable(c.Landscape),
	}
	switch {
	case asked || p.boxIsDomain() && slices.ContainsFunc(p.perRun, isAutomatic):
		c.Question.Domain = goal.TheBox
	case p.boxIsDomain():
		c.Question.Domain = goal.PreferBox
	case p.common.given("bounded"):
		c.Question.Domain = goal.Everywhere
	}
}

// showBounds lets the switch show whether any run is kept in the box.
func (p *Plan) showBounds() {
	isBounded := slices.ContainsFunc(p.Runs, func(r *swarm.Run) bool { return r.Bounded })
	p.common.show("bounded", strconv.FormatBool(isBounded))
}

// Bounds is the box if the scene asks only about what lies in it, and otherwise nil.
func (p *Plan) Bounds() landscape.Box {
	if r := p.Runs[0]; r.Question.Domain == goal.TheBox {
		return r.Box
	}
	return nil
}
