package edit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/scene"
)

// Rate returns the scene with a new rate, under a key such as "rate" or "run2.rate", given at a moment.
// In the middle of a run it holds from that step on, so that the swarm can go on from where it is and a
// link still gives the same run. Otherwise it holds from the start, and midway is false.
func Rate(p *scene.Plan, key, rate string, moment int) (s scene.Scene, midway bool) {
	numbers, _ := scene.ParseList(rate)
	if moment == 0 || len(numbers) != 1 || numbers[0] <= 0 {
		return p.With(key, rate), false
	}
	s = p.Scene
	for run := range p.Runs {
		step := p.StepOf(run, moment)
		controls := p.Focused(run).Controls()
		i := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == "retune" })
		if i < 0 || step >= p.Runs[run].Steps() || key != "rate" && key != scene.KeyOf(run, "rate") {
			continue
		}
		changes := RateChanges(p, run)
		changes[step] = numbers[0]
		s, midway = s.With(controls[i].Key, format(changes)), true
	}
	if midway {
		return s, true
	}
	// The run is over, and its control shows the last change of rate: that is what the user replaces.
	return p.With(key, rate).With(strings.TrimSuffix(key, "rate")+"retune", ""), false
}

// RateChanges returns the rates that a run takes on the way, by step.
func RateChanges(p *scene.Plan, run int) map[int]float64 {
	changes := map[int]float64{}
	numbers, _ := scene.ParseList(strings.ReplaceAll(p.Value(scene.KeyOf(run, "retune")), ":", ","))
	for pair := range slices.Chunk(numbers, 2) {
		changes[int(pair[0])] = pair[1]
	}
	return changes
}

func format(changes map[int]float64) string {
	var pairs []string
	for _, step := range slices.Sorted(maps.Keys(changes)) {
		pairs = append(pairs, strconv.Itoa(step)+":"+scene.Format(changes[step]))
	}
	return strings.Join(pairs, ",")
}
