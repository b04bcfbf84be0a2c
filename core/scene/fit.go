package scene

import (
	"errors"
	"slices"
	"strings"
)

// readyFor prepares a change to how runs work. What the landscape suggested is
// written down, or the change would withdraw it; and a rate is let go when the
// new method measures its steps in other units.
func (s Scene) readyFor(run int, name, value string) Scene {
	p, err := Compile(s)
	if err != nil {
		return s
	}
	for i, v := range p.perRun {
		if run != shared && run != i {
			continue
		}
		own := i
		if len(p.Runs) == 1 {
			own = shared
		}
		if v.is("sigma", "auto") && name != "sigma" && name != "nu" {
			s = s.without(own, "sigma")
			continue
		}
		for _, pinned := range []string{"sigma", "method", "search", "tolerance", "steps"} {
			replaced := pinned == name || rivals(pinned, name) || name == "rate" && pinned == "search"
			if v[pinned].guessed && !replaced && !v.is("sigma", "auto") && v[pinned].text != table[positions[pinned]].Default &&
				(pinned != "sigma" || smoothed(p.Runs[i])) && (pinned != "steps" || smoothed(p.Runs[i]) || name == "rate") {
				s = s.set(KeyOf(own, pinned), v[pinned].text)
			}
		}
		if name == "method" && rateUnit(v["method"].text) != rateUnit(strings.ToLower(value)) {
			s = s.without(own, "rate").without(own, "retune")
		}
	}
	return s
}

// rateUnit groups the methods whose rate multiplies the plain gradient.
func rateUnit(method string) string {
	if slices.Contains([]string{"momentum", "nesterov", "steepest"}, method) {
		return "sgd"
	}
	return method
}

// dependents lists for a key the settings that a change to it can leave unfit.
func dependents(name string) []string {
	switch name {
	case "landscape", "formula", "data", "model", "target", "features", "dim":
		return []string{"features", "dim", "box", "params",
			"rotate", "start", "metric", "batch", "estimator", "tolerance",
			"slice", "window", "drop", "particle", "positive", "loss"}
	case "loss":
		return []string{"positive"}
	case "sigma", "nu":
		return []string{"steps", "rate", "samples", "estimator", "tolerance"}
	case "method", "rule":
		return []string{"constants", "search", "norm", "metric", "schedule", "estimator", "batch"}
	case "search":
		return []string{"schedule", "estimator", "batch"}
	case "norm":
		return []string{"metric"}
	case "batch", "estimator":
		return []string{"tolerance"}
	case "particles", "drop":
		return []string{"particle"}
	case "runs":
		return []string{"focus"}
	}
	return nil
}

// fitted drops the settings that the change of a key has left unfit, if that is
// enough for the scene to compile.
func (s Scene) fitted(changed string) Scene {
	run, name := splitKey(changed)
	unfit := slices.DeleteFunc(dependents(name), func(other string) bool { return other == name })
	trial := s
	for range MaxRuns * len(unfit) {
		bad := faultOf(trial)
		if bad == nil {
			return trial
		}
		// The setting that is blamed goes first, but a clash may be blamed on either side.
		next := trial
		if badRun, badName := splitKey(bad.Key); slices.Contains(unfit, badName) {
			next = trial.without(max(run, badRun), badName)
		}
		for i := 0; i < len(unfit) && next.Equal(trial); i++ {
			if other := trial.without(run, unfit[i]); !other.Equal(trial) && !sameFault(faultOf(other), bad) {
				next = other
			}
		}
		if next.Equal(trial) {
			break
		}
		trial = next
	}
	return s
}

func faultOf(s Scene) *Error {
	_, err := Compile(s)
	bad, _ := errors.AsType[*Error](err)
	return bad
}

func sameFault(a, b *Error) bool { return a != nil && *a == *b }
