//go:build !js

package cli

import (
	"image/png"
	"strings"
	"testing"
)

func TestASweepWritesItsTableAndItsChart(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "sweep --landscape rastrigin --particles 8 --steps 5 " +
		"--over samples=1,10,100 --over method=sgd,adam --over dim=2,3"
	table := succeed(t, line+" -o chart.svg").stdout
	if rows := rowsOf(t, table); len(rows) != 1+3*2*2 {
		t.Errorf("the table is %s", table)
	}
	for _, text := range []string{"samples", "method = adam", "dim = 3", "100%"} {
		if !strings.Contains(readFile(t, "chart.svg"), ">"+text+"<") {
			t.Errorf("the chart does not say %q", text)
		}
	}
	succeed(t, line+" --csv table.csv -o chart.png")
	if _, err := png.Decode(strings.NewReader(readFile(t, "chart.png"))); err != nil || readFile(t, "table.csv") != table {
		t.Errorf("the files differ from what was asked for: %v", err)
	}
	if o := mlsgd(strings.Fields(line + " -o chart.gif")...); o.status != badInput || o.stdout != "" {
		t.Errorf("a GIF: %+v", o)
	}
}
