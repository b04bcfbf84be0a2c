package browser_test

import (
	"fmt"
	"strings"
	"testing"
)

// table is a CSV of points on the line y = 2x + 1.
func table(header string, rows int) string {
	var csv strings.Builder
	csv.WriteString(header + "\n")
	for x := range rows {
		fmt.Fprintf(&csv, "%d,%d\n", x, 2*x+1)
	}
	return csv.String()
}

func (b tab) expectReloadLosesNothing() {
	b.t.Helper()
	const all = "JSON.stringify(Object.entries(mlsgd.scene()).sort(([a], [b]) => (a === 'data') - (b === 'data')))"
	before := value[string](b, all)
	check(b.t, b.Reload())
	if after := value[string](b, all); after != before {
		b.t.Fatalf("before the reload: %.300s\nafter: %.300s", before, after)
	}
}

func TestReloadLosesNothingAndBackUndoes(t *testing.T) {
	b := sharedTab(t, "")
	b.eval(`mlsgd.set({formula: "x^2 + y^2 + sin(3x)", sigma: [1, 0], steps: 50, title: "a & b #1 100%%"})`)
	b.eval(`mlsgd.set({seed: 5})`)
	b.eval(`mlsgd.set({seed: 6})`)
	b.eval("history.back()")
	b.await("mlsgd.scene().seed === 5")
	b.eval("history.forward()")
	b.await("mlsgd.scene().seed === 6")

	b.clickPicture(wide/4, high/2)
	b.await(`location.search.includes("drop=")`)
	entries := value[int](b, "history.length")
	b.eval("(await mlsgd.pause(), mlsgd.seek(33))")
	b.await("mlsgd.state.moment === 33")
	b.expect("history.length === %d", entries)
	b.expectReloadLosesNothing()
	b.await(`mlsgd.state.moment === 33 && mlsgd.state.title.startsWith("a & b #1")`)
	b.expect(`location.search.startsWith("?v=2&") && location.search.endsWith("&autoplay=0")`)
}

func TestDataTooLargeForALinkIsKeptAndSaidToBe(t *testing.T) {
	b := sharedTab(t, "")
	b.chooseFile("long.csv", table("hours,score", 90_000))
	b.await("mlsgd.state.linkTooLong")
	b.eval("(await mlsgd.set({seed: 4}), mlsgd.pause())")
	b.click("[data-opens=share]")
	b.expect(`$("#share-note").textContent.includes("too large") && !seen("#share-link")`)
	b.expectReloadLosesNothing()

	_, saved := b.download(".json", "[data-opens=menu]", "#menu [data-saves=scene]")
	b.eval(`mlsgd.open("preset=figure-3")`)
	b.chooseFile("scene.json", string(saved))
	b.await(`mlsgd.scene().dataname === "long.csv"`)
}

func TestComingBackToAHeavySceneKeepsItsEdits(t *testing.T) {
	b := sharedTab(t, "")
	b.chooseFile("long.csv", table("hours,score", 90_000))
	b.await(`mlsgd.state.linkTooLong && !location.search.includes("v=")`)
	b.eval("(await mlsgd.set({seed: 4}), await mlsgd.set({seed: 5}), new Promise((done) => setTimeout(done)))")
	b.eval("history.back()")
	b.await("!mlsgd.state.linkTooLong")
	b.eval("history.forward()")
	b.await("mlsgd.state.linkTooLong")
	b.expect("mlsgd.scene().seed === 5")

	b.eval(`mlsgd.open("preset=needle")`)
	b.await(`location.search.includes("needle")`)
	b.expectReloadLosesNothing()
	b.eval("history.back()")
	b.await(`mlsgd.scene().dataname === "long.csv" && mlsgd.scene().seed === 5`)
}

func TestShareGivesTheSameScene(t *testing.T) {
	b := sharedTab(t, "preset=figure-4")
	b.eval(`mlsgd.set({title: '"quoted" & <b>', "run2.rate": 0.001})`)
	b.click("[data-opens=share]", "#share-parts [value=speed]")
	b.eval(`void (window.parsed = (id) => new DOMParser().parseFromString($(id).value, "text/html"))`)
	b.expect(`new URL($("#share-link").value).search === "?" + mlsgd.state.query`)
	b.expect(`parsed("#share-iframe").querySelector("iframe").src ===
		$("#share-link").value + "&controls=play,timeline,sigma,speed,lesson,link"`)
	b.expect(`parsed("#share-element").querySelector("mlsgd-figure[preset=figure-4]").title === '"quoted" & <b>'`)
	b.expect(`parsed("#share-element").querySelector("script").src === %q`, site(t).URL+"embed.js")
	b.expect(`$("#share-command").value.includes("&run2.rate=0.001")`) // as no flag can hold a " in every shell
}
