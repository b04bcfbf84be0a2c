package browser_test

import "testing"

func TestSuggestionsAndBoundsGiveTheNativeDigest(t *testing.T) {
	b := sharedTab(t, "")
	for _, keys := range []string{
		`"landscape": "exponentials", "sigma": [1, 0], "steps": 40`,
		`"formula": "x^4 + 100y^4", "schedule": "decay", "start": [20, 20], "steps": 40`,
		`"landscape": "line", "standardize": false, "batch": 2, "steps": 40`,
		`"formula": "x^3 + y^2", "budget": 400`,
		`"formula": "-x sin(x)", "box": [0, 13.5], "budget": 400, "below": -10`,
	} {
		b.expectNativeResult(keys+`, "particles": 101`, 2)
	}
}
