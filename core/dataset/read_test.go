package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
)

func utf16Text(text string) string {
	var bytes []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		bytes = append(bytes, byte(unit), byte(unit>>8))
	}
	return string(bytes)
}

// Each of these is the same table. A note must hold the given words.
var sameTable = []struct{ kind, text, note string }{
	{"plain", "x,y\n1.5,1200\n-2,4.25\n3,6\n", ""},
	{"byte-order mark and CRLF", "\ufeffx,y\r\n1.5,1200\r\n-2,4.25\r\n3,6", ""},
	{"CR", "x,y\r1.5,1200\r-2,4.25\r3,6\r", ""},
	{"UTF-16 with tabs", utf16Text("x\ty\r\n1.5\t1200\r\n-2\t4.25\r\n3\t6\r\n"), ""},
	{"decimal commas", "x;y\n1,5;1200\n-2;4,25\n3;6\n", ""},
	{"German thousands", "x;y\n1,5;1.200\n-2;4,25\n3;6\n", ""},
	{"French thousands", "x;y\n1,5;1\u202f200,00 €\n−2;4,25 €\n3;6 €\n", ""},
	{"accounting", "x,y\n1.5,\"$1,200.00\"\n(2),$4.25\n+3,$6.00\n", ""},
	{"quoted decimal commas", "\"x\",\"y\"\n\"1,5\",\"1200\"\n\"-2\",\"4,25\"\n\"3\",\"6\"\n", ""},
	{"padding", " x , y \n 1.5 , 1.2E+03\n-2,\t4.25\n3 , 6.\n", ""},
	{"aligned with spaces", "# x   y\n 1.5  1200\n-2    4.25\n 3    6 \n", ""},
	{"spaces and decimal commas", "x y\n1,5 1200,0\n-2,0 4,25\n3,0 6,0\n", ""},
	{"Markdown", "| x | y |\n|---|---|\n| 1.5 | 1200 |\n| -2 | 4.25 |\n| 3 | 6 |\n", "line 2"},
	{"empty rows and columns", ",,,\n,x,y,\n\n,1.5,1200,\n,,,\n,-2,4.25,\n,3,6,\n\n", ""},
	{"title", "Results, spring term\nExported,2024\n\nx,y\n1.5,1200\n-2,4.25\n3,6\n", "2 lines above the header"},
	{"Excel's hint", "sep=;\nx;y\n1.5;1200\n-2;4.25\n3;6\n", "above the header"},
	{"no header", "1.5,1200\n-2,4.25\n3,6\n", ""},
	{"title and no header", "Results\n1.5,1200\n-2,4.25\n3,6\n", `"Results"`},
	{"units", "x,y\n(m),(kg)\n1.5,1200\n-2,4.25\n3,6\n", `"(m) (kg)"`},
	{"bare units", "x,y\nm,kg\n1.5,1200\n-2,4.25\n3,6\n", `"m kg"`},
	{"facts above the header", "Operator,Lee\nx,y\n1.5,1200\n-2,4.25\n3,6\n", `"Operator Lee"`},
	{"comments", "# by Lee, in May\nx,y\n# dry, warm\n1.5,1200\n#7,8\n-2,4.25\n3,6\n", "line 5 is a comment"},
	{"full-width digits", "x,y\n１．５,1200\n－２,4.25\n3,6\n", ""},
	{"results at the side", "x,y,fit\n1.5,1200,0.93\n-2,4.25,\n3,6,\n", `The target is "y"`},
	{"a long preamble", strings.Repeat("# a remark on 2 or 3 things\n", 150) + "x y\n1.5 1200\n-2 4.25\n3 6\n",
		"150 lines"},
	{"an inch in a comment", "x,y\n\n# the 5\" disk\n1.5,1200\n-2,4.25\n3,6\n", "line 3 is a comment"},
	{"addresses", "x,y,at\n1.5,1200,5 High St\n-2,4.25,6 Low Rd\n3,6,7 Elm Ave\n", `The target is "y"`},
	{"days", "x,y,on\n1.5,1200,5 Jan\n-2,4.25,6 Jan\n3,6,7 Jan\n", `The target is "y"`},
	{"ranks", "rank,x,y\n#1,1.5,1200\n#2,-2,4.25\n#3,3,6\n", `"rank"`},
	{"row numbers", "#,x,y\n1,1.5,1200\n2,-2,4.25\n3,3,6\n", "numbers the rows"},
	{"shuffled ids", "x,y,CustomerID\n1.5,1200,71\n-2,4.25,13\n3,6,40\n", `The target is "y"`},
	{"a sentence above spaces", "Results of the run\n1.5 1200\n-2 4.25\n3 6\n", `"Results of the run"`},
	{"closing mean", "who,x,y\na,1.5,1200\nb,-2,4.25\nc,3,6\nAverage,0.8,403\n", "line 5 is a summary"},
	{"labels", "who,x,y\n\"Lee, A\",1.5,1200\n7,-2,4.25\n\"two\nlines\",3,6\n", `"who"`},
	{"labels and decimal commas", "x;a;b;c;y\n1,5;p;q;r;1200,0\n-2,0;p;q;r;4,25\n3,0;p;q;r;6,0\n", `"b"`},
	{"dates", "day,x,y\n01.02.2024,1.5,1200\n02.02.2024,-2,4.25\n2024-02-03,3,6\n", `"day"`},
	{"pandas index", ",x,y\n0,1.5,1200\n1,-2,4.25\n2,3,6\n", "numbers the rows"},
	{"R row names", "\"x\" \"y\"\n\"1\" 1.5 1200\n\"2\" -2 4.25\n\"3\" 3 6\n", "numbers the rows"},
	{"gaps", "x,y\n9,\n1.5,1200\nNA,1\n-2,4.25\n3,6\n4,1O\n",
		`3 rows: line 2 has nothing in the column "y"; line 4 has "NA"`},
	{"totals", "who,x,y\na,1.5,1200\nb,-2,4.25\nc,3,6\nTotal,2.5,1210.25\n", "line 5 is a summary"},
	{"repeated header", "x,y\n1.5,1200\nx,y\n-2,4.25\n3,6\nSource: a survey\n", "2 rows"},
}

func TestSpreadsheetFormsGiveOneTable(t *testing.T) {
	for _, c := range sameTable {
		got, err := Read(c.text)
		if err != nil {
			t.Errorf("%s: %v", c.kind, err)
			continue
		}
		want := [][]float64{{1.5, -2, 3}, {1200, 4.25, 6}}
		if !slices.Equal(got.Names, []string{"x", "y"}) || !reflect.DeepEqual(got.Columns, want) {
			t.Errorf("%s: got %+v", c.kind, got)
		}
		if notes := strings.Join(got.Notes, " "); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: notes are %q, want %q", c.kind, notes, c.note)
		}
	}
}

func TestDoubtfulNumbersFollowTheRestOfTheFile(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1,1.234\n2,5.678\n":                    1.234,
		"x;y\n0,5;1,234\n2;5,678\n":                  1.234,
		"x;y\n0,5;1.234\n2;5.678\n":                  1234,
		"x,y\n0.5,\"1,234\"\n2,\"5,678\"\n":          1234,
		"x,y\n1,\"1,234\"\n2,\"1,00,000\"\n":         1234,
		"x\ty\n1\t1,234\n2\t0,678\n":                 1.234,
		"x,y\n1,12.5%\n2,50%\n":                      0.125,
		"x;y\n1;1'234.5\n2;7\n":                      1234.5,
		"name,x,y\nthe mean one,1,2\nb,2,3\nc,3,5\n": 2,
	} {
		if got, err := Read(text); err != nil || got.Columns[1][0] != want {
			t.Errorf("%q: got %+v, %v; want %v", text, got, err, want)
		}
	}
}

var refused = map[string]string{
	"":                                 "empty",
	"x,z,y\n1,2,#REF!\n4,5,#REF!\n":    `"y" would be the target`,
	"x,y\n":                            "no rows of numbers",
	"PK\x03\x04\x00\x00":               "save the sheet as CSV",
	"x,y\n1,\"1,234\"\n2,\"5,678\"\n":  `line 2: "1,234" in the column "y" could hold`,
	"x;y\n1;1.234\n2;5.678\n":          `line 2: "1.234"`,
	"x;y\n1;1,5\n2;2.5\n":              "one decimal mark",
	"x,y\n1,5,2,5\n3,5,4,5\n":          "line 2 has 4 cells where the table has 2",
	"x,y\n1,900\n2,1,100\n3,950\n":     "line 3 has 3 cells",
	"x,y,who\n1,2,\"a\n3,4,b\n5,6,c\n": "line 2: a \" is out of place",
	"x,y\n1,2\n3,4\n5,6\n\na,b\n7,8\n": "line 6 starts a second table",
	"x,y\n1,2\n3,4 \x80\n":             "line 3 is not UTF-8",
	"x,z,y\n1,2,3 kg\n4,5,6.5 kg\n":    `"y" would be the target, but "3 kg"`,
	"x,z,y\n1,2,USD 3\n4,5,USD 6\n":    `"y" would be the target`,
	"x,y\n1,1e999\n":                   "larger than",
	strings.Repeat("1,", 300) + "1\n":  "more than 200 columns",
}

func TestUnclearFilesAreRefusedWithTheReason(t *testing.T) {
	for text, want := range refused {
		if got, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %+v, %v; want %q", text, got, err, want)
		}
	}
	if _, err := Parse(strings.Repeat(" ", MaxBytes+1)); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("an oversized file gave %v", err)
	}
}

func TestNumberedHeaders(t *testing.T) {
	for text, want := range map[string]string{
		",0,1\n0,5,6\n1,7,8\n":           "0 1",
		"0,1,2\n0.5,6,7\n":               "0 1 2",
		"land,2019,2020\na,5,9\nb,7,8\n": "2019 2020",
		"0,1\n0.5,1.6\n":                 "x y",
		"0,1,2\n1,5,7\n":                 "x1 x2 y",
	} {
		if got, err := Read(text); err != nil || strings.Join(got.Names, " ") != want {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestNamesStayTextAndDistinct(t *testing.T) {
	got, err := Read("<script>,=1+1,a,a,,Größe\n1,2,3,4,5,6\n")
	want := []string{"<script>", "=1+1", "a", "a (2)", "column 5", "Größe"}
	if err != nil || !slices.Equal(got.Names, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func randomFile(random *rand.Rand, rows, width int, separator, decimal string) (string, [][]float64) {
	var text strings.Builder
	columns := make([][]float64, width)
	for range rows {
		cells := make([]string, width)
		for j := range cells {
			v := random.NormFloat64() * math.Pow(10, float64(random.IntN(24)-12))
			columns[j] = append(columns[j], v)
			cells[j] = strings.Replace(strconv.FormatFloat(v, "gfE"[random.IntN(3)], -1, 64), ".", decimal, 1)
		}
		fmt.Fprintln(&text, strings.Join(cells, separator))
	}
	return text.String(), columns
}

func TestWrittenNumbersComeBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	styles := [][2]string{{",", "."}, {", ", "."}, {";", ","}, {";", "."}, {"\t", ","}, {"\t", "."}, {" ", "."}}
	for range 50 {
		for _, style := range styles {
			text, want := randomFile(random, 1+random.IntN(20), 2+random.IntN(5), style[0], style[1])
			if got, err := Read(text); err != nil || !reflect.DeepEqual(got.Columns, want) || got.Notes != nil {
				t.Fatalf("%q: got %+v, %v", text, got, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range sameTable {
		f.Add(c.text)
	}
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Read(text)
		if err != nil {
			return
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(got.Names)))
		if len(got.Columns) == 0 || got.Len() == 0 || len(distinct) != len(got.Columns) {
			t.Fatalf("malformed table %+v", got)
		}
		for _, column := range got.Columns {
			tooLarge := func(v float64) bool { return !(math.Abs(v) <= maxMagnitude) }
			if len(column) != got.Len() || slices.ContainsFunc(column, tooLarge) {
				t.Fatalf("malformed column %v", column)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text, _ := randomFile(rand.New(rand.NewPCG(1, 1)), 100_000, 6, ",", ".")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Read(text); err != nil {
			b.Fatal(err)
		}
	}
}

func TestOneRowTooMany(t *testing.T) {
	if _, err := Read(strings.Repeat("1,2\n", MaxRows+1)); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("got %v", err)
	}
}
