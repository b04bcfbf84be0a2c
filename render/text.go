package render

import "strings"

// TextWidth is the length of a line of text, the same on every canvas.
func TextWidth(s string, t TextStyle) float64 {
	width := 0.0
	for g := range Glyphs(s, t) {
		width = g.X + g.Advance
	}
	return width
}

// HaloWidth is how far the halo reaches beyond the letters.
func (t TextStyle) HaloWidth() float64 { return 0.16 * t.Size }

// Wrap breaks a text into lines no longer than width: at line ends and spaces,
// and inside a word that is too long by itself.
func Wrap(s string, t TextStyle, width float64) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		for {
			end := fitting(paragraph, t, width)
			if end == len(paragraph) {
				break
			}
			if space := strings.LastIndexByte(paragraph[:end+1], ' '); space > 0 {
				end = space
			}
			lines = append(lines, strings.TrimRight(paragraph[:end], " "))
			paragraph = strings.TrimLeft(paragraph[end:], " ")
		}
		lines = append(lines, paragraph)
	}
	return lines
}

// Shorten ends a text with an ellipsis if it is longer than width.
func Shorten(s string, t TextStyle, width float64) string {
	if fitting(s, t, width) == len(s) {
		return s
	}
	return strings.TrimRight(s[:fitting(s, t, width-TextWidth("…", t))], " ") + "…"
}

// fitting is the number of bytes of s that fit in width: one letter at least.
func fitting(s string, t TextStyle, width float64) int {
	const rounding = 1e-6
	for g := range Glyphs(s, t) {
		if g.Offset > 0 && g.X+g.Advance > width+rounding {
			return g.Offset
		}
	}
	return len(s)
}
