package study

import "slices"

// colours is Grid with each node replaced by a number for its basin. watershed is nil beyond two dimensions.
func (m BasinMap) colours(stop int, watershed *Watershed) []Outcome {
	colours := m.Grid(stop)
	for cell, outcome := range colours {
		if outcome < Arrived {
			colours[cell] = Outcome(m.First.Basin(watershed, outcome) + 1)
		}
	}
	return colours
}

// borders reports, for each cell of a square grid, whether the square of which it is the lower left corner is in
// doubt: whether its corners have different colours. Where noise has left specks all over, or has mixed the colours,
// every square is: to fill in between would thin the rarer colour out.
func borders(colours []Outcome, side int) []bool {
	const mostSpecks, mostMixed = 0.002, 0.4 // of the cells
	doubtful, specks, mixed := make([]bool, len(colours)), 0.0, 0.0
	for j := range side {
		row, above := colours[j*side:][:side], colours[min(j+1, side-1)*side:][:side]
		for i, here := range row {
			right := min(i+1, side-1)
			if row[right] == here && above[i] == here && above[right] == here {
				continue
			}
			doubtful[j*side+i] = true
			mixed++
			if isSpeck(colours, side, i, j) {
				specks++
			}
		}
	}
	if cells := float64(len(colours)); specks > mostSpecks*cells || mixed > mostMixed*cells {
		return slices.Repeat([]bool{true}, len(colours))
	}
	return doubtful
}

// isSpeck reports whether a cell is alone amid another colour, and so no part of a border's fringe.
func isSpeck(colours []Outcome, side, i, j int) bool {
	const reach = 2
	if min(i, j) < reach || max(i, j) >= side-reach {
		return false
	}
	around := colours[j*side+i+1]
	for y := j - reach; y <= j+reach; y++ {
		for x := i - reach; x <= i+reach; x++ {
			if (colours[y*side+x] == around) == (x == i && y == j) {
				return false
			}
		}
	}
	return true
}

// widened adds to some cells of a square grid all their neighbours.
func widened(cells []bool, side int) []bool {
	wider := slices.Clone(cells)
	for cell, chosen := range cells {
		for k := 0; chosen && k < len(neighbours); k++ {
			i, j := cell%side+neighbours[k][0], cell/side+neighbours[k][1]
			if i >= 0 && i < side && j >= 0 && j < side {
				wider[j*side+i] = true
			}
		}
	}
	return wider
}
