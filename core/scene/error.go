package scene

import (
	"fmt"
	"strconv"
	"strings"
)

// Error is a fault in what the user gave. Its message is complete by itself
// and names the key.
type Error struct {
	// Key is the setting at fault, as the scene spells it: "rate" or
	// "run2.rate". It is empty when a whole link or file is unreadable.
	Key     string `json:"key"`
	Message string `json:"message"`
	// Position is the index of the rune at fault in a formula, or -1.
	Position int `json:"position"`
}

func (e *Error) Error() string { return e.Message }

func refuse(key, format string, args ...any) *Error {
	return &Error{Key: key, Message: fmt.Sprintf(format, args...), Position: -1}
}

// quote shows the user's text in a message, cut short if it is long.
func quote(text string) string {
	const longest = 40
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}

// didYouMean offers the name that word most likely misspells, as the end of a
// message, or returns "".
func didYouMean(word string, names []string) string {
	const longest = 40
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	best, least := "", 2+len(word)/6
	for _, name := range names {
		d := editDistance(word, strings.ToLower(name))
		if len(word) >= 4 && strings.HasPrefix(name, word) {
			d = min(d, 1)
		}
		if d < least {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], d[i-2][j-2]+1)
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
