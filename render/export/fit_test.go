package export

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"testing"
)

func TestAFitsRowsEndWithItsCoefficientsInTheDatasUnits(t *testing.T) {
	const data = "f,=year,y\n1,2001,3\n0,2002,2\n5,2003,13\n2,2004,8\n" // y = 2f + year − 2000
	table := rows(t, "particles=1&data="+url.QueryEscape(data), "csv")
	header, last := table[0], table[len(table)-1]
	if names := header[len(header)-3:]; !slices.Equal(names, []string{"intercept", "f (fit)", "'=year"}) {
		t.Fatalf("the header is %q", header)
	}
	for i, want := range []float64{-2000, 2, 1} {
		if got, _ := strconv.ParseFloat(last[len(last)-3+i], 64); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("%s is %v, want %v", header[len(header)-3+i], got, want)
		}
	}
}
