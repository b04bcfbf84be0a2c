package panel

import "testing"

func TestARuleIsTypedOnSeveralLines(t *testing.T) {
	u := start(t, "landscape=himmelblau&method=sgd&schedule=linear")
	u.click("settings", "set method")
	u.sees("Adaptive rates")
	u.click("method=momentum")
	u.sees("v = mu*v + g")
	u.sees("rate up to")

	u.click("set rule")
	u.press("Ctrl+Home", "End", "Enter", "v", "*", "=", "c", "ArrowDown", "End", "/", "2", "Tab")
	u.wants("rule", "v = mu*v + g\nv*=c\nx = x - rate*v/2")
	u.fill("set constants.c", "0.5")
	u.wants("constants", "c=0.5")
}
