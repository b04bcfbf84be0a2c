package scene_test

import (
	"errors"
	"math"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestReferenceNetworks(t *testing.T) { references(t, "networks.json", checkValueAndGradient) }

func TestBadNetworksAreRefused(t *testing.T) {
	for query, key := range map[string]string{
		"landscape=xor&hidden=40,40":               "hidden",
		"landscape=xor&hidden=250":                 "hidden", // 1,001 weights
		"landscape=xor&hidden=1000,1000,1000,1000": "hidden",
		"landscape=xor&hidden=2,2,2,2,2":           "hidden",
		"landscape=xor&hidden=4,0":                 "hidden",
		"landscape=xor&hidden=2.5":                 "hidden",
		"landscape=rastrigin&hidden=4":             "hidden",
		"landscape=line&hidden=4&model=a*x":        "hidden",
		"landscape=line&activation=relu":           "activation",
		"landscape=xor&activation=sigmoid":         "activation",
		"landscape=xor&radius=0.1":                 "radius",
		"landscape=rastrigin&accuracy=0.9":         "accuracy",
	} {
		s, err := scene.FromQuery(query)
		if err == nil {
			_, err = scene.Compile(s)
		}
		if bad, ok := errors.AsType[*scene.Error](err); !ok || bad.Key != key {
			t.Errorf("%s: %v, want an error in %s", query, err, key)
		}
	}
}

func TestHiddenDecidesTheFit(t *testing.T) {
	for query, dim := range map[string]int{
		"landscape=spiral": 105, "landscape=xor&hidden=0": 3, "landscape=sine-wave&hidden=333": 1000,
		"landscape=curve&model=a*sin(b*x)": 2, "landscape=xor&hidden=2,2,2,2": 27,
	} {
		if got := scenetest.Plan(t, query).Landscape().Dim; got != dim {
			t.Errorf("%s has %d coordinates, want %d", query, got, dim)
		}
	}
}

func TestStartingWeightsAreScaledByFanIn(t *testing.T) {
	run := scenetest.Plan(t, "landscape=xor&hidden=18,4").Runs[0]
	const n = 2000
	starts := run.Begin(0, n).X
	for coordinate, want := range map[int]float64{0: 2.0 / 2, 18 * 3: 2.0 / 18, 18*3 + 4*19: 1.0 / 4} {
		variance := 0.0
		for _, w := range starts[coordinate*n:][:n] {
			variance += w * w / n
		}
		if math.Abs(variance/want-1) > 0.1 {
			t.Errorf("%s starts with the variance %v, want %v", run.Landscape.Axes[coordinate], variance, want)
		}
	}
}

// The network is the logit −1 + 2·relu(u), which is right on four of the five rows. On the target of
// numbers it leaves residuals of 0, 0, 0, 0 and 4, whose mean square is 3.2, against a variance of 8.96.
func TestANetworkArrivesByItsAccuracyOrLoss(t *testing.T) {
	const (
		network = "hidden=1&activation=relu&standardize=false&start=1,0,2,-1&particles=1&rate=1e-99&steps=1&"
		labels  = "data=u,y%0A-1,a%0A0,a%0A1,b%0A2,b%0A3,a&"
		numbers = "data=u,y%0A-1,-1%0A0,-1%0A1,1%0A2,3%0A2,7&"
	)
	for query, want := range map[string]float64{
		labels: 0, labels + "accuracy=0.8": 1, labels + "accuracy=0.81": 0,
		numbers + "accuracy=0.64": 1, numbers + "accuracy=0.65": 0,
		numbers + "below=1.61": 1, numbers + "below=1.59": 0,
	} {
		report, err := scenetest.Plan(t, network+query).Run(t.Context())
		if err != nil || report.Runs[0].Share != want {
			t.Errorf("%s: %+v, %v; want a share of %v", query, report, err, want)
		}
	}
}
