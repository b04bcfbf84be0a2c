package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAClickOnASmallBoundaryPicksItsNetwork(t *testing.T) {
	b := sharedTab(t, "landscape=xor&hidden=2&particles=30&steps=200&moment=200")
	b.await(`mlsgd.state.view === "data" && mlsgd.state.finished`)
	b.settle()
	b.expect(`!seen("#smoothing") && !$("#views").textContent.includes("Basins")`)
	b.expectPicture("#stage")
	// The tiles fill the right of the stage, with gaps between them.
	x, y := b.centre("#stage")
	for dx := 0.0; dx < 300 && value[bool](b, `mlsgd.scene().particle === undefined`); dx += 37 {
		b.do(chromedp.MouseClickXY(x+dx, y))
		b.settle()
	}
	b.expect(`mlsgd.scene().particle >= 0`)
	b.eval(`mlsgd.set({view: "map"})`)
	b.await(`seen("#smoothing")`)
	b.settle()
	b.expectPicture("#stage")
}
