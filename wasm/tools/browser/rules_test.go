package browser_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestARuleIsEditedAsItIsTyped(t *testing.T) {
	b := sharedTab(t, "landscape=himmelblau&method=adam&schedule=cosine&particles=50")
	b.click("#settings-toggle")
	rule := field("rule", "textarea")
	b.expect(`$(%q).value.includes("mhat") && seen(%q)`, rule, field("constants.b1", "[type=range]"))
	b.expect(`$(%q).parentElement.label === "Adaptive rates" && seen("#rates svg")`, field("method", "[value=adam]"))

	b.typeOver(rule, "v = a*v + g"+kb.Enter+"x = x - rate*v")
	b.await(`mlsgd.scene().rule === "v = a*v + g\nx = x - rate*v" && !mlsgd.scene().method`)
	b.do(chromedp.KeyEvent(")"))
	b.await(`$(%q)?.textContent === "x = x - rate*v)"`, field("rule", "code"))
	b.expect(`$(%q).textContent === ")"`, field("rule", "mark"))
	b.do(chromedp.KeyEvent(kb.Backspace))
	b.enter(field("constants.a", "[type=text]"), "0.5")
	b.await(`mlsgd.scene().constants === "a=0.5" && mlsgd.state.problem === null`)
}

func TestAnEmbedTakesARule(t *testing.T) {
	host := serve(t, map[string]http.HandlerFunc{
		"/": hostPage(t, newPlainSite(t).URL, `<mlsgd-figure id=f landscape=beale particles=40 steps=60 autoplay=0
			rule="x = x - rate*g/max(c, norm(g))" constants="c=2" schedule=sqrt></mlsgd-figure>`),
	})
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(host))
	b.expectRun("f.run()",
		"landscape=beale&particles=40&steps=60&rule=x=x-rate*g/max(c,norm(g))&constants=c=2&schedule=sqrt")
}
