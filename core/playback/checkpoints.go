package playback

import (
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

const (
	maxCheckpoints  = 64
	checkpointBytes = 64 << 20
)

// checkpoints are pictures kept along the timeline, from which any moment is
// soon reached. Their memory is bounded whatever the steps and particles.
type checkpoints struct {
	kept []*Picture // the first to be seen in each equal part of the timeline
	last *Picture
}

// prune forgets the pictures that a plan's particles do not pass through.
func (c *checkpoints) prune(plan *scene.Plan) {
	c.kept = slices.DeleteFunc(c.kept, func(p *Picture) bool { return !p.leadsTo(plan) })
	if c.last != nil && !c.last.leadsTo(plan) {
		c.last = nil
	}
}

// before returns the latest picture that is not after a moment, or nil.
func (c *checkpoints) before(moment int) *Picture {
	var best *Picture
	for _, p := range append(slices.Clip(c.kept), c.last) {
		if p != nil && p.Moment <= moment && (best == nil || p.Moment >= best.Moment) {
			best = p
		}
	}
	return best
}

func (c *checkpoints) add(p *Picture) {
	c.last = p
	parts := min(maxCheckpoints, checkpointBytes/p.bytes())
	// The first part needs none, as the start is cheaper to make than to keep.
	part := func(moment int) int { return moment * (parts + 1) / (p.Plan.Length() + 1) }
	if part(p.Moment) == 0 {
		return
	}
	switch i := slices.IndexFunc(c.kept, func(q *Picture) bool { return part(q.Moment) == part(p.Moment) }); {
	case i < 0:
		c.kept = append(c.kept, p)
	case p.Moment <= c.kept[i].Moment:
		c.kept[i] = p
	}
}

// bytes is roughly the memory that a picture holds.
func (p *Picture) bytes() int {
	total := 0
	for _, s := range p.Runs {
		total += jobs.TrailCount * jobs.TrailLength * 8
		for _, b := range s.Blocks {
			total += 8*(len(b.X)+len(b.F)+len(b.Sigma)+len(b.State)) + len(b.Status)
		}
	}
	return total
}
