package landscape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/dataset"
)

// mostClasses is how many different numbers a column may hold and still be taken for classes.
const mostClasses = 20

// classesOf lists the values of a column in sort order, with the number that stands for each in the column.
// A column of many different numbers has none.
func classesOf(t *dataset.Table, column int) (names []string, codes []float64) {
	if labels := labelsOf(t, column); labels != nil {
		for i := range labels {
			codes = append(codes, float64(i))
		}
		return labels, codes
	}
	for _, v := range t.Columns[column] {
		at, found := slices.BinarySearch(codes, v)
		if !found {
			codes = slices.Insert(codes, at, v)
		}
		if len(codes) > mostClasses {
			return nil, nil
		}
	}
	for _, code := range codes {
		names = append(names, strconv.FormatFloat(code, 'g', -1, 64))
	}
	return names, codes
}

func labelsOf(t *dataset.Table, column int) []string {
	if column != len(t.Columns)-1 {
		return nil
	}
	return t.Labels
}

// chooseLoss settles the loss function and, for a classifier, turns the target into 0 and 1.
func (l *Landscape) chooseLoss(o DataOptions) error {
	d := l.Data
	target, labelled := d.Table.Names[d.Target], labelsOf(d.Table, d.Target) != nil
	switch {
	case o.Loss != "":
		d.LossFunction = LossNamed(o.Loss)
	case labelled || o.Positive != "":
		d.LossFunction = Logistic
	default:
		d.LossFunction = Squares
	}
	classes, codes := classesOf(d.Table, d.Target)
	switch {
	case d.LossFunction == nil:
		return refuse("loss", "takes squares, absolute, huber or logistic")
	case d.LossFunction.Classifies && classes == nil:
		return refuse("loss", "logistic needs a target of a few classes, and %q holds many different numbers", target)
	case d.LossFunction.Classifies:
		return l.classify(classes, codes, o.Positive)
	case labelled:
		return refuse("loss", "%s needs a target of numbers, and %q holds labels", o.Loss, target)
	case o.Positive != "":
		return refuse("positive", "needs loss=logistic")
	case o.Loss == "" && slices.Equal(codes, []float64{0, 1}):
		l.Notes = append(l.Notes, fmt.Sprintf("%q holds only 0 and 1: loss=logistic fits it as two classes.", target))
	}
	return nil
}

// classify replaces the target by 1 where it is the positive class, and 0 elsewhere.
func (l *Landscape) classify(classes []string, codes []float64, positive string) error {
	d := l.Data
	target, chosen := d.Table.Names[d.Target], len(classes)-1
	if positive != "" {
		chosen = indexOfName(classes, positive)
	}
	switch {
	case len(classes) < 2:
		return refuse("target", "%q holds only one class, so there is nothing to tell apart", target)
	case chosen < 0:
		return refuse("positive", "takes one of the classes in %q: %s", target, abridged(classes))
	case len(classes) == 2:
		d.Classes = [2]string{classes[1-chosen], classes[chosen]}
	default:
		d.Classes = [2]string{"not " + classes[chosen], classes[chosen]}
		if positive == "" {
			l.Notes = append(l.Notes, fmt.Sprintf("%q has %d classes (%s). This tells %q from the rest; "+
				"positive picks another.", target, len(classes), abridged(classes), classes[chosen]))
		}
	}
	indicator := make([]float64, d.Table.Len())
	for i, v := range d.Table.Columns[d.Target] {
		if v == codes[chosen] {
			indicator[i] = 1
		}
	}
	table := *d.Table
	table.Columns = slices.Clone(table.Columns)
	table.Columns[d.Target] = indicator
	d.Table, d.AllClasses = &table, classes
	return nil
}

func abridged(names []string) string {
	const most = 6
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
