package study

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"mlsgd/core/jobs"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/core/smoothing"
	"mlsgd/core/swarm"
)

// answer does a job, to its last piece.
func answer[T any](t *testing.T, plan *scene.Plan, job jobs.Job) T {
	t.Helper()
	var result any
	for ; job != nil; job = jobs.NextPiece(result) {
		var err error
		result, err = job.Do(plan)
		if err != nil {
			t.Fatal(err)
		}
	}
	return result.(T)
}

func trained(t *testing.T, plan *scene.Plan) *swarm.Block {
	t.Helper()
	r := plan.Runs[0]
	b := r.Begin(0, r.Particles)
	if err := r.Advance(b, r.Steps()); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestPrincipalPlaneHoldsTheVarianceOfEveryStep(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=moons&hidden=4&steps=1500&particles=2")
	r, pick := plan.Runs[0], Picked(plan)
	path := answer[*Trajectory](t, plan, &Trajectory{Particle: pick})

	var cells, xs, ys []float64
	b := pick.begin(r)
	for step := 0; step <= r.Steps(); step++ {
		if err := r.Advance(b, step); err != nil {
			t.Fatal(err)
		}
		x, y := path.Plane.Project(b.X)
		cells, xs, ys = append(cells, b.X...), append(xs, x), append(ys, y)
	}
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, mat.NewDense(len(xs), b.Dim, cells), nil)
	var eigen mat.EigenSym
	eigen.Factorize(&covariance, false)
	values := eigen.Values(nil)
	for k, along := range [][]float64{xs, ys} {
		best, held := values[b.Dim-1-k]/covariance.Trace(), stat.Variance(along, nil)/covariance.Trace()
		if stated := path.Plane.Shares[k]; math.Abs(stated-held) > 0.002 || math.Abs(held-best) > 0.002 {
			t.Errorf("direction %d: stated %g, holds %g, and the best holds %g", k, stated, held, best)
		}
	}
	if !slices.Equal(path.Plane.Origin, b.X) {
		t.Error("the plane misses the path's end")
	}
}

func TestPathsThatRestOrDivergeHaveAPlane(t *testing.T) {
	for _, keys := range []string{"start=0,0,0&rate=0.1", "rate=1000000&start=1,2,3", "rate=3", "rate=0.1&steps=1"} {
		plan := scenetest.Plan(t, "formula=x^2%2By^2%2Bz^2&sigma=0&"+keys)
		path := answer[*Trajectory](t, plan, &Trajectory{Particle: Picked(plan)})
		for _, r := range path.Window {
			if !(r.Lo < r.Hi) || !numeric.Finite(r.Width()+path.Plane.Shares[0]+path.Plane.Shares[1]) {
				t.Errorf("%s: window %v, shares %v", keys, path.Window, path.Plane.Shares)
			}
		}
	}
}

// Within a plane, smoothing adds σ² to |x|² for each of two directions, and no more.
func TestFieldOnAPlaneIsSmoothedWithinIt(t *testing.T) {
	plan := scenetest.Plan(t, "formula=x^2%2By^2%2Bz^2")
	grid, err := smoothing.Field(smoothing.FieldSpec{
		Landscape: plan.Landscape(), Kernel: smoothing.KernelNamed("gaussian"), Sigma: 0.5,
		Window: landscape.Box{{Lo: -1, Hi: 1}, {Lo: -1, Hi: 1}}, Size: [2]int{65, 65}, Slice: [2]int{0, 1},
		Through: []float64{1, 2, 3}, Directions: [2][]float64{{0.6, 0.8, 0}, {0, 0, -1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := 1.6*1.6 + 2.8*2.8 + 2*2 + 2*0.25
	if got := grid.Values[len(grid.Values)-1]; math.Abs(got-want) > 0.01 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestBoundaryOfALogisticFitIsItsLine(t *testing.T) {
	plan := scenetest.Plan(t, "preset=logistic&particles=3")
	b, rows := trained(t, plan), answer[*DataPlot](t, plan, DataPlotJob{})
	job := PredictJob{Axes: rows.Axes, Side: 30, Particles: []int{0}, Thetas: []swarm.Floats{b.Position(0)}}
	p := answer[*Predictions](t, plan, job).Each[0]
	c := plan.Landscape().Data.Coefficients(b.Position(0))
	logOdds := func(x, y float64) float64 { return c[0].Value + c[1].Value*x + c[2].Value*y }
	for i := range p.X {
		if math.Abs(logOdds(p.X[i], p.Y[i])) > 1e-9 {
			t.Fatalf("(%g, %g) is not on the boundary", p.X[i], p.Y[i])
		}
	}
	right := 0.0
	for i, class := range rows.Target {
		if (logOdds(rows.X[i], rows.Y[i]) > 0) == (class == 1) {
			right++
		}
	}
	if len(p.X) < 30 || p.Train.Accuracy != right/float64(len(rows.Target)) {
		t.Errorf("%d points; accuracy %g with %g rows right", len(p.X), p.Train.Accuracy, right)
	}
	vote := answer[*Vote](t, plan, VoteJob{Axes: rows.Axes, Voters: Voters(&swarm.Snapshot{Blocks: []*swarm.Block{b}})})
	window := rows.Axes.Window
	if (vote.Shares[0] > 0.5) != (logOdds(window[0].Lo, window[1].Hi) > 0) {
		t.Errorf("the vote at the top left is %g", vote.Shares[0])
	}
}

// Features that span only a plane lie on the one that is drawn, whatever their units.
func TestRowsOfManyFeaturesAreWhereThePlaneSays(t *testing.T) {
	plan := scenetest.Plan(t, "hidden=2&data=a,b,c,k%0A0,0,5,n%0A1,0,15,n%0A0,300,8,y%0A2,100,26,y%0A1,200,17,n")
	rows, d := answer[*DataPlot](t, plan, DataPlotJob{}), plan.Landscape().Data
	for i := range rows.X {
		at := slices.Clone(rows.Axes.Plane.Origin)
		floats.AddScaled(at, rows.X[i], rows.Axes.Plane.Directions[0])
		floats.AddScaled(at, rows.Y[i], rows.Axes.Plane.Directions[1])
		for k, column := range d.Features {
			if want := d.Table.Columns[column][i]; math.Abs(at[k]-want) > 1e-9 {
				t.Errorf("row %d, feature %d: %g, want %g", i, k, at[k], want)
			}
		}
	}
}

func TestKindsCountTheWholeSwarmAndShowTheStuck(t *testing.T) {
	plan := scenetest.Plan(t, "landscape=xor&hidden=2&steps=400&particles=60")
	b, rows := trained(t, plan), answer[*DataPlot](t, plan, DataPlotJob{})
	kinds := answer[*Kinds](t, plan, KindsJob{Axes: rows.Axes, Voters: []*swarm.Block{b}, Most: 8}).Each
	particles, places := map[bool]int{}, map[bool]int{}
	for _, kind := range kinds {
		particles[kind.Arrived] += kind.Count
		places[kind.Arrived]++
	}
	if particles[true] != b.Tally.Arrived || particles[false] != 60-b.Tally.Arrived || places[false] != 6 {
		t.Errorf("%v, with %d arrived", kinds, b.Tally.Arrived)
	}
}

func TestMedoidsFindARareGroup(t *testing.T) {
	places := []float64{0, 0.1, 0.2, 0.3, 0.4, 5, 5.1, 5.2, 20}
	got := medoids(len(places), 3, func(a, b int) float64 { return math.Abs(places[a] - places[b]) })
	if len(got) != 3 || got[0].Count != 5 || got[1] != (Kind{6, 3, false}) || got[2] != (Kind{8, 1, false}) {
		t.Errorf("got %v", got)
	}
}

func TestScoredHistoryShowsOverfitting(t *testing.T) {
	plan := scenetest.Plan(t, "preset=overfitting&particles=8&batch=15")
	readings := answer[*History](t, plan, &History{Scored: true}).Readings
	last := readings[len(readings)-1]
	if want := stat.Mean(trained(t, plan).F, nil); math.Abs(last.Train.Mean/want-1) > 1e-9 || last.Epochs != 250 {
		t.Errorf("training loss %g after %g epochs, want %g after 250", last.Train.Mean, last.Epochs, want)
	}
	best := slices.MinFunc(readings, func(a, b Reading) int { return int(1e9 * (a.Test.Mean - b.Test.Mean)) })
	if last.Test.Mean < 1.2*best.Test.Mean || last.Train.Accuracy != 1 {
		t.Errorf("test loss %g at its best and %g at the end", best.Test.Mean, last.Test.Mean)
	}
}
