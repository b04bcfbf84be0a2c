package landscape

import (
	"math"
	"strconv"
	"strings"
)

// A recipe is what works for plain gradient steps, from which the other methods' settings follow.
type recipe struct {
	sigma     []float64 // the layers; nil: one, unsmoothed
	steps     int       // for each layer
	estimator string    // where averaged gradients are too noisy for the layers
	rate      float64
	stride    float64 // Adam's rate, which is a length where the plain rate is not
	mu        float64 // of the decaying rate; 0: such that its first steps stay stable
	tolerance float64 // where the usual one does not suit the size of the gradient
}

const (
	newtonSteps       = 50
	maxSuggestedSteps = 100_000
)

func (r recipe) suggest(method string) map[string]string {
	keys := map[string]string{"sigma": "0", "steps": strconv.Itoa(r.steps)}
	rate := r.rate
	switch method {
	case "momentum", "nesterov":
		// The velocity builds up to ten times the gradient. Some of that is welcome, but not under noise.
		if rate /= 4; r.sigma != nil {
			rate = r.rate / 10
		}
	case "adagrad":
		rate = math.Sqrt(float64(r.steps)) * r.stride // its steps shrink like 1/√k
	case "rmsprop", "adam":
		rate = r.stride
	case "newton":
		rate, keys["steps"] = 1, strconv.Itoa(newtonSteps)
	}
	keys["rate"], keys["mu"] = format(rate), format(1/(8*rate))
	if r.mu > 0 && rate == r.rate {
		keys["mu"] = format(r.mu)
	}
	if r.tolerance > 0 && (method == "steepest" || method == "newton") {
		keys["tolerance"] = format(r.tolerance)
	}
	if r.sigma != nil && method != "newton" && method != "steepest" {
		widths := make([]string, len(r.sigma))
		for i, sigma := range r.sigma {
			widths[i] = format(sigma)
		}
		keys["sigma"] = strings.Join(widths, ",")
		if r.estimator != "" {
			keys["estimator"] = r.estimator
		}
	}
	return keys
}

// format keeps two significant digits: enough for a suggestion, and the same on every platform.
func format(v float64) string { return strconv.FormatFloat(rounded(v), 'g', -1, 64) }

func rounded(v float64) float64 { return significant(v, 2) }

func significant(v float64, digits int) float64 {
	short, err := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	if err != nil {
		return v // rounding up would overflow
	}
	return short
}

// stepsFor turns an estimate into a round count that is neither over at once nor endless.
func stepsFor(estimate float64) int {
	if math.IsNaN(estimate) {
		return maxSuggestedSteps
	}
	return int(rounded(min(max(estimate, 100), maxSuggestedSteps)))
}
