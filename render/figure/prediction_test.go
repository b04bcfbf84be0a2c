package figure

import "testing"

func TestAChartWaitsForThePrediction(t *testing.T) {
	for guess, waits := range map[string]bool{"": true, " guess=1": false} {
		c, _ := drawn(frameOf(t, "lesson=conjugate-gradients moment=0"+guess), desk)
		if c.Says("Make your prediction") != waits || c.Says("ends early") == waits {
			t.Errorf("%q: %v", guess, c.Texts)
		}
	}
}
