package scene

import (
	"hash/crc32"
	"math"
	"slices"

	"mlsgd/core/optim"
	"mlsgd/core/swarm"
)

// disguise poses a run's problem so that its rule cannot know the answer. The rule sees every position moved by one to
// two sides of the box, and a given start moves by up to 1% of a side. A rule that follows the gradient ends much as
// before; one that names the minimum, or the way there, does not.
func (p *Plan) disguise(c *swarm.Config) {
	random := optim.Random(p.common.number("disguise"))
	if random == 0 {
		return
	}
	origin := make([]float64, len(c.Box))
	c.Start = slices.Clone(c.Start)
	for d, side := range c.Box {
		u := random.Child(d).Uniform
		origin[d] = math.Copysign(side.Width()*(1+u(0)), u(1)-0.5)
		if len(c.Start) == len(c.Box) {
			inwards := (side.Lo - c.Start[d]) + (side.Hi - c.Start[d])
			c.Start[d] += math.Copysign(side.Width()*(1+u(2))/200, inwards)
		}
	}
	c.Optimizer = optim.WithOrigin(c.Optimizer, origin)
}

// disguised is the plan in a disguise that follows from its runs, so that no answer can be written for it.
func (p *Plan) disguised() (*Plan, error) {
	seed := max(crc32.ChecksumIEEE([]byte(p.RunKey)), 1)
	disguised, err := Compile(p.Scene.set("disguise", Format(float64(seed))))
	if err == nil {
		disguised.judged = p.judged
	}
	return disguised, err
}
