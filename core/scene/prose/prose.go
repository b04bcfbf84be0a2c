// Package prose reads the text of a lesson: paragraphs between blank lines, with TeX between dollars.
package prose

import (
	"regexp"
	"strings"
)

// Text is a list of paragraphs.
type Text [][]Span

// Span is a stretch of a paragraph: plain text, or mathematics.
type Span struct {
	Text    string `json:"text"`          // for mathematics, its nearest in Unicode
	TeX     string `json:"tex,omitempty"` // empty for plain text
	Display bool   `json:"display,omitempty"`
}

// maxTeX bounds the bytes of one formula. A longer one stays text.
const maxTeX = 2000

// maxTypeset bounds the formulas of a text that keep their TeX, since laying out thousands would stall a page.
const maxTypeset = 200

// maxParsed bounds, for the same reason, the bytes that are split into paragraphs. The rest is one plain paragraph.
const maxParsed = 20_000

var blankLine = regexp.MustCompile(`\n\s*\n`)

// Parse splits a text. It follows Pandoc, so that "costs $5, or $6" stays as it is: mathematics has no space just
// within its dollars, and no digit just after them. \$ is always a dollar.
func Parse(text string) Text {
	paragraphs, rest := Text{}, ""
	if len(text) > maxParsed {
		cut := max(strings.LastIndex(text[:maxParsed], "\n\n"), 0)
		text, rest = text[:cut], strings.TrimSpace(text[cut:])
	}
	for _, paragraph := range blankLine.Split(text, -1) {
		if trimmed := strings.TrimSpace(paragraph); trimmed != "" {
			paragraphs = append(paragraphs, spansOf(trimmed))
		}
	}
	paragraphs.limitTeX()
	if rest != "" {
		paragraphs = append(paragraphs, []Span{{Text: rest}})
	}
	return paragraphs
}

func (t Text) limitTeX() {
	formulas := 0
	for _, paragraph := range t {
		for i, span := range paragraph {
			if span.TeX != "" {
				formulas++
			}
			if formulas > maxTypeset {
				paragraph[i].TeX = ""
			}
		}
	}
}

func spansOf(rest string) (spans []Span) {
	var plain strings.Builder
	flush := func() {
		if plain.Len() > 0 {
			spans = append(spans, Span{Text: plain.String()})
			plain.Reset()
		}
	}
	for rest != "" {
		if strings.HasPrefix(rest, `\$`) {
			rest = rest[1:]
		} else if math, after, found := cutMath(rest); found {
			flush()
			spans, rest = append(spans, math), after
			continue
		}
		plain.WriteByte(rest[0])
		rest = rest[1:]
	}
	flush()
	return spans
}

// cutMath takes the mathematics that a text begins with, if it does.
func cutMath(text string) (math Span, after string, found bool) {
	fence := "$"
	if strings.HasPrefix(text, "$$") {
		fence = "$$"
	}
	body, opens := strings.CutPrefix(text, fence)
	if !opens {
		return Span{}, "", false
	}
	end := 0
	for end < min(len(body), maxTeX) && body[end] != '$' {
		if body[end] == '\\' {
			end++
		}
		end++
	}
	after, closes := strings.CutPrefix(body[min(end, len(body)):], fence)
	tex := strings.TrimSpace(body[:min(end, len(body))])
	isPrice := len(tex) != end || after != "" && after[0] >= '0' && after[0] <= '9'
	if !closes || tex == "" || fence == "$" && isPrice {
		return Span{}, "", false
	}
	return Span{Text: unicodeOf(tex), TeX: tex, Display: fence == "$$"}, after, true
}

// Lines returns the text for a reader that cannot typeset: a line for each paragraph and each displayed formula.
func (t Text) Lines() (lines []string) {
	for _, paragraph := range t {
		var text strings.Builder
		for _, span := range paragraph {
			if span.Display {
				text.WriteString("\n" + span.Text + "\n")
			} else {
				text.WriteString(strings.ReplaceAll(span.Text, "\n", " "))
			}
		}
		for line := range strings.Lines(text.String()) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
	}
	return lines
}

// String returns the text on one line.
func (t Text) String() string { return strings.Join(t.Lines(), " ") }
