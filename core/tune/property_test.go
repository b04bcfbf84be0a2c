package tune_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

var boundedBelow = []string{
	"x^4 + y^4", "x^2 + 1000y^2", "cosh(x) + cosh(2y)", "(x^2 + y^2 - 1)^2", "x^6 - 3x^2 + x", "1e9(x - y)^2 + x^2",
	"(1 - x)^2 + 100(y - x^2)^2", "|x|^1.5 + y^2", "sqrt(1 + x^2 + y^2)", "x^2 + 10sin(5x)",
}

// randomScene leaves the rate open, and varies all else that a suggestion should follow.
func randomScene(t *testing.T, random *rand.Rand) string {
	sometimes := func() bool { return random.IntN(4) == 0 }
	query := typed(boundedBelow[random.IntN(len(boundedBelow))])
	if random.IntN(3) > 0 {
		query = "landscape=" + landscape.Names()[random.IntN(len(landscape.Names()))]
	}
	l := scenetest.Plan(t, query).Landscape()
	if l.Data != nil && l.Data.Network != nil {
		return randomScene(t, random) // its box is no matter of taste
	}
	if l.Name != "" && l.Data == nil && sometimes() {
		query += fmt.Sprintf("&rotate=%d&shift=%d", 1+random.IntN(9), random.IntN(9))
	}
	zoom := []float64{0.3, 1, 2, 4}[random.IntN(4)]
	var box, start []float64
	for _, side := range l.Box {
		middle, half := side.Lo+side.Width()*(0.3+0.4*random.Float64()), zoom*side.Width()/2
		box = append(box, landscape.Significant(middle-half, 3), landscape.Significant(middle+half, 3))
		start = append(start, landscape.Significant(middle+half*(3*random.Float64()-1.5), 3))
	}
	query += "&box=" + scene.Format(box...)
	if sometimes() {
		query += "&start=" + scene.Format(start...)
	}
	method := optim.Methods[random.IntN(len(optim.Methods))]
	if random.IntN(2) == 0 {
		method = optim.Methods[random.IntN(3)] // those that multiply the gradient are the ones that blow up
	}
	if method.Family == optim.Global {
		return query // as it is suggested
	}
	query += "&method=" + method.Name
	if method.Family != optim.Gradient && method.Family != optim.Adaptive {
		return query
	}
	if sometimes() {
		query += "&sigma=" + scene.Format(landscape.Significant(l.Box.Narrowest()/8, 2), 0)
	}
	if sometimes() {
		query += "&batch=1"
	}
	if sometimes() {
		query += "&schedule=decay"
	}
	return query
}

func TestWithNoRateGivenAtMostTwoPercentDiverge(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 3))
	for range 60 {
		query := randomScene(t, random)
		steps := min(scenetest.Plan(t, query).Runs[0].Layers[0].Steps, 2000) // a blow-up comes early
		plan, got := run(t, fmt.Sprintf("%s&particles=100&steps=%d", query, steps))
		if got.Diverged > 2 {
			t.Errorf("%s: %d of 100 diverged at rate %s", query, got.Diverged, plan.Value("rate"))
		}
	}
}
