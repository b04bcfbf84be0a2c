package browser_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mlsgd/wasm/tools/browser"
)

// Software WebGL costs by the pixel, so a wide tab is only as large as the wide layout needs.
const wide, high = 960, 600

// shorthands serve the expressions of the tests.
const shorthands = `
	window.$ = (selector) => document.querySelector(selector);
	window.seen = (selector) => $(selector)?.checkVisibility() ?? false;
	window.sleep = (ms) => new Promise((done) => setTimeout(done, ms));` + aiming

// tab is a page whose failures, console errors included, fail the test.
type tab struct {
	*browser.Page
	t *testing.T
}

func adopt(t *testing.T, p *browser.Page) tab {
	t.Cleanup(func() {
		for _, message := range p.Errors() {
			t.Error("console:", message)
		}
	})
	return tab{p, t}
}

func newPage(t *testing.T, width, height int64, options ...chromedp.EmulateViewportOption) *browser.Page {
	t.Helper()
	p, err := chromium(t).NewPage(width, height, options...)
	check(t, err)
	check(t, p.Before(shorthands))
	return p
}

// newTab opens an empty tab for one test.
func newTab(t *testing.T, width, height int64, options ...chromedp.EmulateViewportOption) tab {
	t.Helper()
	p := newPage(t, width, height, options...)
	t.Cleanup(p.Close)
	return adopt(t, p)
}

var sharedPage *browser.Page

// sharedTab shows a scene, paused, in the one live page that most tests use in turn.
func sharedTab(t *testing.T, query string) tab {
	t.Helper()
	if sharedPage == nil {
		p := newPage(t, wide, high)
		check(t, p.Open(site(t).URL+"?autoplay=0"))
		sharedPage = p
	}
	_, err := chromedp.Call(sharedPage.Context, page.BringToFront, struct{}{})
	check(t, err)
	t.Cleanup(func() {
		// What a failure leaves behind must not fail the next test too.
		if t.Failed() && sharedPage != nil {
			sharedPage.Close()
			sharedPage = nil
		}
	})
	b := adopt(t, sharedPage)
	b.eval(`($("dialog[open]")?.close(), $("#problem-close").click(), $("#settings-close").click(),
		document.querySelectorAll("details").forEach((part) => { part.open = false; }), document.activeElement.blur())`)
	b.eval(`(await mlsgd.open(%q), mlsgd.pause())`, query)
	return b
}

func (b tab) open(url string) {
	b.t.Helper()
	check(b.t, b.Open(url))
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, b.Do(actions...))
}

func (b tab) eval(format string, args ...any) {
	b.t.Helper()
	check(b.t, b.Eval(fmt.Sprintf(format, args...), nil))
}

func value[T any](b tab, expression string) T {
	b.t.Helper()
	var result T
	check(b.t, b.Eval(expression, &result))
	return result
}

// expect fails the test unless the condition holds now.
func (b tab) expect(format string, args ...any) {
	b.t.Helper()
	if condition := fmt.Sprintf(format, args...); !value[bool](b, "Boolean("+condition+")") {
		b.t.Fatalf("false: %s", condition)
	}
}

// await fails the test unless the condition comes to hold.
func (b tab) await(format string, args ...any) {
	b.t.Helper()
	check(b.t, b.Until(fmt.Sprintf(format, args...)))
}

// settle waits until the picture is finished. Counting frames would not do, as a busy machine may go long without one.
func (b tab) settle() {
	b.t.Helper()
	b.await(`(await twoFrames(), mlsgd.stats().idle)`)
}

// typeOver replaces the text of an input by typing, and waits until the page has taken it in.
func (b tab) typeOver(selector, keys string) {
	b.t.Helper()
	b.click(selector)
	b.eval("$(%q).select()", selector)
	b.do(chromedp.KeyEvent(keys))
	b.await("!window.mlsgd?.state.waiting")
}

func (b tab) enter(selector, text string) {
	b.t.Helper()
	b.typeOver(selector, text+kb.Enter)
}

// field selects the element with the given tag in a field of the drawer.
func field(name, tag string) string {
	return "#settings [data-name=" + strconv.Quote(name) + "] " + tag
}

func (b tab) chooseFile(name, content string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{tempFile(b.t, name, content)}))
}

// download clicks through the selectors and returns the file that the browser then saves.
func (b tab) download(ending string, selectors ...string) (path string, content []byte) {
	b.t.Helper()
	dir := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.Context, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(b.t, err)
	b.click(selectors...)
	for deadline := time.Now().Add(browser.Patience); time.Now().Before(deadline); time.Sleep(40 * time.Millisecond) {
		found, err := filepath.Glob(filepath.Join(dir, "*"+ending))
		check(b.t, err)
		if len(found) == 1 {
			content, err := os.ReadFile(found[0])
			check(b.t, err)
			return found[0], content
		}
		b.expect(`!seen("#problem")`)
	}
	b.t.Fatalf("no %s file was saved", ending)
	return "", nil
}

func (b tab) export(format, ending string) []byte {
	b.t.Helper()
	_, content := b.download(ending,
		"[data-opens=menu]", "#menu [data-opens=export]", "#export [value="+format+"]", "#export .primary")
	return content
}

// expectPicture fails the test if the element looks blank on screen.
func (b tab) expectPicture(selector string) {
	b.t.Helper()
	// A view may still be waiting for its workers.
	deadline := time.Now().Add(30 * time.Second)
	for count := b.colours(selector); count < 200; count = b.colours(selector) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s shows only %d colours", selector, count)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (b tab) colours(selector string) int {
	b.t.Helper()
	encoded, err := chromedp.Run(b.Context, chromedp.Screenshot(chromedp.CSS(selector)))
	check(b.t, err)
	picture, err := png.Decode(bytes.NewReader(encoded))
	check(b.t, err)
	colours := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			colours[picture.At(x, y)] = true
		}
	}
	return len(colours)
}
