package browser_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// dragMouse drags with the left button.
func (b tab) dragMouse(x, y, dx, dy float64) {
	b.t.Helper()
	left := chromedp.ButtonType(input.MouseButtonLeft)
	b.do(chromedp.MouseEvent("mousePressed", x, y, left, chromedp.ClickCount(1)))
	for share := 0.25; share <= 1; share += 0.25 {
		b.do(chromedp.MouseEvent("mouseMoved", x+share*dx, y+share*dy, left))
	}
	b.do(chromedp.MouseEvent("mouseReleased", x+dx, y+dy, left, chromedp.ClickCount(1)))
}

// reach moves the mouse to a point until the picture has a handle there.
func (b tab) reach(x, y float64) {
	b.t.Helper()
	for range 100 {
		b.do(chromedp.MouseEvent("mouseMoved", x, y))
		if value[bool](b, `(await sleep(100), $("canvas").style.cursor === "pointer")`) {
			return
		}
	}
	b.t.Fatal("the cursor never shows a handle")
}

func TestAMouseAndAFingerDragADroppedParticle(t *testing.T) {
	// So short a screen can scroll, which a finger on a particle must not make it do.
	b := newTab(t, 390, 500, chromedp.EmulateMobile, chromedp.EmulateTouch)
	b.open(site(t).URL + "?formula=x^2%2By^2&box=-2,2&sigma=0&steps=20&particles=20&moment=0&beside=true")
	b.settle()
	x, y := 195.0, value[float64](b, `$("#stage").getBoundingClientRect().top + 180`)
	b.do(chromedp.MouseClickXY(x, y))
	b.await(`mlsgd.scene().drop`)
	b.eval(`void (window.dropped = () => mlsgd.scene().drop.split(",").map(Number), window.first = dropped())`)

	b.reach(x, y)
	b.dragMouse(x, y, 60, 0)
	b.await(`dropped()[0] > first[0] + 0.5 && Math.abs(dropped()[1] - first[1]) < 0.02`)
	b.settle()
	b.reach(x+60, y)
	b.swipe(x+60, y, 0, -80)
	b.await(`dropped()[1] > first[1] + 0.8`)
	b.expect(`scrollY === 0 && !mlsgd.scene().window && mlsgd.state.edits === 3`)

	b.eval(`history.back()`)
	b.await(`dropped()[0] > first[0] + 0.5 && Math.abs(dropped()[1] - first[1]) < 0.02`)
	b.settle()
	b.swipe(x-80, y+60, 0, -100)
	b.await(`scrollY > 0`)
}
