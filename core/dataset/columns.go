package dataset

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mlsgd/core/cooperate"
)

// A column is one of a Sheet's: of numbers, of labels, or of other text, which has no values.
type column struct {
	name      string
	described string    // its name in a message
	values    []float64 // NaN in a gap; for labels, indices
	labels    []string
	gaps      map[int]string // what the first few gaps hold, by row
	leftOut   string         // why it is no feature unless the user asks
	// unread is a cell of a column that seems to hold numbers in a form that is not known, such as "22 kg".
	unread  string
	isIndex bool
	isAside bool // it holds too few numbers to fit, as when a result is worked out beside the table
	percent bool
}

func (c *column) isNumbers() bool { return c.values != nil && c.labels == nil }

// setGap marks a row as having no value.
func (c *column) setGap(i int, cell string) {
	c.values[i] = math.NaN()
	if len(c.gaps) < listedSkips {
		c.gaps[i] = strings.Clone(cell)
	}
}

// sheet converts the cells.
func (g *grid) sheet() (*Sheet, error) {
	width := min(max(g.width, g.header.width), MaxColumns)
	var numeric []int
	for j := range width {
		if g.holdsNumbers(j) {
			numeric = append(numeric, j)
		}
	}
	marks, err := g.decimalMarks(numeric)
	if err != nil {
		return nil, err
	}
	columns, values := make([]column, width), make([][]float64, len(numeric))
	for k, j := range numeric {
		columns[j], err = g.numberColumn(j, marks[k])
		if err != nil {
			return nil, err
		}
		values[k] = columns[j].values
	}
	if last := len(g.rows) - 1; endsWithSums(values) {
		g.skip(g.rows[last], "holds the sums of the rows above it")
		g.rows = g.rows[:last]
	}
	s := &Sheet{notes: g.notes, skipped: g.skipped, lines: make([]int, len(g.rows))}
	for i, r := range g.rows {
		s.lines[i] = r.line
	}
	for j, c := range columns {
		if err := g.ctx.Err(); err != nil {
			return nil, err
		}
		if c.values == nil {
			c = g.textColumn(j)
		} else {
			c.values = c.values[:len(g.rows)]
			c.isIndex = len(numeric) > 2 && g.isIndex(j, c.values)
		}
		if c.isIndex {
			c.leftOut = "it only numbers the rows"
		}
		if c.leftOut == empty && g.cell(g.header, j) == "" {
			continue
		}
		cooperate.Yield()
		c.name = strings.Clone(strings.Join(strings.Fields(g.cell(g.header, j)), " "))
		c.described = g.describe(j)
		if c.name == "" && (g.header.width > 0 || c.leftOut != "") {
			c.name = fmt.Sprintf("column %d", j+1)
		}
		s.columns = append(s.columns, c)
	}
	s.nameColumns()
	return s, nil
}

// holdsNumbers reports whether most of what a column holds is numbers.
func (g *grid) holdsNumbers(j int) bool {
	if slices.Contains(g.numeric, j) {
		return true
	}
	numbers := countFunc(g.rows, func(r row) bool { return g.isNumber(r, j) })
	return numbers > 0 && 2*numbers >= countFunc(g.rows, func(r row) bool { return !isMissing(g.cell(r, j)) })
}

func (g *grid) numberColumn(j int, mark marks) (column, error) {
	c := column{values: make([]float64, len(g.rows)), gaps: map[int]string{}}
	for i, r := range g.rows {
		if !g.isNumber(r, j) {
			c.setGap(i, g.cell(r, j))
			continue
		}
		n := undress(g.cell(r, j))
		v, err := n.value(mark)
		if err != nil || math.Abs(v) > maxMagnitude {
			return c, fmt.Errorf("line %d: %s in %s is larger than %g", r.line, quote(g.cell(r, j)), g.describe(j),
				maxMagnitude)
		}
		c.values[i], c.percent = v, c.percent || n.percent
	}
	if !slices.Contains(g.numeric, j) {
		c.leftOut = "most rows have no number in it"
		c.isAside = countFunc(g.rows, func(r row) bool { return g.isNumber(r, j) }) <= len(g.numeric)+1
	}
	return c, g.ctx.Err()
}

const empty = "it is empty"

// quantity matches one number with a unit or a sign about it: "22 kg", "<5", "USD 22".
var quantity = regexp.MustCompile(`^([^\pL\d#]*|[A-Z]{3} |\pL{1,2}\p{Sc} ?)-?\d[\d ,']*(\.\d+)?\D*$`)

var month = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)

// areQuantities tells numbers with units, which repeat, from addresses and dates.
func areQuantities(cells []string) bool {
	count, units := 0, map[string]bool{}
	for _, cell := range cells {
		if quantity.MatchString(cell) && !month.MatchString(cell) {
			count++
			units[strings.TrimFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })] = true
		}
	}
	return 2*count > len(cells) && 2*len(units) <= count+1
}

func (g *grid) textColumn(j int) column {
	const sampled = 200
	// Among labels, "none" and "-" are values like any other.
	isGap := func(cell string) bool { return isMissing(cell) && !isOneOf(cell, []string{"none", "-"}) }
	var sample []string
	distinct, filled := map[string]bool{}, 0
	for _, r := range g.rows {
		cell := g.cell(r, j)
		if isGap(cell) {
			continue
		}
		filled++
		if len(distinct) <= MaxLabels {
			distinct[cell] = true
		}
		if len(sample) < sampled && !isMissing(cell) {
			sample = append(sample, strings.Clone(cell))
		}
	}
	if sample == nil {
		return g.emptyColumn(j)
	}
	c := column{leftOut: "it holds text, such as " + quote(sample[0]), gaps: map[int]string{}}
	if areQuantities(sample) {
		c.unread = sample[max(0, slices.IndexFunc(sample, func(cell string) bool { return !isNumber(cell) }))]
	}
	// Labels repeat, and a few remarks in the margin are not labels.
	if len(distinct) < 2 || len(distinct) > MaxLabels || len(distinct) == filled || 2*filled < len(g.rows) {
		return c
	}
	for _, label := range slices.Sorted(maps.Keys(distinct)) {
		c.labels = append(c.labels, strings.Clone(label))
	}
	c.values = make([]float64, len(g.rows))
	for i, r := range g.rows {
		cooperate.YieldAfter(1)
		index, found := slices.BinarySearch(c.labels, g.cell(r, j))
		c.values[i] = float64(index)
		if !found {
			c.setGap(i, g.cell(r, j))
		}
	}
	return c
}

// emptyColumn is one with no value in it. If a spreadsheet failed to compute the values, it is unread.
func (g *grid) emptyColumn(j int) column {
	i := slices.IndexFunc(g.rows, func(r row) bool { return strings.HasPrefix(g.cell(r, j), "#") })
	if i < 0 {
		return column{leftOut: empty}
	}
	return column{leftOut: "it holds only errors", unread: strings.Clone(g.cell(g.rows[i], j))}
}

var (
	idName      = regexp.MustCompile(`^(?i:id)$|[ _.](?i:id)$|\p{Ll}I[dD]$`)
	counterName = regexp.MustCompile(`^(?i:index|row|rownames|no\.?|nr\.?|obs|#|unnamed: 0)$`)
)

// isIndex knows a column of identifiers by its name and its whole numbers, which never repeat.
func (g *grid) isIndex(j int, values []float64) bool {
	name := g.cell(g.header, j)
	counts := counterName.MatchString(name) || name == "" && j == 0 && g.header.width > 0
	identifies := idName.MatchString(name) || counts && slices.IsSorted(values)
	if !identifies {
		return false
	}
	isWhole := func(v float64) bool { return v == math.Trunc(v) }
	return countFunc(slices.Compact(slices.Sorted(slices.Values(values))), isWhole) == len(values)
}

// nameColumns makes the names distinct. With no header, the columns of numbers are x1, x2, ... and y.
func (s *Sheet) nameColumns() {
	unnamed := countFunc(s.columns, func(c column) bool { return c.name == "" })
	taken, k := map[string]bool{}, 0
	for j := range s.columns {
		name := s.columns[j].name
		if name == "" {
			k++
			name = fmt.Sprintf("x%d", k)
			if k == unnamed {
				name = "y"
			} else if unnamed == 2 {
				name = "x"
			}
		}
		unique := name
		for copies := 2; taken[unique]; copies++ {
			unique = fmt.Sprintf("%s (%d)", name, copies)
		}
		s.columns[j].name, taken[unique] = unique, true
	}
}
