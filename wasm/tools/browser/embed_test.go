package browser_test

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/render/figure"
)

func TestEmbedFollowsItsAttributesAndMethods(t *testing.T) {
	const query, table = "particles=40&steps=60&run2.rate=0.001", "x,y\n0,1\n1,3\n2,5.5\n3,7\n"
	plain := newPlainSite(t)
	host := serve(t, map[string]http.HandlerFunc{
		"/": hostPage(t, plain.URL, `<div style="height:5000px"></div><div style="width:500px">
			<mlsgd-figure id=f class=x data-note=y particles=40 steps=60 run2.rate=0.001
				overlay speed=50 autoplay=0 height=300></mlsgd-figure></div>`),
		"/points.csv": func(w http.ResponseWriter, _ *http.Request) { text(t, w, table) },
		"/scene.json": func(w http.ResponseWriter, _ *http.Request) {
			text(t, w, `{"landscape": "ackley", "particles": 20, "steps": 30, "nu": 4, "seed": 5}`)
		},
	})
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(host))
	b.expect("(await sleep(600), !frameOf(f))")

	// It has not started, and is far out of sight.
	b.expectRun("f.run()", query)
	b.expectRun("f.run({rate: 0.002, nu: [5, 50]})", "particles=40&steps=60&rate=0.002&nu=5,50")
	b.expectRun(`f.run({landscape: "beale", particles: 5, steps: 9})`, "landscape=beale&particles=5&steps=9")
	b.expect(`(await refusal(f.set({seed: 9, "run2.rate": -1}))).key === "run2.rate"`)
	b.expect(`(await refusal(f.run({particles: NaN}))).key === "particles"`)
	b.expect(`(await refusal(f.seek("soon"))).key === "moment"`)
	b.expect(`(await refusal(f.set("rate"))).message.includes("object")`)
	b.expect(`(await f.set({seed: 7})).scene.overlay === true && (await f.seek(25)).moment === 25`)

	b.await("!frameOf(f)")
	b.eval(`(f.heard = {}, f.scrollIntoView())`)
	b.await(`last(f, "progress")`)
	b.expect(`last(f, "ready").moment === 25 && last(f, "ready").scene.seed === 7 && !last(f, "ready").playing`)
	b.eval("f.play()")
	b.await(`last(f, "finish")`)
	for i, run := range libraryReport(t, query+"&seed=7").Runs {
		got := value[float64](b, fmt.Sprintf(`last(f, "finish").runs[%d].share`, i))
		if math.Abs(got-run.Share) > 1e-9 {
			t.Errorf("run %d finished with a share of %v, want %v", i+1, got, run.Share)
		}
	}

	// A figure that comes back finished does not say so twice.
	b.await("pictured(f)")
	b.eval(`(f.heard = {}, f.parentNode.append(f))`)
	b.await(`last(f, "progress")?.finished`)
	b.expect(`!last(f, "finish")`)
	b.eval(`(f.parentNode.append(f), f.play())`)
	b.await(`last(f, "finish")`)

	// One that was playing keeps its place, even if it is woken where it cannot draw.
	b.eval(`(await f.set({speed: 0.01}), await f.seek(50), await f.play(), scrollTo(0, 0), f.parentNode.append(f))`)
	b.expect(`(await f.set({})).playing && (f.parentNode.append(f), await f.pause()).moment === 50`)
	b.eval(`(f.heard = {}, await f.set({speed: 50}), f.scrollIntoView(), f.play())`)

	b.expectRun(`(f.setAttribute("run2.rate", "0.003"), f.removeAttribute("steps"), f.run())`,
		"particles=40&run2.rate=0.003&seed=7")
	b.await(`last(f, "finish")`)
	b.eval(`f.setAttribute("kernel", "round")`)
	b.await(`last(f, "error")?.key === "kernel"`)
	b.eval(`["kernel", "run2.rate", "particles"].forEach((name) => f.removeAttribute(name))`)
	b.expectRun(`(f.setAttribute("src", "scene.json"), f.setAttribute("sigma", "0.5"), f.run())`,
		"landscape=ackley&particles=20&steps=30&sigma=0.5&seed=5")
	b.expectRun(`(f.removeAttribute("src"), f.setAttribute("data", "points.csv"), f.run({particles: 3}))`,
		"sigma=0.5&particles=3&data="+url.QueryEscape(table))
	plain.expectOneDownloadOfEach(t)
}

func text(t *testing.T, w http.ResponseWriter, content string) {
	if _, err := fmt.Fprint(w, content); err != nil {
		t.Log(err)
	}
}

func TestEmbedRefusesABadSceneUntilItIsMended(t *testing.T) {
	b := openHost(t, sameOrigin, `<mlsgd-figure id=f partcles=9 steps=5 height=200></mlsgd-figure>`)
	b.expect(`(await refusal(f.run())).key === "partcles" && last(f, "error").key === "partcles"`)
	b.expect(`frameOf(f).contentWindow.seen("#problem") && !frameOf(f).contentWindow.seen("#stage")`)
	b.expect(`!last(f, "progress")`)
	b.expect(`(f.removeAttribute("partcles"), f.setAttribute("src", "/"), await refusal(f.play())).key === "src"`)
	b.expectRun(`(f.removeAttribute("src"), f.setAttribute("particles", "9"), f.run())`, "particles=9&steps=5")
	b.expect(`!frameOf(f).contentWindow.seen("#problem") && frameOf(f).contentWindow.seen("#stage")`)
	b.expect(`(await refusal(Promise.all([f.run(), f.remove()]))).message.includes("not in the page")`)
}

func TestEmbedLeavesItsHostAlone(t *testing.T) {
	b := openHost(t, sameOrigin, `<input id=before autofocus>
		<div id=slide style="width:620px;opacity:0"><mlsgd-figure id=f particles=30 speed=0.05></mlsgd-figure></div>
		<input id=after><div style="height:4000px"></div>`)
	height := value[int](b, "f.clientHeight")
	b.expect("(await sleep(800), !frameOf(f))")
	b.eval(`slide.style.opacity = 1`)
	b.await(`last(f, "progress")?.moment > 0`)
	b.expect("(await sleep(500), document.activeElement === before)")
	b.expect("f.clientWidth === 620 && f.clientHeight === %d", height)

	const asleep = `frameOf(f).contentWindow.mlsgd.stats().frames
		=== (await sleep(500), frameOf(f).contentWindow.mlsgd.stats().frames)`
	b.eval(`slide.style.opacity = 0`)
	b.await(asleep)
	b.eval(`slide.style.opacity = 1`)
	b.await("!(%s)", asleep)

	b.eval("f.pause()")
	for range 10 {
		if !value[bool](b, "document.activeElement === after") {
			b.do(chromedp.KeyEvent(kb.Tab))
		}
	}
	b.expect("document.activeElement === after && history.length <= 2")
	b.wheel(150, 150, 60, 0)
	b.await("scrollY >= 60")
	b.swipe(150, 200, 0, -120)
	b.await("scrollY > 100")
	b.expect("!(await f.pause()).scene.window")

	b.eval(`(scrollTo(0, 0), slide.style.width = "360px")`)
	b.await("frameOf(f).contentWindow.innerWidth === 360 && f.clientHeight > %d", height)
}

func TestEmbedGuessesItsHeight(t *testing.T) {
	var body strings.Builder
	var want []float64
	var names []string
	queries := []string{
		"landscape=ackley", "formula=x^2", "formula=x^2&runs=3", "landscape=ackley&run3.rate=0.001", "view=chart",
	}
	for _, preset := range scene.Presets() {
		queries = append(queries, "preset="+preset.Name)
	}
	for _, query := range queries {
		for _, width := range []float64{380, 720, 960} {
			fmt.Fprintf(&body, `<mlsgd-figure controls=none style="width:%vpx" %s></mlsgd-figure>`,
				width, strings.ReplaceAll(query, "&", " "))
			want = append(want, figure.Height(scenetest.Plan(t, query), width))
			names = append(names, fmt.Sprint(query, " at ", width))
		}
	}
	// So tall a window caps no height, and out of its sight nothing starts.
	b := newTab(t, wide, 2000)
	page := hostPage(t, newPlainSite(t).URL, `<div style="height:9000px"></div>`+body.String())
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": page})))
	for i, got := range value[[]float64](b, "all().map((figure) => figure.clientHeight)") {
		if math.Abs(got/want[i]-1) > 0.15 {
			t.Errorf("%s: guessed %v for a height of %v", names[i], got, want[i])
		}
	}
}

func TestEmbedSnippetsWorkAsPasted(t *testing.T) {
	const query = "formula=x%5E2%2By%5E2%2Bsin(5x)&title=%22a%22%20%26%20%3Cb%3E" +
		"&particles=20&steps=40&sigma=0.3&run2.sigma=0&moment=12"
	source := sharedTab(t, query)
	source.click("[data-opens=share]")
	snippets := value[string](source, `$("#share-element").value + $("#share-iframe").value`)
	want := value[string](source, "JSON.stringify(mlsgd.scene())")

	b := newTab(t, wide, high)
	page := html(t, hostShorthands+askShorthand+snippets)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": page})))
	b.expect("JSON.stringify((await all()[0].pause()).scene) === %s", quote(t, want))
	b.eval(`$("iframe").scrollIntoView()`)
	b.await(`greeted.has($("iframe").contentWindow)`)
	b.expect(`JSON.stringify((await ask($("iframe"), "state")).result.scene) === %s`, quote(t, want))
}

func TestEmbedExampleMarksItsQuiz(t *testing.T) {
	b := newTab(t, 500, high)
	b.do(chromedp.Navigate(newPlainSite(t).URL + "examples/index.html#width"))
	for answer, mark := range map[string]string{"0.42": "wrong", "0.44": "right", "0.6": "wrong", "wide": "wrong"} {
		b.eval(`($("#width input").value = %q, $("#width").requestSubmit())`, answer)
		b.await(`$("#width output").className`)
		b.expect(`$("#width output").className === %q`, mark)
	}
	b.eval(`($("[value=none]").checked = true, $("#patience").requestSubmit())`)
	b.await(`/^Right: (\d+)%% .* \1%% /.test($("#patience output").value)`)
	b.expectNoViolation("the example course page")
}
