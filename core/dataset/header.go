package dataset

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/numeric"
)

// findHeader takes the header, and any title above it, off the top of the rows.
func (g *grid) findHeader() error {
	first := slices.IndexFunc(g.rows, func(r row) bool { return !r.comment && g.numbersIn(r) == len(g.numeric) })
	if first < 0 {
		return errors.New("no row has a number in every column")
	}
	// A line such as "2023,2024" above the header is a title, not the first row.
	next := slices.IndexFunc(g.rows, g.looksLikeHeader)
	if next > first && next <= first+2 && 4*next < len(g.rows) && !g.rows[next].comment {
		first = next + 1
	}
	header, lines := -1, strings.SplitN(g.text, "\n", g.rows[first].line+1)
	for i, r := range g.rows[:first] {
		r = g.aligned(r, lines[r.line-1])
		if r.width >= min(2, g.width) && g.namesIn(r) > 0 && (header < 0 || g.replacesHeader(r)) {
			header, g.header = i, r
		}
	}
	if header < 0 && g.startsWithNumberedHeader() {
		header, g.header = 0, g.aligned(g.rows[0], lines[g.rows[0].line-1])
	}
	if header < 0 {
		return nil
	}
	if g.numbersIn(g.header) > 0 {
		g.note("Took line %d as the header, though it holds numbers.", g.header.line)
	}
	if header > 0 {
		g.note("Skipped %s above the header, from %s.", numeric.Plural(header, "line"), quote(g.join(g.rows[0])))
	}
	g.rows = g.rows[header+1:]
	return nil
}

// namesIn counts the row's different words in the numeric columns.
func (g *grid) namesIn(r row) int {
	var names []string
	for _, j := range g.numeric {
		if !g.isNumber(r, j) && !isMissing(g.cell(r, j)) {
			names = append(names, g.cell(r, j))
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names))
}

func (g *grid) looksLikeHeader(r row) bool { return g.namesIn(r) == len(g.numeric) }

// unit matches what stands under a header: a unit of measure, or a rule.
var unit = regexp.MustCompile(`^([-(\[=:°%\p{Sc}].*|[nµμumckMG]?(m|g|s|l|L|V|A|W|N|J|K|Pa|Hz|mol)([/²³^].*)?|` +
	`h|min|sec|days?|years?|in|ft|lbs?|deg|rad|EUR|USD|GBP)$`)

// replacesHeader reports whether a later row is a better header than the one found so far.
func (g *grid) replacesHeader(later row) bool {
	earlier := g.header
	isUnit := func(j int) bool { return unit.MatchString(g.cell(later, j)) }
	switch {
	case later.comment != earlier.comment:
		return earlier.comment || g.namesIn(later) > g.namesIn(earlier)
	case g.namesIn(later) != g.namesIn(earlier):
		return g.namesIn(later) > g.namesIn(earlier)
	case countFunc(g.numeric, isUnit) == len(g.numeric):
		return false
	}
	// Of two full rows that touch, the first is the header. But "Operator,Lee" fills a narrow table too.
	return later.comment || later.line > earlier.line+1 || earlier.width < max(3, later.width)
}

var wideGap = regexp.MustCompile(`\s{2,}|\t`)

// aligned undoes the ways in which NumPy, R and people set a header off from its columns.
func (g *grid) aligned(header row, text string) row {
	cells := g.cells(header)
	if cells[0] == "#" && len(cells) > g.width {
		cells = cells[1:]
	}
	if header.comment && cells[0] != "#" {
		cells[0] = strings.TrimLeft(cells[0], "# ")
	}
	if g.separator == ' ' && len(cells) > g.widest {
		cells = wideGap.Split(strings.Trim(text, "# \t"), -1)
		if len(cells) != g.width {
			return row{} // a sentence
		}
	}
	if len(cells) == g.width-1 && g.separator != ',' {
		cells = slices.Insert(cells, 0, "")
	}
	aligned := g.newRow(header.line, cells)
	aligned.comment = header.comment
	return aligned
}

// startsWithNumberedHeader knows columns named 0, 1, 2, as pandas names them, or by consecutive years.
func (g *grid) startsWithNumberedHeader() bool {
	start, counts := g.countsUp(g.rows[0])
	if !counts || len(g.rows) < 2 {
		return false
	}
	if _, nextCounts := g.countsUp(g.rows[1]); nextCounts {
		return false
	}
	isIndexed := g.cell(g.rows[0], 0) == "" && g.cell(g.rows[1], 0) != ""
	isWide := g.numbersIn(g.rows[0]) >= 3 && strings.Contains(g.join(g.rows[1]), ".")
	return start == 0 && (isIndexed || isWide) || start >= 1900 && start <= 2100
}

func (g *grid) countsUp(r row) (start int, counts bool) {
	names := slices.DeleteFunc(g.cells(r), func(cell string) bool { return !isNumber(cell) })
	for i, name := range names {
		n, err := strconv.Atoi(name)
		if i == 0 {
			start = n
		}
		if err != nil || n != start+i {
			return 0, false
		}
	}
	return start, len(names) >= 2 && r.width >= 3
}
