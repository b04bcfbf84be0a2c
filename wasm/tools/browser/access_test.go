package browser_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// expectNoViolation runs every rule of axe-core on the page as it stands.
func (b tab) expectNoViolation(where string) {
	b.t.Helper()
	source, err := os.ReadFile(filepath.Join(site(b.t).Root, ".ci", "node_modules", "axe-core", "axe.min.js"))
	if errors.Is(err, fs.ErrNotExist) {
		lacking(b.t, "axe-core is not installed: run npm ci --prefix .ci")
	}
	check(b.t, err)
	if !value[bool](b, `"axe" in window`) {
		b.eval("void (0, eval)(%s)", quote(b.t, string(source)))
	}
	for _, violation := range value[[]string](b, `(await axe.run()).violations.map(
		({id, nodes}) => id + ": " + nodes.map((node) => node.target + " " + node.failureSummary).join("; "))`) {
		b.t.Errorf("%s: %s", where, violation)
	}
}

func TestAxeFindsNoViolation(t *testing.T) {
	b := sharedTab(t, "particles=50")
	b.expectNoViolation("the first screen")
	for _, dialog := range []string{"lessons", "presets", "share", "menu", "export", "help"} {
		b.eval(`$("[data-opens=%s]").click()`, dialog)
		b.expectNoViolation(dialog)
		b.do(chromedp.KeyEvent(kb.Escape))
	}
	for _, theme := range []string{"light", "dark", "projector"} {
		b := sharedTab(t, "lesson=4&particles=50&view=chart&theme="+theme)
		b.click("#settings-toggle")
		b.eval(`document.querySelectorAll("details").forEach((more) => { more.open = true; })`)
		b.enter(field("seed", "input"), "x")
		b.expectNoViolation("a lesson and the settings, " + theme)
	}
}

func TestReducedMotionStartsPausedAndABadAddressIsExplained(t *testing.T) {
	b := newTab(t, 500, 400)
	b.open(site(t).URL)
	b.await("mlsgd.state.moment > 0")

	_, err := chromedp.Call(b.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	check(t, err)
	b.open(site(t).URL + "?rate=fast")
	b.expect("!mlsgd.state.playing && mlsgd.state.moment === 0")
	b.await(`seen("#problem") && $("#problem").textContent.includes("rate takes") && location.search === "?rate=fast"`)
}
