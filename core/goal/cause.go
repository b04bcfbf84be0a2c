package goal

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
)

// Cause is why a particle has not arrived.
type Cause string

// The causes.
const (
	NoCause      Cause = ""
	NoMinimum    Cause = "no-minimum"    // there is nothing to arrive at
	BlowUp       Cause = "blow-up"       // f grew out of bounds
	Undefined    Cause = "undefined"     // it came to where f or its gradient is not defined
	LeftBox      Cause = "left-box"      // it followed f out of the box, in which the minimum is sought
	TooFewSteps  Cause = "too-few-steps" // it was still going down
	LocalMinimum Cause = "local-minimum" // it rests behind a ridge, or on level ground
	NoiseFloor   Cause = "noise-floor"   // it is in the right basin, where the gradient's noise keeps it moving
	Oscillation  Cause = "oscillation"   // it is in the right basin, and its steps overshoot with no noise
	Underfit     Cause = "underfit"      // the fit has stopped improving, short of the accuracy or value asked for
	Smoothed     Cause = "smoothed"      // it rests at the minimum of the smoothed landscape, which lies elsewhere
)

// Ending is how a particle's last layer went.
type Ending struct {
	X        []float64  // where it ended
	F        [3]float64 // at about a half, three quarters and the end of the layer
	Start    float64    // f where the run began
	Moving   bool       // its last step had a length
	Diverged bool
	Brief    bool // the layer has too few steps to show a trend

	Noisy, Smoothed bool // the layer's gradient
}

// Explain gives the cause of an ending, or NoCause if the particle has arrived.
func (g *Goal) Explain(l *landscape.Landscape, box landscape.Box, e Ending) (Cause, error) {
	if e.Diverged {
		return g.explainDivergence(l, box, e)
	}
	arrived, err := g.Arrivals(l, e.X, e.F[2:])
	if err != nil {
		return NoCause, err
	}
	earlier, later := e.F[0]-e.F[1], e.F[1]-e.F[2]
	// Noise or a cycle can lower f twice in a row too, but not in most particles of a swarm.
	falling := earlier > rounding(e.F[1]) && later > rounding(e.F[2]) &&
		(later > earlier/2 || later > (e.F[2]-g.Value)/20)
	switch {
	case arrived[0]:
		return NoCause, nil
	case !g.Reachable():
		return NoMinimum, nil
	case e.F[2] > e.F[1] && e.F[1] > e.F[0] && e.F[0] > e.Start:
		return BlowUp, nil
	case !g.Within.Contains(e.X):
		return LeftBox, nil
	case falling || e.Brief && e.F[2] < e.Start:
		return TooFewSteps, nil
	case l.Data != nil && l.Data.Network != nil:
		return Underfit, nil
	}
	ridge, err := g.behindRidge(l, e.X)
	switch {
	case ridge:
		return LocalMinimum, err
	case e.Noisy:
		return NoiseFloor, err
	case e.Moving:
		return Oscillation, err
	case e.Smoothed:
		return Smoothed, err
	}
	return LocalMinimum, err
}

// IsBeside reports whether a cloud of points is centred away from every minimiser: by more than the
// radius of arrival, and by more than its own spread.
func (g *Goal) IsBeside(cloud [][]float64) bool {
	mean := make([]float64, len(cloud[0]))
	for _, x := range cloud {
		for d := range mean {
			mean[d] += x[d] / float64(len(cloud))
		}
	}
	variance := 0.0
	for _, x := range cloud {
		variance += squaredDistance(x, mean) / float64(len(cloud))
	}
	_, distance := g.Nearest(mean)
	return len(cloud) > 1 && len(g.Points) > 0 && distance > max(math.Sqrt(variance), g.Radius)
}

func (g *Goal) explainDivergence(l *landscape.Landscape, box landscape.Box, e Ending) (Cause, error) {
	f, err := valuesAt(l, 1, func(_, d int) float64 { return e.X[d] })
	if err != nil {
		return NoCause, err
	}
	isFar := !(math.Sqrt(squaredDistance(e.X, centre(box))) < 1000*box.Widest())
	switch {
	case f[0] > e.Start || isFar && math.IsNaN(f[0]):
		return BlowUp, nil
	case math.IsNaN(f[0]) || box.Contains(e.X):
		return Undefined, nil
	case g.Within != nil:
		return LeftBox, nil
	}
	return NoMinimum, nil
}

func centre(box landscape.Box) (x []float64) {
	for _, side := range box {
		x = append(x, (side.Lo+side.Hi)/2)
	}
	return x
}

// behindRidge reports whether f rises anywhere on the straight way from x to the nearest minimiser.
func (g *Goal) behindRidge(l *landscape.Landscape, x []float64) (bool, error) {
	const strides = 256
	if len(g.Points) == 0 {
		return false, nil
	}
	nearest, _ := g.Nearest(x)
	f, err := valuesAt(l, strides+1, func(i, d int) float64 {
		return x[d] + (g.Points[nearest][d]-x[d])*float64(i)/strides
	})
	for i := 1; i < len(f); i++ {
		if f[i] > f[i-1]+rounding(f[i]) {
			return true, err
		}
	}
	return false, err
}

// Commonest is the cause that occurs most often, NoCause aside.
func Commonest(causes []Cause) Cause {
	counts, commonest := map[Cause]int{}, NoCause
	for _, cause := range slices.DeleteFunc(slices.Clone(causes), func(c Cause) bool { return c == NoCause }) {
		counts[cause]++
		if counts[cause] > counts[commonest] {
			commonest = cause
		}
	}
	return commonest
}
