package landscape

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"mlsgd/core/dataset"
)

// holdOut takes a share of the rows out of Table, to test on. They are a random choice, but always the same one,
// and each class gives its share.
func (d *Data) holdOut(share float64) error {
	total := d.Table.Len()
	d.Count = total - int(math.Round(share*float64(total)))
	switch {
	case share == 0:
		return nil
	case d.Count >= total:
		return refuse("holdout", "%v of %d rows leaves none to test on", share, total)
	case d.Count < 2:
		return refuse("holdout", "%v of %d rows leaves too few to train on", share, total)
	}
	order := rand.New(rand.NewPCG(5, 1)).Perm(total)
	if d.LossFunction.Classifies {
		class := d.Table.Columns[d.Target]
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(class[i], class[j]) })
	}
	tests := total - d.Count
	isHeld := make([]bool, total)
	for k := range tests {
		isHeld[order[(2*k+1)*total/(2*tests)]] = true
	}
	d.Table, d.held = rowsWhere(d.Table, isHeld, false), rowsWhere(d.Table, isHeld, true)
	return nil
}

func rowsWhere(t *dataset.Table, marks []bool, mark bool) *dataset.Table {
	part := *t
	part.Columns = make([][]float64, len(t.Columns))
	for j, column := range t.Columns {
		for i, v := range column {
			if marks[i] == mark {
				part.Columns[j] = append(part.Columns[j], v)
			}
		}
	}
	return &part
}
