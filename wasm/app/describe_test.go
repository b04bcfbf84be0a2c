package app

import (
	"slices"
	"testing"

	"mlsgd/core/scene"
)

func TestTheSwitchShowsBoundsThatAnEndlessFallBrings(t *testing.T) {
	u := start(t, "?formula=x^3-x&particles=20&budget=200")
	expect := func(want string) {
		t.Helper()
		u.rest()
		if _, value := u.control("bounded"); value != want {
			t.Errorf("bounded shows %q, not %q", value, want)
		}
	}
	expect("true")
	u.send("set", "bounded", "false")
	expect("false")
	u.send("open", "", "?formula=x^2&particles=20&budget=200")
	expect("false")
}

func TestAMethodIsFollowedByWhatItNeedsMost(t *testing.T) {
	for method, want := range map[string]string{"adam": "rate", "cmaes": "budget"} {
		controls := start(t, "?landscape=rastrigin&particles=2&moment=0&method="+method).rest().Controls
		i := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == "method" })
		if next := controls[i+1]; next.Name != want || next.Group != controls[i].Group {
			t.Errorf("%s is followed by %s of %s", method, next.Name, next.Group)
		}
	}
}
