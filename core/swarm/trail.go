package swarm

// Trail remembers where a block's first Count particles were at the last Length multiples of
// Stride steps, in two coordinates. It depends only on the step, not on how that was reached.
type Trail struct {
	Count, Stride, Length int
	Axes                  [2]int
	Taken                 int    // positions recorded so far
	Points                Floats // a ring of Length records, each Count points of two numbers
}

// Record makes the block keep a trail from now on. In one dimension both axes are 0.
func (b *Block) Record(count, stride, length int, axes [2]int) {
	count = min(count, b.N)
	b.Trail = &Trail{
		Count: count, Stride: max(stride, 1), Length: max(length, 1),
		Axes: [2]int{min(axes[0], b.Dim-1), min(axes[1], b.Dim-1)},
	}
	b.Trail.add(b)
}

func (t *Trail) add(b *Block) {
	if t.Taken < t.Length {
		t.Points = append(t.Points, make([]float64, 2*t.Count)...)
	}
	record := t.Points[t.Taken%t.Length*2*t.Count:]
	for i := range t.Count {
		record[2*i], record[2*i+1] = b.X[t.Axes[0]*b.N+i], b.X[t.Axes[1]*b.N+i]
	}
	t.Taken++
}

// Len is how many positions of each particle the trail holds.
func (t *Trail) Len() int { return min(t.Taken, t.Length) }

// At is particle i's j-th position, oldest first.
func (t *Trail) At(i, j int) (x, y float64) {
	at := 2 * ((t.Taken-t.Len()+j)%t.Length*t.Count + i)
	return t.Points[at], t.Points[at+1]
}

// Path is all of particle i's positions, oldest first.
func (t *Trail) Path(i int) [][2]float32 {
	const far = 1e30 // beyond any picture, and finite as a float32
	path := make([][2]float32, t.Len())
	for j := range path {
		x, y := t.At(i, j)
		path[j] = [2]float32{float32(max(-far, min(x, far))), float32(max(-far, min(y, far)))}
	}
	return path
}
