package browser_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// askShorthand speaks the protocol as docs/embedding.md gives it.
const askShorthand = `<script>
	window.greeted = new Set();
	window.messages = [];
	addEventListener("message", ({source, data}) => {
		messages.push(data);
		if (data.event === "hello") greeted.add(source);
	});
	window.ask = (frame, method, argument, mlsgd = 1) => new Promise((resolve) => {
		const id = Math.random();
		addEventListener("message", ({data}) => data.id === id && resolve(data));
		frame.contentWindow.postMessage({mlsgd, id, method, argument}, "*");
	});
</script>`

func TestEmbedProtocolInASandboxedFrame(t *testing.T) {
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": html(t, askShorthand+fmt.Sprintf(
		`<iframe id=f sandbox=allow-scripts width=400 height=300
			src="%s?particles=20&steps=20&speed=50&autoplay=0"></iframe>
		<iframe id=sibling srcdoc="<script>onmessage = ({data}) => { window.answered = data; };
			window.meddle = () => parent.f.contentWindow.postMessage(
				{mlsgd: 1, id: 1, method: 'set', argument: {seed: 99}}, '*');</script>"></iframe>`,
		site(t).URL))})))
	b.await("greeted.has(f.contentWindow)")
	b.eval("sibling.contentWindow.meddle()")
	b.expectRun(`(await ask(f, "run")).result`, "particles=20&steps=20")
	b.expect(`!(await ask(f, "state")).result.scene.seed && !sibling.contentWindow.answered`)

	b.expect(`(await ask(f, "set", {rate: "fast"})).error.key === "rate"`)
	b.expect(`(await ask(f, "seek", NaN)).error.key === "moment"`)
	b.expect(`(await ask(f, "set", [1])).error && (await ask(f, "set", null)).error`)
	b.expect(`(await ask(f, "state", 0, 2)).error.message.includes("version")`)
	b.expect(`(await Promise.all(["constructor", "supply", ["play"], undefined].map((method) => ask(f, method))))
		.every(({error}) => error.message.includes("one of"))`)
	b.eval(`([null, "text", 7, {method: "set", argument: {seed: 99}}]
		.forEach((junk) => f.contentWindow.postMessage(junk, "*")), ask(f, "play"))`)
	b.await(`messages.some(({event, detail}) =>
		event === "finish" && detail.moment === detail.length && !detail.scene.seed)`)
	b.await(`messages.some(({event, detail}) => event === "height" && detail > 300)`)
}

func TestEmbedInASandboxedPage(t *testing.T) {
	plain := newPlainSite(t)
	plain.open.Store(true)
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{
		"/": html(t, `<script>onmessage = ({data}) => { window.told = data; }</script>
			<iframe sandbox=allow-scripts src=/notes></iframe>`),
		"/notes": hostPage(t, plain.URL, `<div hidden>
			<mlsgd-figure id=f particles=20 steps=20></mlsgd-figure><mlsgd-figure id=g></mlsgd-figure></div>
			<script>
				g.pause().then(() => f.run()).catch(String).then((report) => parent.postMessage(report, "*"));
			</script>`),
	})))
	b.await("window.told")
	b.expectRun("told", "particles=20&steps=20")
	plain.expectOneDownloadOfEach(t)
}

func TestEmbedRunsOnlyTheSitesOwnProgram(t *testing.T) {
	b := newTab(t, wide, high)
	// The page plays the element's part, and hands over a module that is valid but empty.
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": html(t, askShorthand+fmt.Sprintf(`
		<iframe id=f name=mlsgd-figure src="%s"></iframe>
		<script>addEventListener("message", ({data: {event, detail}}) => {
			if (event === "hello") ask(f, "adopt", {attributes: {keys: {particles: "7"}, files: {}}});
			if (event === "need") ask(f, "supply", {name: detail, file: new Blob(["\0asm\x01\0\0\0"])});
		})</script>`, site(t).URL))})))
	b.await("greeted.has(f.contentWindow)")
	b.expect(`(await ask(f, "state")).result.scene.particles === 7`)
	// The browser logs each file that fails the check.
	b.eval("f.remove()")
	if logged := strings.Join(b.Errors(), "\n"); !strings.Contains(logged, "integrity") {
		t.Errorf("no file failed the check: %s", logged)
	}
}
