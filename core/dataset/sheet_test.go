package dataset

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/gonum/mat"
)

// leastSquares fits the table by QR, and names the coefficients.
func leastSquares(t *testing.T, table *Table) map[string]float64 {
	t.Helper()
	last := len(table.Columns) - 1
	design := mat.NewDense(table.Len(), last+1, slices.Repeat([]float64{1}, table.Len()*(last+1)))
	for j, column := range table.Columns[:last] {
		design.SetCol(j, column)
	}
	var solution mat.VecDense
	if err := solution.SolveVec(design, mat.NewVecDense(table.Len(), table.Columns[last])); err != nil {
		t.Fatal(err)
	}
	fit := map[string]float64{"intercept": solution.AtVec(last)}
	for j, name := range table.Names[:last] {
		fit[name] = solution.AtVec(j)
	}
	return fit
}

func TestUntidyFilesGiveTheReferenceFit(t *testing.T) {
	var reference struct {
		Cases []struct {
			About, CSV, Encoding string
			Fit                  map[string]float64
			OrRefused            string `json:"or_refused"`
		}
	}
	text, err := os.ReadFile("testdata/files.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &reference); err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Cases {
		if c.Fit == nil {
			continue // about solving, not reading
		}
		if c.Encoding == "cp1252" {
			c.CSV, _ = charmap.Windows1252.NewEncoder().String(c.CSV)
		}
		table, err := Read(c.CSV)
		if err != nil {
			if c.OrRefused == "" || !regexp.MustCompile(c.OrRefused).MatchString(err.Error()) {
				t.Errorf("%s: %v", c.About, err)
			}
			continue
		}
		got := leastSquares(t, table)
		for name, want := range c.Fit {
			if len(got) != len(c.Fit) || math.Abs(got[name]/want-1) > 1e-9 {
				t.Errorf("%s: got %v, want %v", c.About, got, c.Fit)
				break
			}
		}
	}
}

func TestTargetAndFeaturesPickColumnsAndRows(t *testing.T) {
	sheet, err := Parse("id,kind,a,b,y,sick\n1,p,1,,5,yes\n2,r,2,7,6,no\n3,q,3,8,4,\n4,p,4,9,2,no\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		target, features, names, labels string
		columns                         [][]float64
	}{
		{"", "", "a b y sick", "no yes", [][]float64{{2, 4}, {7, 9}, {6, 2}, {0, 0}}},
		{"", "a", "a sick", "no yes", [][]float64{{1, 2, 4}, {1, 0, 0}}},
		{"Y", "y a id", "id a y", "", [][]float64{{1, 2, 3, 4}, {1, 2, 3, 4}, {5, 6, 4, 2}}},
		{"kind", "y", "y kind", "p q r", [][]float64{{5, 6, 4, 2}, {0, 2, 1, 0}}},
	} {
		got, err := sheet.Table(c.target, slices.Collect(strings.FieldsSeq(c.features)))
		if err != nil || strings.Join(got.Names, " ") != c.names || strings.Join(got.Labels, " ") != c.labels ||
			!reflect.DeepEqual(got.Columns, c.columns) {
			t.Errorf("target %q, features %q: got %+v, %v", c.target, c.features, got, err)
		}
	}
	for feature, want := range map[string]string{"kind": "(id, a, b, y)", "c": `not "c"`, "y": "other than the target"} {
		if _, err := sheet.Table("y", []string{feature}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("features=%s gave %v, want %q", feature, err, want)
		}
	}
}

func TestGapsDoNotMoveTheTarget(t *testing.T) {
	got, err := Read("a,b,y\n1,2,\n2,3,7\n3,5,#DIV/0!\n4,4,\n5,1,9\n6,2,\n7,7,\n8,3,1\n9,9,4\n")
	if err != nil || !reflect.DeepEqual(got.Columns, [][]float64{{2, 5, 8, 9}, {3, 1, 3, 9}, {7, 9, 1, 4}}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheGarbledDataOfASavedSceneStillOpens(t *testing.T) {
	sheet, err := Parse("Temp\ufffdrature,y\n1,2\n3,5\n")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := sheet.Table("", nil); err != nil || got.Len() != 2 || !strings.Contains(got.Notes[0], "UTF-8") {
		t.Errorf("got %+v, %v", got, err)
	}
}
