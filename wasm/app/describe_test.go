package app

import "testing"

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
