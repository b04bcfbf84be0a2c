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
// doubt: whether its corners have different colours. Where noise has left specks all over, every square is.
func borders(colours []Outcome, side int) []bool {
	const mostSpecks = 0.005 // of the cells
	doubtful, specks := make([]bool, len(colours)), 0
	for j := range side {
		row, above := colours[j*side:][:side], colours[min(j+1, side-1)*side:][:side]
		for i, here := range row {
			right := min(i+1, side-1)
			if row[right] == here && above[i] == here && above[right] == here {
				continue
			}
			doubtful[j*side+i] = true
			if i > 0 && j > 0 && i < side-1 && j < side-1 && isSpeck(colours, side, j*side+i) {
				specks++
			}
		}
	}
	if float64(specks) > mostSpecks*float64(len(colours)) {
		return slices.Repeat([]bool{true}, len(colours))
	}
	return doubtful
}

// isSpeck reports whether a cell's eight neighbours all have one other colour.
func isSpeck(colours []Outcome, side, cell int) bool {
	around := colours[cell+1]
	for _, step := range neighbours {
		if colours[cell+step[0]+step[1]*side] != around {
			return false
		}
	}
	return colours[cell] != around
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
