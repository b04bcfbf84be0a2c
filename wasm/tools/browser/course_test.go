package browser_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mlsgd/wasm/tools/browser"
)

const (
	homeworkScene = "landscape=quadratic&params=gamma=20&start=8,2&particles=1&sigma=0&steps=60&rate=0.09"
	heavyBall     = "v = 0.45*v + g; x = x - rate*v"
	smallCourse   = `{"coursename": "Week 1", "lessons": [{"title": "Descend", "text": "Take $\\alpha^2$, for $5.",
		"controls": "rate", "goal": "f < 1e-6",
		"scene": {"formula": "x^2", "start": 1, "particles": 1, "rate": 0.01, "steps": 10}}]}`
)

func (b tab) write(name, text string) {
	b.t.Helper()
	b.typeOver("#editor [name="+name+"]", text)
}

// writeCourse makes three lessons in the editor, and leaves the homework last.
func (b tab) writeCourse() {
	b.click("[data-opens=lessons]", "#write-course")
	b.typeOver("#course-name", "Спуск, week 1")
	b.click("#editor-add")
	b.write("title", "Your own rule")
	b.write("text", "A step is $$x_{k+1} = x_k - \\alpha \\nabla f(x_k).$$"+kb.Enter+kb.Enter+
		"It shrinks by $\\frac{\\kappa-1}{\\kappa+1}$, costs $5, and is <b>slow</b>.")
	b.write("try", "Write a rule with momentum.")
	b.click("#editor-controls [value=rule]")
	b.write("goal", "f <")
	b.await(`seen("#editor-mistake")`)
	b.write("goal", "f < 1e-6 and steps <= 60")
	b.await(`!seen("#editor-mistake") && $("#editor-verdict").textContent.startsWith("Not met: f = ")`)
	b.click("#editor summary")
	b.write("question", "Will it reach $10^{-6}$?")
	b.write("choices", "Yes"+kb.Enter+"No")
	b.do(chromedp.KeyEvent(kb.Tab + "N"))
	b.expect(`mlsgd.state.course.fields.answer === "2"`)
	for _, preset := range []string{"stuck", "needle"} {
		b.eval("mlsgd.set({preset: %q})", preset)
		b.click("#editor-add")
		b.write("text", "Градиентный спуск идёт только вниз.")
	}
	b.write("chapter", "Local minima")
	b.click("#editor-list [value='0']", "#editor-down", "#editor-down")
	b.expect(`mlsgd.state.lessons.length === 3 && mlsgd.state.lessons[2] === "Your own rule"`)
}

func TestACourseIsWrittenSolvedOnAPhoneAndMarked(t *testing.T) {
	lecturer := sharedTab(t, homeworkScene)
	lecturer.writeCourse()
	lecturer.click("#editor-preview")
	lecturer.await(`seen("#predict") && !seen("#editor") && document.querySelectorAll("math").length === 3`)
	lecturer.expect(`$("#lesson-text").textContent.includes("costs $5, and is <b>slow</b>.")`)
	lecturer.click("#lesson-edit", "#editor-share")
	link := value[string](lecturer, `$("#share-link").value`)
	path, _ := lecturer.download(".json", "#share-save")
	if filepath.Base(path) != "спуск-week-1.json" || !strings.Contains(link, "lessons.z=") {
		t.Errorf("the course is shared as %s and %s", path, link)
	}

	student := newTab(t, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)
	student.open(link)
	student.expect(`mlsgd.state.lesson.index === 0 && !seen("#editor")`)
	student.touch("#lesson-next")
	student.await("mlsgd.state.lesson.index === 1")
	student.touch("#lesson-next")
	student.await(`seen("#predict") && !seen("#goal") && !mlsgd.state.playing && mlsgd.state.moment === 0`)
	student.touch("#predict-choices button")
	student.await(`mlsgd.state.moment > 0 && $("#verdict").textContent.startsWith("Not met: f = ")`)
	student.eval("mlsgd.seek(60)")
	student.await(`$("#predict-outcome").textContent === "Not this time."`)
	student.enter("#lesson-controls [data-name=rule] textarea", heavyBall)
	student.await(`$("#verdict").textContent.startsWith("✓ Met") && !mlsgd.state.verdict.pending`)
	student.touch("#goal-copy")
	student.await(`$("#goal-link").value !== ""`)
	answer := value[string](student, `$("#goal-link").value`)

	rows := strings.Split(string(native(t, "mark", path, answer, answer+"&start=0,0")), "\n")
	reason := value[string](student, "mlsgd.state.verdict.reason")
	if !strings.Contains(rows[1], `,3,true,"`+reason+`"`) || !strings.Contains(rows[2], `,3,false,"it changes start`) {
		t.Errorf("the page says %s, and mark says %q", reason, rows)
	}
}

func TestALinkNamesAHostedCourse(t *testing.T) {
	file := func(w http.ResponseWriter, _ *http.Request) { text(t, w, smallCourse) }
	origin := serve(t, map[string]http.HandlerFunc{"/week1.json": file})
	other := serve(t, map[string]http.HandlerFunc{"/week1.json": func(http.ResponseWriter, *http.Request) {
		t.Error("another site was asked")
	}})
	b := newTab(t, wide, high)
	b.open(origin + browser.SubPath + "?course=/week1.json&rate=0.5")
	b.await(`mlsgd.state.verdict?.met && mlsgd.state.courseName === "Week 1"`)
	b.expect(`mlsgd.state.query.includes("course=/week1.json") && !mlsgd.state.query.includes("lessons")`)
	b.open(origin + browser.SubPath + "?course=" + other + "/week1.json")
	b.expect(`mlsgd.state.problem.message.includes("own site")`)
}

func TestAnEmbedReportsTheVerdict(t *testing.T) {
	host := serve(t, map[string]http.HandlerFunc{
		"/": hostPage(t, newPlainSite(t).URL, `<mlsgd-figure id=f src=week1.json></mlsgd-figure>
			<script>f.addEventListener("verdict", ({detail}) => { window.last = detail; })</script>`),
		"/week1.json": func(w http.ResponseWriter, _ *http.Request) { text(t, w, smallCourse) },
	})
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(host))
	b.await("window.last?.met === false && last.steps === 10 && last.lesson === 1")
	b.eval("f.set({rate: 0.5})")
	b.await(`last.met && last.f === 0 && last.link.includes("rate=0.5")`)
}

func TestAnOfflineCourseTypesetsOnALearningPlatform(t *testing.T) {
	site(t)
	path := filepath.Join(t.TempDir(), "course.html")
	native(t, "render", tempFile(t, "course.json", smallCourse), "-o", path)
	b := uploaded(t, path, "script-src 'self' 'unsafe-inline' 'unsafe-eval'; connect-src 'self'")
	b.eval("mlsgd.ready")
	b.await(`seen("#lesson-text math msup") && $("#verdict").textContent.startsWith("Not met: f = ")`)
}
