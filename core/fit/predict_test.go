package fit_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/dataset"
	"mlsgd/core/fit"
	"mlsgd/core/landscape"
)

// forward is the network in plain Go, on the weights that it reports in the data's own units.
func forward(d *landscape.Data, theta []float64, inputs ...float64) float64 {
	var weights []float64
	for _, c := range d.Coefficients(theta) {
		weights = append(weights, c.Value)
	}
	for layer, width := range d.Network.Widths[1:] {
		units := make([]float64, width)
		for u := range units {
			units[u] = floats.Dot(weights[:len(inputs)], inputs) + weights[len(inputs)]
			weights = weights[len(inputs)+1:]
			if layer < len(d.Network.Hidden()) {
				units[u] = math.Tanh(units[u])
			}
		}
		inputs = units
	}
	return inputs[0]
}

func networkAndSwarm(t testing.TB, table *dataset.Table, n int, hidden ...int) (*landscape.Landscape, [][]float64) {
	l, err := landscape.FromData(table, landscape.DataOptions{Hidden: hidden})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	thetas := make([][]float64, n)
	for i := range thetas {
		for range l.Dim {
			thetas[i] = append(thetas[i], random.NormFloat64())
		}
	}
	return l, thetas
}

func TestNetworksPredictOnAGrid(t *testing.T) {
	grid := fit.Grid(landscape.Range{Lo: -2, Hi: 2}, landscape.Range{Lo: 0, Hi: 3}, 8, 3)
	if grid[0][1] != -1.25 || grid[1][1] != 2.5 {
		t.Errorf("the second cell is at (%v, %v)", grid[0][1], grid[1][1])
	}
	for _, table := range []*dataset.Table{dataset.Moons(), dataset.Curve()} {
		l, thetas := networkAndSwarm(t, table, 5, 9, 4)
		features := grid[:len(l.Data.Features)]
		predictions, err := fit.Predict(l, thetas, features)
		if err != nil {
			t.Fatal(err)
		}
		for i, theta := range thetas {
			for k, got := range predictions[i] {
				want := forward(l.Data, theta, []float64{grid[0][k], grid[1][k]}[:len(features)]...)
				if !(math.Abs(got-want) < 1e-12) {
					t.Fatalf("%s predicts %v, want %v", l.Title, got, want)
				}
			}
		}
	}
}
