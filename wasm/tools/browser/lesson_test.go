package browser_test

import (
	"net/http"
	"path"
	"testing"

	"github.com/chromedp/chromedp"

	"mlsgd/wasm/tools/browser"
)

// figureInSight is how many pixels of the figure's height nothing covers.
const figureInSight = `(
	Math.min($("#stage").getBoundingClientRect().bottom, $("#transport").getBoundingClientRect().top)
	- Math.max($("#stage").getBoundingClientRect().top, 0))`

func TestAPhoneShowsALessonWithItsFigure(t *testing.T) {
	b := newTab(t, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)
	b.open(site(t).URL + "?lesson=figure-3&particles=20&autoplay=0")
	b.aim("#lesson-title", 0.5, false)
	b.await(figureInSight + " > 300")
	b.touch("#lesson-controls .layers > button")
	b.await("mlsgd.state.lesson.layers.length === 4 && " + figureInSight + " > 300")
	b.expect(`mlsgd.state.lessonPanel.map((y) => y + $("#stage").getBoundingClientRect().top)
		.every((y) => y > 0 && y < $("#transport").getBoundingClientRect().top) && scrollY > 1000`)
	b.expectNoViolation("a lesson on a phone")

	b.tap("#lesson-fold", 0.5)
	b.await(`!seen("#lesson-text") && seen("#smoothing") && ` + figureInSight + " > 550")
	b.tap("#lesson-next", 0.5)
	b.await(`mlsgd.state.lesson.index === 5 && seen("#lesson-text") && scrollY === 0`)
}

func TestNoChoiceShowsBeforeTypesettingHasMovedIt(t *testing.T) {
	files, released := site(t).Handler(), make(chan struct{})
	late := func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "Temml-Local.css" {
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}
	origin := serve(t, map[string]http.HandlerFunc{browser.SubPath + "build/": late})
	b := newTab(t, wide, high)
	b.open(origin + browser.SubPath + "?lesson=stable-rate")
	const choicesShow = `$("#predict-choices button").checkVisibility({visibilityProperty: true})`
	b.expect(`$("#lesson-text").innerText.includes("λ") && !` + choicesShow)
	close(released)
	b.await(`seen("#lesson-text math") && ` + choicesShow)
}
