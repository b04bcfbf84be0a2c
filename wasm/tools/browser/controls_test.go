package browser_test

import (
	"bytes"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheTransport(t *testing.T) {
	b := sharedTab(t, "particles=100&speed=0.3")
	b.expect(`$("#speed").value === "0.3"`)
	b.click("[data-do=step]")
	b.await("mlsgd.state.moment === 1")
	b.click("#moment")
	b.await("Math.abs(mlsgd.state.moment / mlsgd.state.length - 0.5) < 0.02")
	b.do(chromedp.MouseClickXY(b.aim("#smooth", 0.1, true))) // clear of the thumb, which follows the layers
	b.await(`mlsgd.scene().smooth > 0`)
	b.click("#follow")
	b.await("mlsgd.state.following")
	b.click("#play")
	b.await(`mlsgd.state.playing && $("#play").ariaLabel === "Pause"`)
	b.click("#play", "[data-do=restart]")
	b.await("mlsgd.state.moment < mlsgd.state.length / 4")
}

func TestARefusalStandsBesideItsControl(t *testing.T) {
	b := sharedTab(t, "")
	before := value[string](b, "mlsgd.state.query")
	b.click("#settings-toggle")
	for _, bad := range [][2]string{{"rate", "fast"}, {"0", "-1"}} {
		name, text := bad[0], bad[1]
		b.enter(field(name, "[type=text]"), text)
		b.await("seen(%q)", field(name, ".fault"))
		b.expect(`$(%q).textContent.includes("takes") && !seen("#problem")`, field(name, ".fault"))
		b.expect(`$(%q).value === %q && mlsgd.state.query === %q`, field(name, "[aria-invalid=true]"), text, before)
	}
	b.enter(field("rate", "[type=text]"), "0.001")
	b.await(`!$("#settings .fault:not([hidden])") && mlsgd.state.query.includes("rate=0.001")`)
}

func TestAFormulaIsRedrawnAsItIsTyped(t *testing.T) {
	b := sharedTab(t, "landscape=quadratic&particles=50")
	b.click("#settings-toggle")
	entries := value[int](b, "history.length")
	b.typeOver(field("formula", "textarea"), "x^2 + a y^2")
	b.await(`mlsgd.scene().formula === "x^2 + a y^2" && seen(%q)`, field("params.a", "[type=range]"))
	b.expect("history.length <= %d", entries+1)
	b.do(chromedp.KeyEvent(") + 1"))
	b.await(`$(%q)?.textContent === ")"`, field("formula", "mark"))
	b.expect(`mlsgd.scene().formula === "x^2 + a y^2" && $(%q).value === "x^2 + a y^2) + 1"`, field("formula", "textarea"))
}

func TestLayersAndRunsAreEdited(t *testing.T) {
	b := sharedTab(t, "landscape=rastrigin&sigma=1,0.5&particles=50")
	b.click("#settings-toggle", ".layers > .link")
	b.await("mlsgd.state.layers.length === 3")
	b.enter(field("0", "[type=text]"), "2")
	b.click(field("1", "button"))
	b.await("mlsgd.state.layers.length === 2 && mlsgd.state.layers[0].sigma === 2")
	edits := value[int](b, "mlsgd.state.edits")
	x, y := b.centre(field("0", "[type=range]"))
	b.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.await("mlsgd.state.layers[0].sigma !== 2")
	b.do(chromedp.MouseEvent("mouseMoved", x+20, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", x+20, y, chromedp.ButtonLeft))
	b.expect("mlsgd.state.edits === %d", edits+1)

	b.click("#copyRun", "#addRun", "#runs button")
	b.await("mlsgd.state.runs.length === 3 && mlsgd.state.runs[0].focused")
	b.enter(field("samples", "[type=text]"), "3")
	b.await(`mlsgd.scene()["run1.samples"] === 3`)
	b.click("#removeRun")
	b.await(`$("#runs").children.length === 2 && !mlsgd.state.query.includes("samples=3")`)
}

func TestLessonsGoForwardAndBack(t *testing.T) {
	b := sharedTab(t, "")
	b.expect(`seen("#intro")`)
	b.click("[data-opens=lessons]", "#lesson-list button")
	b.await(`seen("#lesson") && $("#lesson-previous").disabled`)
	b.click("#lesson-next")
	b.await(`$("#lesson-title").textContent === mlsgd.state.lessons[1]`)
	b.expect(`seen("#lesson-controls [data-name=kernel]") && mlsgd.scene().lesson === "smoothing" && !seen("#intro")`)
	b.click("#lesson-previous")
	b.await(`mlsgd.state.lesson.index === 0`)
	b.enter("#lesson-controls [data-name=rate] [type=text]", "0.02")
	b.await(`mlsgd.scene().rate === 0.02 && seen("#lesson")`)
	b.click("[data-opens=presets]", "#preset-list li:nth-child(2) button")
	b.await(`!seen("#lesson") && mlsgd.state.preset === mlsgd.state.presets[1].name`)
}

func TestARateChangedOnTheWayIsMarked(t *testing.T) {
	b := sharedTab(t, "landscape=rastrigin&sigma=0&steps=100&particles=50&retune=25:0.002")
	b.await(`$("#retunes span")?.style.left === "25%%" && $("#retunes").textContent === "rate 0.002"`)
}

func TestADroppedCSVIsFittedAndItsNotesShown(t *testing.T) {
	b := sharedTab(t, "")
	b.eval(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], "marks.csv"));
		$("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})()`, "name;hours;score\r\nAda;1,5;4\r\nBo;2;5\r\nCy;3;7\r\nDee;4;9\r\n")
	b.await(`seen("#groups .note") && $("#groups .note").textContent.includes("name")`)
	b.expect(`Math.abs((await mlsgd.run(mlsgd.scene())).runs[0].fit.hours - 2) < 1e-5`)

	b.chooseFile("empty.csv", "just words\n")
	b.await(`seen("#problem") && mlsgd.scene().dataname === "marks.csv"`)
}

func TestExports(t *testing.T) {
	const query = "landscape=himmelblau&particles=20&steps=10&sigma=0"
	b := sharedTab(t, query)
	b.click("[data-opens=menu]", "#menu [data-opens=export]")
	b.typeOver("#export [name=width]", "400")
	b.typeOver("#export [name=scale]", "1.5"+kb.Escape)
	defer b.eval(`$("#export-form").reset()`)

	picture, err := png.DecodeConfig(bytes.NewReader(b.export("png", ".png")))
	check(t, err)
	if picture.Width != 600 {
		t.Errorf("the PNG is %d wide, want 600", picture.Width)
	}
	film, err := gif.DecodeAll(bytes.NewReader(b.export("gif", ".gif")))
	check(t, err)
	if len(film.Image) < 2 {
		t.Errorf("the GIF has %d frames", len(film.Image))
	}
	if got, want := b.export("csv", ".csv"), native(t, "run", "?"+query, "--csv", "-"); !bytes.Equal(got, want) {
		t.Errorf("the page's CSV:\n%s\nthe command line's:\n%s", got, want)
	}
	if rows := strings.Count(string(b.export("paths", "-paths.csv")), "\n"); rows != 1+20*11 {
		t.Errorf("the paths have %d rows, want a header and 11 for each of 20 particles", rows)
	}
}

func TestALongExportShowsProgressAndIsCancelled(t *testing.T) {
	b := sharedTab(t, "steps=10000000")
	b.click("[data-opens=menu]", "#menu [data-opens=export]", "#export [value=csv]", "#export .primary", "#work button")
	b.await(`!seen("#work")`)
	b.expect(`!seen("#problem")`)
	b.eval("mlsgd.seek(2)")
	b.await("mlsgd.state.moment === 2")
}
