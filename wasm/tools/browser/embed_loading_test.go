package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestEmbedScriptLoadsInEveryWay(t *testing.T) {
	for way, tag := range map[string]string{
		"defer":  `<script defer src="%sembed.js"></script>`,
		"module": `<script type=module src="%sembed.js?v=2"></script>`,
		"import": `<script type=module>import "%sembed.js";</script>`,
	} {
		t.Run(way, func(t *testing.T) {
			page := hostShorthands + fmt.Sprintf(tag, site(t).URL) +
				`<mlsgd-figure id=f particles=5 steps=5 height=200 style="width:300px"></mlsgd-figure>`
			b := newTab(t, wide, high)
			b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": html(t, page)})))
			b.await(`last(f, "ready")?.scene.particles === 5 && f.clientHeight === 200`)
		})
	}
}

func TestEmbedAttributesLieOverItsFileAsFlagsDo(t *testing.T) {
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{
		"/": hostPage(t, sameOrigin, `<mlsgd-figure id=f src=scene.json formula="x^2+2y^2" hidden></mlsgd-figure>`),
		"/scene.json": func(w http.ResponseWriter, _ *http.Request) {
			text(t, w, `{"landscape": "ackley", "particles": 6, "steps": 8, "seed": 3}`)
		},
	})))
	b.expectRun("f.run()", "formula=x^2%2B2y^2&particles=6&steps=8&seed=3")
	b.expectRun(`f.run({seed: ""})`, "formula=x^2%2B2y^2&particles=6&steps=8")
	b.expectRun(`(f.setAttribute("formula", "x^4"), f.run())`, "formula=x^4&particles=6&steps=8&seed=3")
	b.expectRun(`(f.removeAttribute("formula"), f.run())`, "landscape=ackley&particles=6&steps=8&seed=3")
}

func TestEmbedSaysWhenItsSiteDoesNotAnswer(t *testing.T) {
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{
		"/":                       hostPage(t, sameOrigin, `<mlsgd-figure id=f></mlsgd-figure>`),
		sameOrigin + "index.html": html(t, "Please sign in"),
	})))
	b.expect(`(await refusal(f.play())).message.includes("could not be loaded")`)
	b.expect(`f.shadowRoot.querySelector("p").checkVisibility() && !frameOf(f)`)
}

func TestEmbedKeepsToOneWorker(t *testing.T) {
	b := openHost(t, sameOrigin, `<mlsgd-figure id=f particles=5 height=200 autoplay=0></mlsgd-figure>`)
	b.eval(`f.run({%s, threads: 2})`, paperKeys)
	b.await(`frameOf(f).contentWindow.mlsgd.stats().workers === 1`)
	b.eval(`f.run({%s, threads: 2})`, paperKeys)
	b.expect(`frameOf(f).contentWindow.mlsgd.stats().workers === 1`)
}

func TestEmbedKeepsALessonsNextInSight(t *testing.T) {
	b := openHost(t, sameOrigin, `<mlsgd-figure id=f lesson=1 particles=5 autoplay=0></mlsgd-figure>`)
	b.eval(`(await f.pause(), window.inner = frameOf(f).contentWindow, 0)`)
	for _, size := range [][2]int{{900, 260}, {380, 420}} {
		b.eval(`f.style = "width: %dpx; height: %dpx"`, size[0], size[1])
		b.await(`inner.innerWidth === %d && inner.innerHeight === %d`, size[0], size[1])
		b.expect(`inner.$("#lesson-body").scrollHeight > inner.$("#lesson-body").clientHeight`)
		lesson := value[int](b, "inner.mlsgd.state.lesson.index")
		next := value[struct{ X, Y float64 }](b, `inner.$("#lesson-next").getBoundingClientRect()`)
		b.do(chromedp.MouseClickXY(next.X+20, next.Y+10))
		b.await("inner.mlsgd.state.lesson.index === %d", lesson+1)
	}
	// Left to itself, the figure makes room for all the text.
	b.eval(`f.style = "width: 360px"`)
	b.await(`inner.innerWidth === 360 && inner.$("#lesson-body").scrollHeight <= inner.$("#lesson-body").clientHeight`)
}
