package tune_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"testing"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/scene/scenetest"
)

func isNetwork(t *testing.T, name string) bool {
	data := scenetest.Plan(t, "landscape="+name).Landscape().Data
	return data != nil && data.Network != nil
}

func namesWithoutNetworks(t *testing.T) []string {
	return slices.DeleteFunc(landscape.Names(), func(name string) bool { return isNetwork(t, name) })
}

func checkTrains(t *testing.T, name, query string, least float64) {
	t.Helper()
	if _, got := run(t, query+"&particles=16"); got.Share < least {
		t.Errorf("%s: %v arrived and %d diverged", name, got.Share, got.Diverged)
	}
}

func TestEveryBuiltInNetworkTrainsWithNoOtherKey(t *testing.T) {
	for _, name := range []string{"xor", "circles", "moons", "spiral", "curve"} {
		checkTrains(t, name, "landscape="+name, 0.9)
	}
}

func TestANetworkTrainsOnATableInAnyUnits(t *testing.T) {
	for name, target := range map[string]func(u, v float64) any{
		"labels": func(u, v float64) any { return map[bool]string{true: "yes", false: "no"}[u*v > 0] },
		"tiny":   func(u, v float64) any { return 1e-7 * math.Sin(3*u) * v },
		"huge":   func(u, v float64) any { return 1e9 + 1e6*math.Sin(3*u)*v },
	} {
		random, table := rand.New(rand.NewPCG(1, 1)), "u,v,same,target\n"
		for range 150 {
			u, v := 2*random.Float64()-1, 2*random.Float64()-1
			table += fmt.Sprintf("%v,%v,7,%v\n", 5000+1000*u, v/100, target(u, v))
		}
		checkTrains(t, name, "hidden=8&data="+url.QueryEscape(table), 0.9)
	}
}

func TestEveryMethodAndLayerTrainsANetwork(t *testing.T) {
	variants := []string{
		"sigma=auto", "sigma=0.3,0&samples=2", "sigma=0.3,0&samples=4&estimator=blend",
		"sigma=0.3,0&samples=4&estimator=values&kernel=ball", "activation=relu", "search=backtracking",
		"rule=" + url.QueryEscape("x = x - rate*sign(g)"),
	}
	for _, method := range optim.Methods {
		if method.Name != "pure-newton" { // which is drawn to saddles, and a network has many
			variants = append(variants, "method="+method.Name)
		}
	}
	for _, keys := range variants {
		checkTrains(t, keys, "landscape=xor&steps=300&budget=2000&"+keys, 0.6)
	}
}
