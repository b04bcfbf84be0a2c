package browser_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// markup would set `hit` if it were ever taken for HTML.
const markup = `</script><script>hit=1</script><img src=x onerror=hit=1>`

func markupScene(t *testing.T) string {
	text, err := json.Marshal(map[string]any{
		"title": markup, "label": "=1+1", "data": table("=1+1,<script>hit=1</script>", 8), "dataname": markup,
		"particles": 20, "steps": 10,
	})
	check(t, err)
	return string(text)
}

func (b tab) expectMarkupIsText() {
	b.t.Helper()
	b.click("#settings-toggle", "[data-opens=share]", "#share [data-closes]")
	b.expect(`!("hit" in window) && !$("img[src=x]") && document.title.startsWith(%q)`, markup)
	b.expect(`$(%q).textContent.includes("<script>")`, field("target", "select"))
}

func TestUsersTextStaysText(t *testing.T) {
	b := sharedTab(t, markupScene(t))
	b.expectMarkupIsText()

	svg, found := xml.NewDecoder(bytes.NewReader(b.export("svg", ".svg"))), false
	for token, err := svg.Token(); !errors.Is(err, io.EOF); token, err = svg.Token() {
		check(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "script" || token.Name.Local == "img" {
				t.Errorf("the SVG has an element %s", token.Name.Local)
			}
		case xml.CharData:
			found = found || bytes.Contains(token, []byte("<script>"))
		}
	}
	if !found {
		t.Error("the SVG lacks the title")
	}

	rows, err := csv.NewReader(bytes.NewReader(b.export("csv", ".csv"))).ReadAll()
	check(t, err)
	for _, row := range rows {
		for _, cell := range row {
			if strings.HasPrefix(cell, "=") {
				t.Fatalf("a spreadsheet would compute the cell %q", cell)
			}
		}
	}
}

// Two PNG encoders need not agree to the byte, and Go and JavaScript escape JSON differently.
var slotContent = regexp.MustCompile(`id="packed-scene">[^<]*|<img id="poster" src="[^"]*"`)

func TestOneFileRunsWithNoNetwork(t *testing.T) {
	online := sharedTab(t, markupScene(t))
	fromMenu, menuContent := online.download(".html", "[data-opens=menu]", "#menu [data-saves=page]")
	rendered := filepath.Join(t.TempDir(), "lecture.html")
	native(t, "render", tempFile(t, "scene.json", markupScene(t)), "-o", rendered)
	renderedContent, err := os.ReadFile(rendered)
	check(t, err)
	if !bytes.Equal(slotContent.ReplaceAll(menuContent, nil), slotContent.ReplaceAll(renderedContent, nil)) {
		t.Error("the menu's file and the command line's differ outside the scene")
	}

	b := newTab(t, wide, high)
	open := func(path string) {
		b.open("file://" + filepath.ToSlash(path) + "?autoplay=0")
		b.expect(`$("#poster").naturalWidth > 0`)
		b.expectMarkupIsText()
	}
	open(fromMenu)
	open(rendered)
	b.expectPicture("#stage")
	b.expectNativeResult(paperKeys, 2)
	b.await("mlsgd.stats().workers > 0")
	b.expect(`performance.getEntriesByType("resource").every(({name}) => /^(data|blob):/.test(name))`)
	b.eval("(await mlsgd.set({seed: 9}), mlsgd.pause())")
	b.expectReloadLosesNothing()

	copied, _ := b.download(".html", "[data-opens=menu]", "#menu [data-saves=page]")
	open(copied)
	b.expect("mlsgd.scene().seed === 9")
	expectPictureWithoutScripts(t, copied)
}

// uploaded opens a tab on a file that a host serves under a content security policy.
// The browser logs what it refuses, so its console is no fault here.
func uploaded(t *testing.T, path, policy string) tab {
	origin := serve(t, map[string]http.HandlerFunc{"/": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		http.ServeFile(w, r, path)
	}})
	p := newPage(t, wide, high)
	t.Cleanup(p.Close)
	b := tab{p, t}
	b.do(chromedp.Navigate(origin))
	return b
}

func expectPictureWithoutScripts(t *testing.T, path string) {
	t.Helper()
	b := uploaded(t, path, "script-src 'none'")
	b.expect(posterShows + ` && seen("#no-script") && !seen("#loading") && !window.mlsgd`)
	b.expectPicture("#stage")
}

func TestOneFileRunsOnALearningPlatform(t *testing.T) {
	site(t)
	path := filepath.Join(t.TempDir(), "lecture.html")
	native(t, "render", "--particles", "30", "--steps", "20", "--speed", "50", "-o", path)
	expectPictureWithoutScripts(t, path)

	// Canvas sends this, which refuses workers too.
	b := uploaded(t, path, "script-src 'self' 'unsafe-inline' 'unsafe-eval'; connect-src 'self'")
	b.eval("mlsgd.ready")
	b.await("mlsgd.state.finished")
	b.expect(`!seen("#no-script") && !seen("#problem")`)
	b.expectPicture("#stage")
	b.expectNativeResult(paperKeys, 2)
	b.expect("mlsgd.stats().workers === 0")
	b.click("[data-opens=menu]", "#menu [data-saves=page]")
	b.await(`seen("#problem") && $("#problem").textContent.includes("forbid")`)
}
