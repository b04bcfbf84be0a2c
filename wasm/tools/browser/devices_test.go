package browser_test

import (
	"bytes"
	"net/http"
	"path"
	"testing"

	"github.com/chromedp/chromedp"

	"mlsgd/wasm/tools/browser"
)

// ownTab opens an empty tab in a browser of its own, which is given these switches.
func ownTab(t *testing.T, width, height int64, switches ...string) tab {
	t.Helper()
	site(t)
	c, err := browser.Launch(t.Context(), switches...)
	check(t, err)
	t.Cleanup(c.Close)
	p, err := c.NewPage(width, height)
	check(t, err)
	check(t, p.Before(shorthands))
	return adopt(t, p)
}

// Chrome on Android 13 and older has this limit, and six stacked panels pass it.
func TestAPhoneWithSmallTextures(t *testing.T) {
	b := ownTab(t, 412, 915, "webgl_or_caps_max_texture_size_limit_4096", "max_texture_size_limit_4096")
	b.do(chromedp.EmulateViewport(412, 915, chromedp.EmulateScale(2.625), chromedp.EmulateMobile))
	b.open(site(t).URL + "?preset=figure-3&particles=20&autoplay=0")
	b.eval(`void (window.gl = $("canvas").getContext("webgl2"))`)
	b.await(`$("#stage").clientHeight * devicePixelRatio > 4096 && $("canvas").height > 4000`)
	b.settle()
	b.expect(`gl.getParameter(gl.MAX_TEXTURE_SIZE) === 4096 && !seen("#failure")`)
	b.expect(`gl.drawingBufferWidth === $("canvas").width && gl.drawingBufferHeight === $("canvas").height`)
	b.expectPicture("#stage")
}

// Boxes for missing letters would look the same whatever the names.
func TestChineseNamesAreLetters(t *testing.T) {
	b := newTab(t, wide, high)
	check(t, b.Before(`window.drawn = new Set();
		const {fillText} = OffscreenCanvasRenderingContext2D.prototype;
		OffscreenCanvasRenderingContext2D.prototype.fillText = function (letter, x, y) {
			drawn.add(letter);
			fillText.call(this, letter, x, y);
		};`))
	b.open(site(t).URL + "?particles=5&autoplay=0")
	picture := func(names string) []byte {
		b.eval(`mlsgd.open({data: %q, particles: 5, steps: 5, moment: 0})`, table(names, 8))
		b.await(`[...%q.replace(",", "")].every((letter) => drawn.has(letter))`, names)
		return b.export("png", ".png")
	}
	first, other, again := picture("身高,体重"), picture("温度,销量"), picture("身高,体重")
	if !bytes.Equal(first, again) {
		t.Fatal("one scene gives two pictures")
	}
	if bytes.Equal(first, other) {
		t.Error("different names look the same; is a Chinese font installed?")
	}
}

// oldBrowsers are scripts that take away what the last versions before the stated ones lack.
var oldBrowsers = map[string]string{
	"Safari 16.3": `WebAssembly.validate = () => false; delete window.structuredClone`,
	"Firefox 112": `delete window.DecompressionStream`,
	"Chrome 114": `WebAssembly.Module = new Proxy(WebAssembly.Module, {construct(Module, [bytes]) {
		if (bytes.length > 4096) throw new RangeError("larger than 4KB");
		return new Module(bytes);
	}})`,
	"Lockdown Mode": `delete window.WebAssembly`,
}

func TestAnOldBrowserGetsThePosterAndAMessage(t *testing.T) {
	files := site(t).Handler()
	// Such a browser may not even parse the modules.
	withoutModules := func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "main.js" {
			w.Header().Set("Content-Type", "text/javascript")
			return
		}
		files.ServeHTTP(w, r)
	}
	origin := serve(t, map[string]http.HandlerFunc{
		browser.SubPath + "build/": withoutModules,
		"/":                        hostPage(t, sameOrigin, `<mlsgd-figure id=f preset=figure-4></mlsgd-figure>`),
	})
	const names = `/Safari 16.4, Firefox 113, Chrome 115/`
	for name, script := range oldBrowsers {
		t.Run(name, func(t *testing.T) {
			b := newTab(t, wide, high)
			check(t, b.Before(script))
			b.do(chromedp.Navigate(origin + browser.SubPath))
			b.await(posterShows)
			b.expect(`seen("#failure") && !seen("#loading") && %s.test($("#failure").textContent)`, names)

			b.do(chromedp.Navigate(origin))
			b.expect(`%s.test((await refusal(f.play())).message)`, names)
			b.eval(`void (window.part = (tag) => f.shadowRoot.querySelector(tag))`)
			b.await(`part("img").checkVisibility() && part("img").naturalWidth > 0`)
			b.expect(`part("p").checkVisibility() && %s.test(part("p").textContent)`, names)
			b.expect(`(await sleep(450), !frameOf(f) && f.heard.error.length === 1 && await refusal(f.pause()))`)
		})
	}
}
