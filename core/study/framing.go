package study

import (
	"math"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
)

// FramingJob finds the window that the first particle's paths fill, in all runs together.
type FramingJob struct {
	Slice [2]int
}

// Framing is a FramingJob's answer.
type Framing struct {
	Job    FramingJob
	Window landscape.Box // nil where the box is as good
}

// QuickSteps is how many of a run's steps one particle can take without a noticeable wait.
func QuickSteps(r *swarm.Run) int {
	const budget = 3e8
	return afford(budget, r.StepWork()*lanes+callWork, 1, r.Steps())
}

// Do replays the paths.
func (j FramingJob) Do(plan *scene.Plan) (any, error) {
	first := plan.Runs[0]
	inView := func(x []float64) []float64 { return []float64{x[j.Slice[0]], x[j.Slice[1]]} }
	box := landscape.Box{first.Box[j.Slice[0]], first.Box[j.Slice[1]]}
	start := inView(first.Begin(0, 1).X)
	// A path that blows up is followed only so far.
	limit := widen(enclose(box, start), box.Widest()/2)
	bounds := about(start, 0)
	for run, r := range plan.Runs {
		if QuickSteps(r) < r.Steps() {
			return &Framing{Job: j}, nil
		}
		result, err := PathJob{Run: run, Count: 1, To: r.Steps(), Slice: j.Slice}.Do(plan)
		if err != nil {
			return nil, err
		}
		path := result.(*Paths)
		for i, x := range path.X[0] {
			point := []float64{x, path.Y[0][i]}
			if !inside(limit, point) {
				bounds = enclose(bounds, centreOf(box))
				break
			}
			bounds = enclose(bounds, point)
		}
	}
	if bounds.Widest() < 1e-6*box.Narrowest() {
		return &Framing{Job: j}, nil
	}
	goal, err := first.Goal()
	if err != nil {
		return nil, err
	}
	// A minimum close by shows how far the path fell short.
	near := widen(bounds, bounds.Widest()/2)
	for _, x := range goal.Points {
		if inside(near, inView(x)) {
			bounds = enclose(bounds, inView(x))
		}
	}
	return &Framing{Job: j, Window: frame(bounds, box)}, nil
}

// frame puts a margin around bounds, and gives them roughly the shape of the box. Its sides move in
// steps, so that the picture mostly keeps still while a slider changes the path.
func frame(bounds, box landscape.Box) landscape.Box {
	const margin, flattest, notches = 1.06, 1.6, 32
	across, up := bounds[0].Width()/box[0].Width(), bounds[1].Width()/box[1].Width()
	shares := []float64{max(across, up/flattest), max(up, across/flattest)}
	var window landscape.Box
	for axis, centre := range centreOf(bounds) {
		width := margin * shares[axis] * box[axis].Width()
		notch := math.Exp2(math.Floor(math.Log2(width / notches)))
		window = append(window, landscape.Range{
			Lo: notch * math.Floor((centre-width/2)/notch), Hi: notch * math.Ceil((centre+width/2)/notch),
		})
	}
	return window
}
