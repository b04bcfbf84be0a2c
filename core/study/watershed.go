package study

import (
	"cmp"
	"math"
	"slices"

	"mlsgd/core/goal"
	"mlsgd/core/smoothing"
)

// Watershed is a field's local minima and which of them each node drains into.
type Watershed struct {
	Lattice
	Minima  []Spot  // lowest first
	Globals int     // how many of the first are the lowest points of the window
	Drains  []int16 // for each node an index into Minima, or −1: it drains out of the window or onto flat ground
}

// Basin is the minimum that x drains into, or −1.
func (w *Watershed) Basin(x []float64) int {
	if node := w.Node(x...); node >= 0 {
		return int(w.Drains[node])
	}
	return -1
}

// heightGrid is a field on a lattice.
type heightGrid struct {
	Lattice
	*smoothing.Grid
}

// heightGridOf computes a field with about side nodes along each axis: fewer if f is costly.
func heightGridOf(spec smoothing.FieldSpec, side int) (heightGrid, error) {
	spec.Size = [2]int{side, side}
	grid, err := smoothing.Field(spec)
	if err != nil {
		return heightGrid{}, err
	}
	return heightGrid{Lattice{spec.Window, grid.W}, grid}, nil
}

// mostMinima bounds the minima that are told apart. Any higher ones count as none.
const mostMinima = 600

func (r heightGrid) watershed() *Watershed {
	flow := r.downhill()
	var pits []int
	lowest, highest := math.Inf(1), math.Inf(-1)
	for node, v := range r.Values {
		if v < lowest {
			lowest = v
		}
		if v > highest {
			highest = v
		}
		if int(flow[node]) == node && !math.IsNaN(v) && r.isPit(node) {
			pits = append(pits, node)
		}
	}
	slices.SortStableFunc(pits, func(a, b int) int { return cmp.Compare(r.Values[a], r.Values[b]) })
	pits = pits[:min(len(pits), mostMinima)]

	// A valley narrower than a cell leaves a row of false pits, which all settle at one minimum.
	settled := make([]Spot, len(pits))
	for i, pit := range pits {
		settled[i] = r.settle(pit)
	}
	w, names := &Watershed{Lattice: r.Lattice}, make([]int16, len(flow))
	var places [][]float64
	for _, i := range Ascending(len(settled), func(i int) float64 { return settled[i].Value }) {
		if settled[i].X == nil {
			continue
		}
		same, distance := goal.Nearest(places, settled[i].X)
		if distance > 1.5 {
			same, places = len(places), append(places, settled[i].X)
			w.Minima = append(w.Minima, Spot{r.position(settled[i].X), settled[i].Value})
		}
		names[pits[i]] = int16(same + 1)
	}
	if len(w.Minima) > 0 {
		tie := min(lowest, w.Minima[0].Value) + 1e-7*min(highest-lowest,
			1e3*math.Abs(w.Minima[0].Value)+1e3*r.rise(w.Minima[0].X))
		for w.Globals < len(w.Minima) && w.Minima[w.Globals].Value <= tie {
			w.Globals++
		}
	}

	w.Drains = make([]int16, len(flow))
	for node := range flow {
		end := flow[node]
		for flow[end] != end {
			flow[end], end = flow[flow[end]], flow[end]
		}
		w.Drains[node] = names[end] - 1
	}
	return w
}

// rise is how much the field climbs within a few nodes of x: a scale for ties that far walls do not inflate.
func (r heightGrid) rise(x []float64) float64 {
	node := r.Node(x...)
	rise := 0.0
	for _, near := range []int{node - 8, node + 8} {
		if near >= 0 && near < len(r.Values) && r.Values[near] > r.Values[node] {
			rise = max(rise, r.Values[near]-r.Values[node])
		}
	}
	return rise
}

// at is the value at column i of row j, or NaN outside.
func (r heightGrid) at(i, j int) float64 {
	if i < 0 || i >= r.W || j < 0 || j >= r.H {
		return math.NaN()
	}
	return r.Values[j*r.W+i]
}

var neighbours = [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}

// around are the directions of a node's neighbours.
func (r heightGrid) around() [][2]int { return neighbours[:2+6*(len(r.Window)-1)] }

// downhill gives for each node the neighbour that lies most steeply below it, or else the node.
func (r heightGrid) downhill() []int32 {
	flow, steepest := make([]int32, len(r.Values)), make([]float64, len(r.Values))
	for node := range flow {
		flow[node] = int32(node)
	}
	for _, step := range r.around() {
		offset, perLength := step[0]+step[1]*r.W, 1/math.Hypot(float64(step[0]), float64(step[1]))
		for j := max(-step[1], 0); j < min(r.H-step[1], r.H); j++ {
			first, end := j*r.W+max(-step[0], 0), j*r.W+min(r.W-step[0], r.W)
			beside, most := r.Values[first+offset:end+offset], steepest[first:end]
			for i, v := range r.Values[first:end] {
				if fall := (v - beside[i]) * perLength; fall > most[i] {
					flow[first+i], most[i] = int32(first+i+offset), fall
				}
			}
		}
	}
	return flow
}

// isPit reports whether a node with no lower neighbour is enclosed: not on an edge of the window
// or of f's domain, nor on ground that is flat to within rounding.
func (r heightGrid) isPit(node int) bool {
	i, j, v := node%r.W, node/r.W, r.Values[node]
	for _, step := range r.around() {
		next, after := r.at(i+step[0], j+step[1]), r.at(i+2*step[0], j+2*step[1])
		if rounding := 1e-13 * math.Abs(v); math.IsNaN(next) || (next-v <= rounding && math.Abs(after-v) <= rounding) {
			return false
		}
	}
	return true
}
