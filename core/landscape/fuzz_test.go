package landscape_test

import (
	"math"
	"testing"

	"mlsgd/core/dataset"
	"mlsgd/core/landscape"
	"mlsgd/core/tune"
)

func FuzzFromData(f *testing.F) {
	f.Add("x,y\n1,2\n2,3\n4,4.5\n5,1\n", "", false)
	f.Add("a,b,y\n1e90,2,1e-90\n2,3,0\n4,4.5,0\n", "", true)
	for _, m := range models {
		f.Add("x,y\n1,2\n2,3\n4,4.5\n5,1\n", m.text, false)
	}
	f.Fuzz(func(t *testing.T, text, model string, raw bool) {
		table, err := dataset.Read(text)
		if err != nil {
			return
		}
		l, err := landscape.FromData(table, landscape.DataOptions{Model: model, Raw: raw})
		if err != nil {
			return
		}
		tune.Default(tune.Problem{Landscape: l})
		for _, r := range l.Box {
			if !(r.Lo < r.Hi) || math.IsInf(r.Hi-r.Lo, 0) || len(l.Box) != l.Dim {
				t.Fatalf("the box is %v", l.Box)
			}
		}
	})
}
