package study

import (
	"math"
	"testing"

	"mlsgd/core/fit"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/swarm"
)

func TestTheVoteIsThatOfAskingEveryVoterAtEveryPoint(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=moons&hidden=6&steps=200&particles=10")
	b, axes := trained(t, plan), answer[*DataPlot](t, plan, DataPlotJob{}).Axes
	_, thetas, _ := survivors([]*swarm.Block{b})
	for quick, mostWrong := range map[bool]float64{true: 1e-3, false: 2e-4} {
		vote := answer[*Vote](t, plan, VoteJob{Axes: axes, Voters: []*swarm.Block{b}, Quick: quick})
		logOdds, err := fit.Predict(plan.Landscape(), thetas, axes.grid(vote.Side))
		if err != nil {
			t.Fatal(err)
		}
		wrong := 0.0
		for i, share := range vote.Shares {
			for _, voter := range logOdds {
				if voter[i] > 0 {
					share -= 1 / float64(len(thetas))
				}
			}
			wrong += math.Abs(share) / float64(vote.Side*vote.Side)
		}
		if len(vote.Shares) != vote.Side*vote.Side || !(wrong < mostWrong) {
			t.Errorf("on a side of %d, %d shares miscount %g of the votes", vote.Side, len(vote.Shares), wrong)
		}
	}
}
