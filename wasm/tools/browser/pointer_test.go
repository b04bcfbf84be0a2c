package browser_test

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// aiming finds the point at which a user would act on an element. There is none while the element is
// out of sight, covered or still moving.
const aiming = `
	window.twoFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
	window.aim = async (selector, across, mayScroll) => {
		const element = $(selector);
		if (!seen(selector)) return null;
		const point = () => {
			const {x, y, width, height} = element.getBoundingClientRect();
			return {x: x + across * width, y: y + height / 2};
		};
		const isHit = ({x, y}) => element.contains(document.elementFromPoint(x, y));
		if (mayScroll) element.scrollIntoView({block: "nearest"});
		if (mayScroll && !isHit(point())) element.scrollIntoView({block: "center"});
		const before = point();
		await twoFrames();
		const {x, y} = point();
		return x === before.x && y === before.y && isHit(before) ? before : null;
	};`

// aim waits until an element can be hit a share of the way across it, and returns that point.
func (b tab) aim(selector string, across float64, mayScroll bool) (x, y float64) {
	b.t.Helper()
	b.await("window.aimed = await aim(%q, %v, %t)", selector, across, mayScroll)
	at := value[struct{ X, Y float64 }](b, "aimed")
	return at.X, at.Y
}

// centre scrolls an element into view and returns its middle.
func (b tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	return b.aim(selector, 0.5, true)
}

func (b tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.do(chromedp.MouseClickXY(b.centre(selector)))
	}
}

// clickPicture clicks once the picture is that of the scene, since a click goes to what is drawn.
func (b tab) clickPicture(x, y float64) {
	b.t.Helper()
	b.settle()
	b.do(chromedp.MouseClickXY(x, y))
}

// touch scrolls to an element and taps its middle.
func (b tab) touch(selector string) {
	b.t.Helper()
	b.tapAt(b.centre(selector))
}

// tap touches an element a share of the way across it, without scrolling to it.
func (b tab) tap(selector string, across float64) {
	b.t.Helper()
	b.tapAt(b.aim(selector, across, false))
}

func (b tab) tapAt(x, y float64) {
	b.t.Helper()
	b.finger("touchStart", &input.TouchPoint{X: x, Y: y})
	b.finger("touchEnd")
}

// swipe drags one finger.
func (b tab) swipe(x, y, dx, dy float64) {
	b.t.Helper()
	b.finger("touchStart", &input.TouchPoint{X: x, Y: y})
	for share := 0.25; share <= 1; share += 0.25 {
		b.finger("touchMove", &input.TouchPoint{X: x + share*dx, Y: y + share*dy})
	}
	b.finger("touchEnd")
}

func (b tab) finger(phase input.DispatchTouchEventType, points ...*input.TouchPoint) {
	b.t.Helper()
	_, err := chromedp.Call(b.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: phase, TouchPoints: append([]*input.TouchPoint{}, points...),
	})
	check(b.t, err)
}
