package panel

import (
	"strings"
	"testing"
)

func TestARefusedFormulaStaysInItsFieldOverTheOldScene(t *testing.T) {
	const typed = "x^2 + a sin(4x cos(4y)"
	u := start(t, "landscape=rosenbrock&seed=1")
	before := u.host.State().Query
	u.press("Ctrl+,")
	u.click("set formula")
	u.press("Ctrl+a")
	u.press(append(strings.Split(typed, ""), "Enter")...)
	if got := u.host.State().Query; got != before {
		t.Errorf("the scene became %s", got)
	}
	u.click("add run")
	if text := u.reads(); !strings.Contains(text, "a sin(4x") || !strings.Contains(text, "expected") {
		t.Errorf("after another edit the window says: %s", text)
	}
	u.click("set formula")
	u.press("Escape")
	if text := u.reads(); strings.Contains(text, "a sin(4x") {
		t.Errorf("after Escape the window says: %s", text)
	}
}

func TestNextStaysPutFromOneLessonToTheNext(t *testing.T) {
	u := start(t, "lesson=monte-carlo")
	before := u.where("next")
	u.click("next")
	if after := u.where("next"); after != before {
		t.Errorf("Next moved from %v to %v", before, after)
	}
}

func TestALongFormulaWrapsAndEnterStillAppliesIt(t *testing.T) {
	const formula = "(x - 1)^2 + (y - 2)^2 + sin(3x) + sin(3y) + cos(5x) + cos(5y) + sin(x y) + 12345"
	u := start(t, "landscape=rosenbrock")
	u.press("Ctrl+,")
	u.fill("set formula", formula)
	u.wants("formula", formula)
	u.press("Escape")
	u.sees("+ 12345")
}
