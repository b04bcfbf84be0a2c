package app

import "testing"

func TestStepTakesOneStepOfTheInspectedRun(t *testing.T) {
	// Steps cost 10 and then 1 in the second run, and always 4 in the first.
	u := start(t, "landscape=rastrigin&particles=4&view=step&fair=true&budget=44"+
		"&run1.sigma=1&run1.samples=4&run2.sigma=1,0&run2.steps=4&moment=0")
	if _, run := u.control("focus"); run != "2" {
		t.Errorf("the picker shows run %q", run)
	}
	for _, move := range []struct {
		do    string
		steps []int
	}{{"step", []int{1, 2, 3, 4, 5, 6, 7, 8, 8}}, {"back", []int{7, 6, 5, 4, 3, 2, 1, 0, 0}}} {
		for _, want := range move.steps {
			u.send(move.do, "", "")
			if got := u.plan.StepOf(1, u.rest().Moment); got != want {
				t.Fatalf("%s leads to step %d, want %d", move.do, got, want)
			}
		}
	}
}
