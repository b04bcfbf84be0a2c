package insight

import (
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/numeric"
	"mlsgd/core/optim"
	"mlsgd/core/smoothing"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

// Step draws one step of the picked particle, taken apart.
func Step(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
	s, run := newDrawing(c, f), f.Plan.View.Run
	r := f.Plan.Runs[run]
	job := study.Inspect{Run: run, Particle: study.Picked(f.Plan), Step: s.step(run)}
	if !f.Live && f.Plan.View.Moment < 0 && f.Moment == f.Plan.Length() {
		job.Step = 0 // the first step says more than the last
	} else if job.Now = study.Single(r, f.Snapshot(run), job.Particle.Index); job.Now != nil {
		job.Step = job.Now.Step
	}
	in, fresh, err := jobs.Need[*study.Inspection](f.Results, "step", job)
	if in != nil && !fresh && !in.Of(f.Plan, run) {
		in = nil
	}
	remark := f.Plan.Labels[run] + " · particle " + plot.Count(job.Particle.Index)
	if in != nil && in.Step != nil {
		remark += " · step " + plot.Count(in.Index) + " → " + plot.Count(in.Index+1) + lastBecause(in)
	}
	area = s.begin(area, "One step, taken apart", remark, 1)
	switch {
	case err != nil || in == nil:
		return s.waiting(area, err)
	case in.Step == nil:
		return s.instead(area, noStep(in, r))
	}

	p := inspector{s, in, r}
	pictures := p.pictures()
	area, spare := s.annotateSparing(area, p.notes())
	if area.H < 1.05*area.W && area.W < 16*s.size*float64(len(pictures)) {
		pictures = pictures[len(pictures)-max(int(area.W/(16*s.size)), 1):]
	}
	for i, cell := range s.split(area, len(pictures)) {
		pictures[i](cell)
	}
	return p.drawLocator(spare)
}

// drawLocator draws the whole swarm at the foot of the margin, to pick another particle from.
func (p inspector) drawLocator(spare render.Rect) []view.Panel {
	height := 18 * p.size
	if !p.Live || spare.H < height || p.Plan.Landscape().Data != nil {
		return nil
	}
	return terrain.Arrange(plot.Inset(spare, 0, spare.H-height, 0, 0), p.Frame, [][]int{{p.Run}}).Draw(p)
}

func lastBecause(in *study.Inspection) string {
	switch {
	case in.Stopped == swarm.Diverged:
		return ", which leads it to diverge"
	case in.Stopped != swarm.Running:
		return ", its last before it " + in.Stopped.String()
	case in.Ended:
		return ", the last"
	}
	return ""
}

func noStep(in *study.Inspection, r *swarm.Run) string {
	switch {
	case r.Steps() == 0:
		return "This run has no steps. Give it some."
	case in.Stopped == swarm.Diverged:
		return "The gradient is undefined or overflows where this particle starts, or at its samples, so it takes no " +
			"step. Pick another."
	case in.Stopped != swarm.Running:
		return "This particle has " + in.Stopped.String() + " and takes no step here. Pick another particle or moment."
	}
	return "The run is too long to replay up to here. Pick an earlier moment."
}

// inspector draws an inspection.
type inspector struct {
	drawing
	*study.Inspection
	run *swarm.Run
}

// pictures are those that suit the step: where it is, how its gradient was found, what the rule
// made of that, and how far it went.
func (p inspector) pictures() []func(render.Rect) {
	pictures := []func(render.Rect){p.drawPlace}
	if p.Count > 0 {
		pictures = append(pictures, p.drawEstimates)
	}
	switch {
	case p.Norm != nil && len(p.X) > 1:
		pictures = append(pictures, p.drawBall)
	case p.Statements != nil && !optim.FollowsGradient(p.run.Optimizer):
		pictures = append(pictures, p.drawRule)
	}
	if p.Line != nil && p.Tried == nil && study.Norm(p.Direction) > 0 && (len(pictures) == 1 || p.Search != nil) {
		pictures = append(pictures, p.drawLine)
	}
	return pictures
}

// mostPictures is the most that any step of a run has.
func mostPictures(r *swarm.Run) int {
	sampled := study.Widest(r) > 0 && r.Estimator != smoothing.ByQuadrature
	ruled := r.Uses("rate") && !optim.FollowsGradient(r.Optimizer) || r.Uses("norm") && r.Landscape.Dim > 1
	if ruled && (sampled || optim.SearchOf(r.Optimizer).Searches()) {
		return 3
	}
	return 2
}

// The paper's Figure 2 has the smoothed direction in blue and the raw one in red.
func (p inspector) usedStroke() render.Stroke  { return p.line(p.Theme.Accent, 1.45) }
func (p inspector) rawStroke() render.Stroke   { return p.line(p.Theme.Runs[0], 1) }
func (p inspector) exactStroke() render.Stroke { return p.dashed(p.Theme.Runs[2], 1) }
func (p inspector) moveStroke() render.Stroke  { return p.line(p.Theme.Ink, 1.3) }

// downhill gives the gradients worth comparing, reversed, as arrows from the origin.
func (p inspector) downhill() []arrow {
	var arrows []arrow
	if p.Sigma > 0 || p.Batch != nil {
		arrows = append(arrows, arrow{to: p.shown(study.Scaled(p.Raw, -1)), label: "raw −∇f", stroke: p.rawStroke()})
	}
	used := arrow{to: p.shown(study.Scaled(p.Gradient, -1)), label: "−∇f", stroke: p.usedStroke()}
	switch {
	case p.Count > 0:
		used.label = "mean −g"
	case p.Batch != nil:
		used.label = "batch −g"
	case p.Sigma > 0:
		used.label = "−∇f_σ"
	}
	arrows = append(arrows, used)
	if p.Smoothed != nil && p.Count > 0 {
		arrows = append(arrows, arrow{
			to: p.shown(study.Scaled(p.Smoothed, -1)), label: "exact −∇f_σ", stroke: p.exactStroke(),
		})
	}
	return slices.DeleteFunc(arrows, func(a arrow) bool { return !numeric.Finite(study.Norm(a.to)) })
}

// averagesGradients reports whether the samples' gradients went into the estimate.
func (p inspector) averagesGradients() bool {
	return p.Estimator == smoothing.FromGradients.Name || (p.Estimator == smoothing.Blend.Name && !p.ValuesOnly)
}

func (p inspector) drawEstimates(area render.Rect) {
	d := diagram{arrows: p.downhill(), x: "−∂f/∂" + p.axisName(0)}
	if len(p.X) > 1 {
		d.y = "−∂f/∂" + p.axisName(1)
	}
	if p.averagesGradients() {
		d.clouds = append(d.clouds, cloud{"each sample's gradient", p.dot(render.Circle, p.Theme.Muted, 0.22),
			each(p.Samples, func(s study.Sample) []float64 { return p.shown(study.Scaled(s.Gradient, -1)) })})
	}
	if len(p.Pairs) > 0 {
		d.clouds = append(d.clouds, cloud{"from each pair's values", p.dot(render.Square, p.Theme.Runs[3], 0.2),
			each(p.Pairs, func(g []float64) []float64 { return p.shown(study.Scaled(g, -1)) })})
	}
	p.drawDiagram(p.caption(area, "The estimates and their mean"), d)
}
