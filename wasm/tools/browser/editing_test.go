package browser_test

import (
	"bytes"
	"image/gif"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mlsgd/wasm/tools/browser"
)

const addressIsRight = `location.search.startsWith("?" + mlsgd.state.query + "&autoplay")`

func (b tab) undoByKey() {
	b.t.Helper()
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func TestATypedFormulaIsOneEditOrNone(t *testing.T) {
	const typed = "x^2 + a sin(4x cos(4y)"
	b := sharedTab(t, "landscape=rosenbrock&particles=20&run1.label=Mine&run1.rate=0.0007&run2.sigma=1,0&steps=77")
	before, box := value[string](b, "mlsgd.state.query"), field("formula", "textarea")
	b.click("#settings-toggle", box)
	b.do(chromedp.KeyEvent(kb.End + " " + kb.Backspace + kb.Enter))
	b.expect("mlsgd.state.query === %q", before)

	b.enter(box, typed)
	b.await("seen(%q) && mlsgd.state.query === %q && "+addressIsRight, field("formula", ".fault"), before)
	b.clickPicture(wide/6, high/2)
	b.await("mlsgd.state.dropped")
	b.expect("$(%q).value === %q && seen(%q)", box, typed, field("formula", ".fault"))
	b.click(box)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.await(`$(%q).value.includes("y") && !seen(%q) && seen("#settings")`, box, field("formula", ".fault"))
}

func TestUndoAndBackWalkOneHistory(t *testing.T) {
	b := sharedTab(t, "formula=x^2&particles=20&sigma=0&rate=0.1&steps=50&moment=30")
	b.click("#settings-toggle")
	b.enter(field("seed", "input"), "2")
	b.enter(field("steps", "input"), "10")
	b.eval("history.back()")
	b.await("mlsgd.scene().steps === 50 && mlsgd.state.moment === 30")
	b.eval("$(%q).focus()", field("method", "select"))
	b.undoByKey()
	b.await("!mlsgd.scene().seed && mlsgd.scene().steps === 50 && " + addressIsRight)
	b.eval("history.forward()")
	b.await("mlsgd.scene().seed === 2")

	b.click(field("formula", "textarea"))
	b.do(chromedp.KeyEvent(kb.End + "+x"))
	b.await(`location.search.includes("formula=x^2%%2Bx")`)
	b.eval("history.back()")
	b.await(`$(%q).value === "x^2"`, field("formula", "textarea"))
	b.click("#settings-title")
	b.expect(`mlsgd.scene().formula === "x^2"`)

	check(t, b.Reload())
	b.click("#settings-toggle", "#undo")
	b.await("!mlsgd.scene().seed && mlsgd.state.moment === 30")
}

func TestSlidersMoveWithTheKeys(t *testing.T) {
	b := sharedTab(t, "formula=a*x^2&sigma=1,0&samples=1&particles=20&window=-1,1")
	b.click("#settings-toggle")
	for _, name := range []string{"params.a", "0", "samples", "rate", "particles"} {
		number := "Number($(" + quote(t, field(name, "[type=text]")) + ").value)"
		before, entry := value[float64](b, number), value[int](b, "mlsgd.state.entry")
		b.eval("$(%q).focus()", field(name, "[type=range]"))
		b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
		b.await("%s > %v && mlsgd.state.entry === %d", number, before, entry+3)
	}
	b.eval(`$("#reset-view").focus()`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.await(`!mlsgd.state.moved && document.activeElement.id === "stage"`)
}

func TestEditingAllRunsReachesTheLayers(t *testing.T) {
	b := sharedTab(t, "landscape=ackley&particles=20&run1.sigma=2,0&run2.sigma=3,0")
	b.click("#settings-toggle", "#runs + .row input")
	defer b.click("#runs + .row input")
	b.enter(field("0", "[type=text]"), "4")
	b.await(`mlsgd.scene().sigma === "4,0" && !mlsgd.scene()["run1.sigma"]`)
}

func TestFilesAndLinksThatNeedMending(t *testing.T) {
	b := newTab(t, wide, high)
	b.open(site(t).URL + "?formula=x^2%2B(y&rate=0.03&particles=20")
	b.await(`$(%q)?.value === "x^2+(y" && seen("#settings")`, field("formula", "textarea"))
	b.click("[data-do=step]")
	b.expect(`(await sleep(400), location.search.includes("rate=0.03"))`)
	b.click(field("formula", "textarea"))
	b.do(chromedp.KeyEvent(kb.End + ")^2" + kb.Enter))
	b.await(`mlsgd.scene().rate === 0.03 && location.search.includes("(y)^2")`)

	b.chooseFile("empty.json", "")
	b.await(`seen("#problem") && mlsgd.scene().rate === 0.03`)
	b.chooseFile("first.csv", table("hours,score", 9))
	b.enter(field("model", "textarea"), "a*hours^b")
	b.chooseFile("corrected.csv", table("hours,score", 10))
	b.await(`mlsgd.scene().dataname === "corrected.csv" && mlsgd.scene().model === "a*hours^b"`)
}

// refuseWrites does what Safari does past its limit, for as long as `refusing` is set.
const refuseWrites = `for (const name of ["pushState", "replaceState"]) {
	const write = History.prototype[name];
	History.prototype[name] = function (...args) {
		top.writes = (top.writes ?? 0) + 1;
		if (top.refusing ?? true) throw new DOMException("too many", "SecurityError");
		write.apply(this, args);
	};
}`

func TestTheAddressIsRightInTheEnd(t *testing.T) {
	b := newTab(t, wide, high)
	check(t, b.Before(refuseWrites))
	b.open(site(t).URL + "?particles=20&autoplay=0")
	b.eval("(await mlsgd.set({seed: 2}), mlsgd.set({seed: 3}))")
	b.eval("(await sleep(400), window.refusing = false)")
	b.await(addressIsRight)
	b.undoByKey()
	b.await("mlsgd.scene().seed === 2 && " + addressIsRight)
}

func TestAnEmbedNeedsNoWritesToTheHistory(t *testing.T) {
	b := newTab(t, wide, high)
	check(t, b.Before(refuseWrites))
	host := serve(t, map[string]http.HandlerFunc{"/{$}": html(t, `<script src="`+browser.SubPath+`embed.js"></script>
		<mlsgd-figure particles="20" autoplay="0"></mlsgd-figure>`)})
	b.do(chromedp.Navigate(host))
	b.await(`$("mlsgd-figure")?.set`)
	b.eval(`$("mlsgd-figure").set({seed: 2})`)
	b.expect(`(await $("mlsgd-figure").seek(5), await sleep(400), !window.writes)`)
}

func TestALessonsControlAndNextStayPut(t *testing.T) {
	b := sharedTab(t, "lesson=monte-carlo")
	x, y := b.centre("#lesson-next")
	for index := 3; index <= 6; index++ {
		b.do(chromedp.MouseClickXY(x, y))
		b.await("mlsgd.state.lesson.index === %d", index)
	}
	b.eval("document.activeElement.blur()")
	b.do(chromedp.KeyEvent("2"))
	b.enter("#lesson-controls [data-name=rate] input:not([type=range])", "0.0025")
	b.await(`mlsgd.scene()["run1.rate"] === 0.0025 && mlsgd.scene().focus === 2`)
}

func TestAPhoneReachesThePlayControlsAndEveryTab(t *testing.T) {
	b := newTab(t, 390, 700, chromedp.EmulateTouch, chromedp.EmulateMobile)
	b.open(site(t).URL + "?particles=20&autoplay=0")
	b.await(`$("#views").classList.contains("more-after")`)
	b.tap("#views", 0.97)
	b.await(`$("#views").scrollLeft > 100 && mlsgd.state.view === "map"`)
	b.tap("#settings-toggle", 0.5)
	b.await(`seen("#settings")`)
	b.tap("[data-do=step]", 0.5)
	b.await("mlsgd.state.moment === 1")
}

func TestTheExportDialogOffersWhatEachFormatNeeds(t *testing.T) {
	b := sharedTab(t, "landscape=himmelblau&particles=20&steps=10&sigma=0")
	defer b.eval(`$("#export-form").reset()`)
	b.click("[data-opens=menu]", "#menu [data-opens=export]", "#export [value=gif]")
	b.typeOver("#export [name=frames]", "3")
	b.typeOver("#export [name=width]", "-5"+kb.Escape)
	b.export("csv", ".csv")
	b.eval(`$("#export [name=width]").value = "300"`)
	film, err := gif.DecodeAll(bytes.NewReader(b.export("gif", ".gif")))
	check(t, err)
	if len(film.Image) != 3 {
		t.Errorf("the GIF has %d frames, want 3", len(film.Image))
	}
}
