package browser_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mlsgd/wasm/tools/browser"
)

// These tests cover what Ebitengine does to a page if left alone; see public/js/patches.js.

const ctrl = 2 // in the protocol's bit field of modifiers

func (b tab) wheel(x, y, delta float64, modifiers int64) {
	b.t.Helper()
	// The protocol needs both deltas, and the library leaves out a zero.
	_, err := chromedp.Call(b.Context, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: "mouseWheel", X: x, Y: y, DeltaX: 0.001, DeltaY: delta, Modifiers: modifiers,
	})
	check(b.t, err)
}

func TestThePointerLandsWhereItPoints(t *testing.T) {
	// A lesson pushes the figure well away from the corner that Ebitengine assumes.
	b := sharedTab(t, "lesson=1&landscape=quadratic&runs=1&box=-1,1&view=map")
	b.settle()
	x, y := b.centre("#stage")
	b.do(chromedp.MouseClickXY(x, y))
	b.await(`mlsgd.scene().drop?.split(",").every((coordinate) => Math.abs(coordinate) < 0.25)`)

	b.wheel(x, y, -100, 0)
	b.await("mlsgd.scene().window")
	b.expect(`(([low, high]) => high - low > 1.4 && high - low < 2)(mlsgd.scene().window.split(","))`)
	b.click("#reset-view")
	b.await("!mlsgd.scene().window")
}

func TestTheKeyboardIsNotTrapped(t *testing.T) {
	b := sharedTab(t, "particles=50")
	b.click("#stage")
	b.expect(`["F5", "l", "Tab"].every((key) => document.activeElement.dispatchEvent(
		new KeyboardEvent("keydown", {key, ctrlKey: key === "l", bubbles: true, cancelable: true})))`)
	b.eval("mlsgd.pause()")
	b.do(chromedp.KeyEvent(" "))
	b.await("mlsgd.state.playing")
	b.do(chromedp.KeyEvent(" ?"))
	b.await(`!mlsgd.state.playing && seen("#shortcuts dd")`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.await(`document.activeElement.id === "stage"`)
	for range 10 {
		b.do(chromedp.KeyEvent(kb.Tab))
		b.expect(`getComputedStyle(document.activeElement).outlineStyle === "solid"`)
		if value[bool](b, `document.activeElement.id === "smooth"`) {
			return
		}
	}
	t.Error("Tab does not lead from the figure to the σ slider")
}

func TestAPausedPageIsIdle(t *testing.T) {
	b := sharedTab(t, "particles=100")
	b.settle()
	// Processor time, unlike wall time, does not grow with the machine's load. The best of a few
	// windows leaves out the browser's one-off work, such as optimising the WebAssembly.
	least := 1.0
	for try := 0; try < 10 && least >= 0.02; try++ {
		before, err := chromium(t).CPUSeconds()
		check(t, err)
		start := time.Now()
		time.Sleep(2 * time.Second)
		after, err := chromium(t).CPUSeconds()
		check(t, err)
		least = min(least, (after-before)/time.Since(start).Seconds())
	}
	t.Logf("paused: %.1f%% of a core", 100*least)
	if least >= 0.02 {
		t.Error("a paused page uses 2% of a core or more")
	}
}

func TestALostContextKeepsTheScene(t *testing.T) {
	b := sharedTab(t, "preset=figure-3")
	b.eval(`(await mlsgd.set({seed: 11}), window.old = true,
		$("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext())`)
	b.await(`!window.old || seen("#failure-retry")`)
	if value[bool](b, `Boolean(window.old) && performance.now() < 10000`) {
		b.eval(`$("#failure-retry").click()`)
	}
	b.await(`!window.old && (await mlsgd.ready, mlsgd.scene().seed === 11)`)
	b.expectPicture("#stage")
}

func TestThePictureFollowsTheScreen(t *testing.T) {
	b := sharedTab(t, "particles=50")
	defer b.do(chromedp.EmulateViewport(wide, high))
	const sharp = `$("canvas").width === $("#stage").clientWidth * %[1]d
		&& $("canvas").height === $("#stage").clientHeight * %[1]d`
	b.click("#settings-toggle")
	b.await(sharp, 1)
	b.click("#settings-close")
	b.await(sharp, 1)
	b.do(chromedp.EmulateViewport(1, 1), chromedp.Sleep(200*time.Millisecond))
	b.do(chromedp.EmulateViewport(600, 500, chromedp.EmulateScale(2)))
	b.await(sharp, 2)
	b.settle()
	b.expectPicture("#stage")
}

func TestAPhone(t *testing.T) {
	b := newTab(t, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)
	b.open(site(t).URL + "?preset=figure-3&particles=50&autoplay=0")
	b.await(`Math.abs($("#stage").clientHeight - mlsgd.state.height) <= 1`)
	b.expect(`document.documentElement.scrollWidth === 390 && $("#transport").getBoundingClientRect().bottom <= 844`)
	b.settle()
	b.swipe(200, 230, 80, 0)
	b.await("mlsgd.scene().window")
	b.eval("mlsgd.set({window: ''})")
	b.swipe(200, 600, 0, -300)
	b.await("scrollY > 100")
	b.expect("!mlsgd.scene().drop && !mlsgd.scene().window")
	b.expectNoViolation("a phone")
}

func TestAFramedPageLeavesItsHostAlone(t *testing.T) {
	host := serve(t, map[string]http.HandlerFunc{"/": html(t, fmt.Sprintf(`<body style="margin:0;height:4000px">
		<iframe width=640 height=400 allow="gamepad 'none'"
			src="%s?particles=50&speed=0.01&controls=play,rate"></iframe><input autofocus>`, browser.SubPath))})
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(host))
	b.eval("(window.inner = frames[0], inner.mlsgd.ready)")
	b.expect(`document.activeElement === $("input")`)
	b.expect(`inner.seen("#play") && inner.seen("#chosen [data-name=rate]")`)
	b.expect(`!inner.seen("#timeline") && !inner.seen("#bar")`)
	b.expect(`inner.document.documentElement.scrollHeight === 400`)

	entries := value[int](b, "history.length")
	b.eval("(await inner.mlsgd.set({seed: 3}), inner.mlsgd.play())")
	b.wheel(150, 150, -100, ctrl)
	b.await("inner.mlsgd.scene().window")
	b.expect("history.length === %d", entries)

	b.wheel(150, 150, 1500, 0)
	b.await("scrollY > 1000")
	b.await("inner.mlsgd.state.playing && inner.mlsgd.stats().frames === (await sleep(500), inner.mlsgd.stats().frames)")
	asleep := value[int](b, "(scrollTo(0, 0), inner.mlsgd.stats().frames)")
	b.await("inner.mlsgd.stats().frames > %d", asleep+1)

	b.eval(`(inner.old = true, inner.$("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext())`)
	b.await(`inner.seen("#failure-retry")`)
	b.expect("(await sleep(300), inner.old)")
	b.eval(`inner.$("#failure-retry").click()`)
	b.await("!inner.old && (await inner.mlsgd.ready, inner.mlsgd.scene().seed === 3)")
}

func TestASandboxedFrameRunsItsWorkers(t *testing.T) {
	index, err := os.ReadFile(filepath.Join(site(t).Public, "index.html"))
	check(t, err)
	// The frame is out of the test's reach, so it gets a script that reports to its host.
	probe := string(index) + `<script type="module">
		const report = await mlsgd.run({` + paperKeys + `});
		await mlsgd.set({seed: 2});
		while (!mlsgd.stats().workers) await new Promise((done) => setTimeout(done, 50));
		parent.postMessage({report, origin}, "*");
	</script>`
	frame := serve(t, map[string]http.HandlerFunc{browser.SubPath + "probe": html(t, probe)}) +
		browser.SubPath + "probe?autoplay=0"
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": html(t,
		`<script>onmessage = ({data}) => { if (data.report) window.told = data; }</script>
		<iframe sandbox="allow-scripts" width=500 height=360 src="`+frame+`"></iframe>`)})))
	b.await("window.told")
	b.expect(`told.origin === "null" && told.report.runs[0].digest === %q`,
		nativeReport(t, "{"+paperKeys+"}").Runs[0].Digest)
}
