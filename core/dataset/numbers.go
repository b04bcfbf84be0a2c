package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mlsgd/core/cooperate"
)

// maxMagnitude keeps sums of squares finite.
const maxMagnitude = 1e100

// marks is a set of the decimal marks under which a cell is a number.
type marks uint8

const (
	point marks = 1 << iota
	comma
)

var missingWords = []string{"", "-", "–", "—", "?", ".", "na", "n/a", "nan", "null", "none",
	"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}

func isMissing(cell string) bool { return isOneOf(cell, missingWords) }

func isOneOf(cell string, words []string) bool {
	cooperate.YieldAfter(1)
	return slices.ContainsFunc(words, func(word string) bool {
		return len(cell) == len(word) && strings.EqualFold(cell, word)
	})
}

func isNumber(cell string) bool { return undress(cell).marks() != 0 }

// A numeral is a cell without its sign, currency and per cent sign.
type numeral struct {
	digits            string
	negative, percent bool
	english           bool // it starts with the currency of a country that writes a decimal point
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// narrow turns the full-width digits and signs of East Asian keyboards into ASCII.
func narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

func undress(cell string) (n numeral) {
	cooperate.YieldAfter(1)
	bare, negative := strings.CutPrefix(cell, "-")
	if bare != "" && isDigit(bare[0]) && isDigit(bare[len(bare)-1]) {
		return numeral{digits: bare, negative: negative}
	}
	cell = strings.Map(narrow, cell)
	n.english = strings.IndexAny(strings.TrimLeft(cell, "-−( "), "$£¥₹") == 0
	isDress := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) }
	cell = strings.TrimFunc(cell, isDress)
	for _, sign := range [...][2]string{{"-", ""}, {"−", ""}, {"–", ""}, {"(", ")"}, {"", "-"}, {"+", ""}} {
		if rest, found := strings.CutPrefix(cell, sign[0]); found && strings.HasSuffix(rest, sign[1]) {
			cell, n.negative = strings.TrimSuffix(rest, sign[1]), sign[0] != "+"
			break
		}
	}
	cell, n.percent = strings.CutSuffix(cell, "%")
	n.digits = strings.TrimFunc(cell, isDress)
	return n
}

func (n numeral) marks() (possible marks) {
	if n.fits('.', ',') {
		possible |= point
	}
	if n.fits(',', '.') {
		possible |= comma
	}
	if n.english && possible == point|comma && strings.Contains(n.digits, ",") {
		return point
	}
	return possible
}

// neutralGroupers separate thousands whatever the decimal mark.
const neutralGroupers = " '’\u00a0\u202f\u2009"

func cutDigits(text string) (count int, rest string) {
	for count < len(text) && isDigit(text[count]) {
		count++
	}
	return count, text[count:]
}

// fits reports whether the numeral is well formed with this decimal mark and thousands separator.
func (n numeral) fits(decimal, grouper byte) bool {
	digits, rest := cutDigits(n.digits)
	if rest != "" && rest[0] != decimal && digits >= 1 && digits <= 3 && n.digits[0] != '0' {
		for after := cutGrouper(rest, grouper); after != rest; after = cutGrouper(rest, grouper) {
			var group int
			// India groups by twos, but for the last three.
			group, rest = cutDigits(after)
			if group != 3 && (group != 2 || grouper != ',' || !strings.HasPrefix(rest, ",")) {
				return false
			}
		}
	}
	if rest != "" && rest[0] == decimal {
		var decimals int
		decimals, rest = cutDigits(rest[1:])
		if decimals == 0 && decimal == ',' {
			return false
		}
		digits += decimals
	}
	if len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		rest = rest[1:]
		if len(rest) > 1 && (rest[0] == '+' || rest[0] == '-') {
			rest = rest[1:]
		}
		_, rest = cutDigits(rest)
	}
	return digits > 0 && rest == ""
}

func cutGrouper(text string, grouper byte) string {
	if r, size := utf8.DecodeRuneInString(text); r == rune(grouper) || strings.ContainsRune(neutralGroupers, r) {
		return text[size:]
	}
	return text
}

// bare returns the digits with no thousands separators, and a point as the decimal mark.
func (n numeral) bare(mark marks) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ',' && mark == comma, r == '.' && mark == point:
			return '.'
		case r == ',', r == '.', r > '9' && r != 'e' && r != 'E', r == ' ', r == '\'':
			return -1
		}
		return r
	}, n.digits)
}

func (n numeral) value(mark marks) (float64, error) {
	v, err := strconv.ParseFloat(n.digits, 64)
	if err != nil || mark == comma {
		v, err = strconv.ParseFloat(n.bare(mark), 64)
	}
	if n.negative {
		v = -v
	}
	if n.percent {
		v /= 100
	}
	return v, err
}

// decimalMarks settles each column's decimal mark: by its own cells if they can, or else by the other columns.
func (g *grid) decimalMarks(columns []int) ([]marks, error) {
	settled, doubtful := make([]marks, len(columns)), make([]row, len(columns))
	witness := make([]row, len(columns))
	var inFile marks
	for _, r := range g.rows {
		cooperate.YieldAfter(len(columns))
		for k, j := range columns {
			switch {
			case !g.isNumber(r, j), g.marksOf(r)[j] == settled[k]:
			case g.marksOf(r)[j] == point|comma:
				if doubtful[k].width == 0 && strings.ContainsAny(g.cell(r, j), ".,") {
					doubtful[k] = r
				}
			case settled[k] == 0:
				settled[k], witness[k] = g.marksOf(r)[j], r
				inFile |= g.marksOf(r)[j]
			default:
				return nil, fmt.Errorf("%s has %s on line %d but %s on line %d; use one decimal mark throughout",
					g.describe(j), quote(g.cell(witness[k], j)), witness[k].line, quote(g.cell(r, j)), r.line)
			}
		}
	}
	for k, j := range columns {
		cell := g.cell(doubtful[k], j)
		switch {
		case settled[k] != 0:
		case cell == "", strings.Contains(cell, ".") && g.separator != ';' && inFile&comma == 0:
			settled[k] = point
		case inFile == point, inFile == comma:
			settled[k] = inFile
			if strings.Contains(cell, ".") != (inFile == point) {
				g.note("Read %s in %s as thousands, as the other columns have a different decimal mark.",
					quote(cell), g.describe(j))
			}
		default:
			return nil, fmt.Errorf("line %d: %s in %s could hold a decimal mark or a thousands separator; "+
				"remove the separators, or add a 0 to one decimal", doubtful[k].line, quote(cell), g.describe(j))
		}
	}
	return settled, nil
}
