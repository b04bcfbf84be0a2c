package panel

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"mlsgd/render"
)

const quadratic = "landscape=quadratic&sigma=1,0.5&steps=20&rate=0.01"

func TestThePictureGetsWhatThePanelLeaves(t *testing.T) {
	u := start(t, quadratic)
	u.at = u.figure.Center()
	if out := u.frame(Input{}); out.Taken || out.Figure.W != u.window.W || out.Figure.H < u.window.H-160 {
		t.Errorf("first screen: %+v", out)
	}
	u.click("more")
	u.at = u.figure.Center()
	if !u.frame(Input{Down: true}).Taken {
		t.Error("the click that closes a menu also reaches the picture")
	}
	u.frame(Input{})
	if u.frame(Input{}).Taken {
		t.Error("the menu stays open")
	}
}

func TestARefusedValueIsExplainedAndKeptForMending(t *testing.T) {
	u := start(t, quadratic)
	u.click("settings")
	u.fill("set rate", "0.5x")
	u.press("Tab")
	u.wants("rate", "0.01")
	if u.sees("0.5x rate takes"); !u.explained {
		t.Error("the reason is not beside its control")
	}
	u.press("Shift+Tab", "End", "Backspace", "Enter")
	u.wants("rate", "0.5")
}

func TestEditingText(t *testing.T) {
	u := start(t, quadratic)
	u.click("settings")
	u.fill("set title", "één twee σ")
	u.press("Ctrl+ArrowLeft", "ArrowLeft", "Shift+Ctrl+ArrowLeft", "Ctrl+x", "Home", "Ctrl+v", "r", " ", "End",
		"Ctrl+Backspace", "Backspace", "Backspace", "Enter")
	u.wants("title", "tweer één")
	if u.state.Playing {
		t.Error("a space typed into a field started the run")
	}
}

func TestAFormulaAppliesAsTypedAndEscapeTakesItBack(t *testing.T) {
	u := start(t, quadratic)
	before := u.host.Scene()
	u.click("settings", "set formula")
	u.frame(Input{Keys: []string{"Ctrl+a"}, Text: "x^4 + y^2 +* 1"})
	u.sees("expected")
	if got := strings.TrimSpace(u.host.Plan().Value("formula")); got != "x^4 + y^2" {
		t.Fatalf("the last good formula is %q", got)
	}
	if u.press("Escape"); !u.host.Scene().Equal(before) || u.state.Problem != nil {
		t.Errorf("after Escape: %s, %v", u.state.Query, u.state.Problem)
	}
}

func TestLayersAndRuns(t *testing.T) {
	u := start(t, quadratic)
	u.click("settings", "add layer")
	u.fill("layer 2", "0.1")
	u.click("remove layer 0")
	u.wants("sigma", "0.5,0.1")
	u.click("copy run 0", "set method", "run2.method=adam")
	u.wants("run1.method", "sgd")
	u.wants("run2.method", "adam")
	u.click("every run")
	u.fill("set samples", "7")
	u.wants("run1.samples", "7")
	u.click("remove run 0")
	u.wants("method", "adam")
}

func TestSlidersFollowADragPastTheirEnds(t *testing.T) {
	u := start(t, quadratic)
	u.at = u.where("timeline").Center()
	if u.frame(Input{Down: true}); u.state.Moment != 20 {
		t.Errorf("the middle of 40 steps is moment %d", u.state.Moment)
	}
	u.at = render.Point{X: 5000, Y: 300}
	if out := u.frame(Input{Down: true}); u.state.Moment != 40 || !out.Taken {
		t.Errorf("past the end: moment %d, %+v", u.state.Moment, out)
	}
	u.frame(Input{})
	u.click("smooth")
	u.wants("smooth", threeDigits(u.state.SigmaMax/4))
	if u.click("follow"); !u.state.Following {
		t.Error("σ does not follow the layers again")
	}
}

func TestTabReachesEveryControlAndScrollsItIntoView(t *testing.T) {
	u := start(t, quadratic)
	u.window.H = 420
	u.press("Ctrl+,")
	seen := map[string]bool{}
	for u.press("Tab"); !seen[u.ui.Focused()]; u.press("Tab") {
		id := u.ui.Focused()
		seen[id] = true
		if at := u.where(id).Center(); strings.HasPrefix(id, "set ") && (at.Y < 96 || at.Y > u.figure.Bottom()) {
			t.Errorf("%s has the focus out of sight, at %v", id, at)
		}
	}
	for _, c := range u.state.Controls {
		if !c.Advanced && c.Name != "view" && c.Name != "sigma" && !seen["set "+c.Name] {
			t.Errorf("Tab never reaches %s", c.Name)
		}
	}
	for u.ui.Focused() != "set kernel" {
		u.press("Tab")
	}
	u.press("Enter", "ArrowDown", " ")
	if u.wants("kernel", "box"); u.ui.Focused() != "set kernel" {
		t.Errorf("after the menu the focus is on %q", u.ui.Focused())
	}
}

func TestLessonsAndShortcuts(t *testing.T) {
	u := start(t, quadratic)
	u.click("lessons", "lesson 0", "next")
	u.sees("Lesson 2 of " + strconv.Itoa(len(u.state.Lessons)))
	u.sees("Kernel") // the setting that it asks one to try
	u.press("?")
	u.sees("Play or pause")
	if u.press(" "); u.state.Playing {
		t.Error("a key went past the dialog")
	}
	if u.press("Escape", " "); !u.state.Playing {
		t.Error("space does not play")
	}
}

func TestSharedTextOpensTheSameScene(t *testing.T) {
	u := start(t, quadratic+"&title=%22%3E%3Cscript%3E")
	u.click("share")
	u.fill("site", "https://example.org/course/?old=1")
	u.click("copy Embed as an iframe")
	if frame := u.ui.Clipboard.Paste(); strings.Contains(frame, "<script") ||
		!strings.Contains(frame, `src="https://example.org/course/?v=2&amp;`) {
		t.Error(frame)
	}
	u.click("copy Link")
	other := start(t, "landscape=beale")
	other.ui.Clipboard = u.ui.Clipboard
	if other.press("Ctrl+v"); other.state.Query != u.state.Query {
		t.Errorf("pasted %s, copied %s", other.state.Query, u.state.Query)
	}
}

func TestRandomUseAtAnySize(t *testing.T) {
	u, random := start(t, quadratic), rand.New(rand.NewPCG(5, 6))
	keys := []string{"Tab", "Tab", "Shift+Tab", "Escape", "ArrowLeft", "Backspace", "Delete", "PageDown", "Ctrl+,",
		"Ctrl+a", "Ctrl+x", "Ctrl+v", "?", "1", "x"}
	for range 1500 {
		switch random.IntN(12) {
		case 0:
			u.window = render.Rect{W: float64(random.IntN(1200)), H: float64(random.IntN(900))}
		case 1, 2, 3, 4:
			u.press(keys[random.IntN(len(keys))])
		default:
			u.at = render.Point{X: u.window.W * random.Float64(), Y: u.window.H * random.Float64()}
		}
		if out := u.frame(Input{Wheel: float64(random.IntN(201) - 100)}); out.Figure.W < 0 || out.Figure.H < 0 {
			t.Fatalf("in %v the figure gets %v", u.window, out.Figure)
		}
	}
}
