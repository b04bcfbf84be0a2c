package export

import (
	"slices"
	"strconv"
	"testing"
)

func TestTheHistogramsTableCountsEveryNetwork(t *testing.T) {
	count := 0
	for _, row := range rows(t, "preset=xor&particles=25&steps=40&chart=losses", "chart")[1:] {
		n, _ := strconv.Atoi(row[len(row)-1])
		count += n
	}
	if count != 2*25 {
		t.Errorf("%d are counted", count)
	}
}

func TestTheCurvesTableHasTrainAndTestByEpoch(t *testing.T) {
	table := rows(t, "landscape=moons&holdout=0.5&batch=25&particles=4&steps=40", "chart")
	last := table[len(table)-1]
	cell := func(name string) string { return last[slices.Index(table[0], name)] }
	if cell("epoch") != "10" || cell("train_loss_mean") == cell("test_loss_mean") || cell("test_accuracy") == "0" {
		t.Errorf("%v ends with %v", table[0], last)
	}
}
