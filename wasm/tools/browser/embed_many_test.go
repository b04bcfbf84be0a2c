package browser_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mlsgd/wasm/tools/browser"
)

func (b tab) megabytes() int {
	b.t.Helper()
	total, err := b.Megabytes()
	check(b.t, err)
	return total
}

// withTwentyFigures visits each figure of a page in a browser of its own, and bounds the memory on the way.
func withTwentyFigures(t *testing.T, attributes string, visit func(b tab, i int)) tab {
	if _, err := os.Stat("/proc/self/smaps_rollup"); err != nil {
		t.Skip("memory is measured on Linux only")
	}
	plain := newPlainSite(t)
	c, err := browser.Launch(t.Context())
	check(t, err)
	t.Cleanup(c.Close)
	p, err := c.NewPage(wide, high)
	check(t, err)
	b := adopt(t, p)
	blank := b.megabytes()

	var body strings.Builder
	for i := range 20 {
		fmt.Fprintf(&body, "<mlsgd-figure seed=%d %s></mlsgd-figure>", i+1, attributes)
	}
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": hostPage(t, plain.URL, body.String())})))
	most := 0
	for i := range 20 {
		visit(b, i)
		b.expect("all().filter(frameOf).length <= 3")
		most = max(most, b.megabytes())
	}
	t.Logf("at most %d MB, of which %d MB with a blank page", most, blank)
	if most >= 600 {
		t.Error("a page with 20 figures takes 600 MB or more")
	}
	b.expect(`all().every((figure, i) => last(figure, "ready").scene.seed === i + 1 && !last(figure, "error"))`)
	plain.expectOneDownloadOfEach(t)
	return b
}

func TestEmbedTwentyDownAPage(t *testing.T) {
	b := withTwentyFigures(t, `style="width:640px;margin-bottom:300px"`, func(b tab, i int) {
		b.eval("all()[%d].scrollIntoView()", i)
		b.await(`last(all()[%d], "progress")?.moment > 0`, i)
	})
	b.expect(`!frameOf(all()[0]) && pictured(all()[0])`)
	left := value[int](b, `last(all()[0], "progress").moment`)
	b.eval("(all()[0].heard = {}, scrollTo(0, 0))")
	b.await(`last(all()[0], "progress")?.moment > %d && last(all()[0], "progress").playing`, left)
}

func TestEmbedTwentyInViewTakeTurns(t *testing.T) {
	const small = `style="float:left;width:185px;height:148px" controls=none overlay particles=30 steps=20 speed=50`
	b := withTwentyFigures(t, small, func(b tab, i int) { b.await("all().filter(pictured).length > %d", i) })
	b.await(`all().every((figure) => figure.heard.finish?.length === 1)`)
	b.eval("void (window.sleeper = all().find((figure) => !frameOf(figure)), sleeper.heard = {})")
	box := value[struct{ X, Y float64 }](b, "sleeper.getBoundingClientRect()")
	b.do(chromedp.MouseClickXY(box.X+20, box.Y+20))
	b.await(`last(sleeper, "progress")?.finished`)
}
