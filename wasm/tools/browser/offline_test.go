package browser_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// markup would set `hit` if it were ever taken for HTML.
const markup = `</script><script>hit=1</script><img src=x onerror=hit=1>`

func markupScene(t *testing.T) string {
	text, err := json.Marshal(map[string]any{
		"title": markup, "label": "=1+1", "data": table("=1+1,<script>hit=1</script>", 8), "dataname": markup, "particles": 20, "steps": 10,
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
var slotContent = regexp.MustCompile(`id="packed-scene">[^<]*`)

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
}
