package scene

import (
	"context"

	datafit "mlsgd/core/fit"
	"mlsgd/core/goal"
	"mlsgd/core/numeric"
	"mlsgd/core/swarm"
)

// Report is the result of running a plan to its end: the object that
// mlsgd run --json prints and that mlsgd.run gives in the page.
type Report struct {
	Seconds float64     `json:"seconds"`
	Runs    []RunReport `json:"runs"`
}

// RunReport is the result of one run.
type RunReport struct {
	Label string `json:"label"`
	// Share is the part of the particles that arrived, and Interval its 95% interval.
	Share       float64    `json:"share"`
	Interval    [2]float64 `json:"interval"`
	Particles   int        `json:"particles"`
	Evaluations float64    `json:"evaluations"` // for each particle, on average
	Diverged    int        `json:"diverged"`
	Converged   int        `json:"converged"` // stopped by the tolerance
	Stalled     int        `json:"stalled"`   // the line search found nothing lower
	Digest      string     `json:"digest"`    // a hash of the final positions' bits
	Best        *Best      `json:"best"`      // nil if no particle ended at a finite value
	// BeforeRestarts is the share when the smoothing ended, in a run that then restarts.
	BeforeRestarts *float64 `json:"beforeRestarts,omitempty"`
	// Median is that of f, among the first MedianSample particles; nil if they all diverged.
	Median *float64 `json:"median"`
	// Tuning is nil unless the run has the values that tune=true chose.
	Tuning *Tuning `json:"tuning,omitempty"`
	// Cause is why few arrived. Only Plan.Diagnose sets it.
	Cause goal.Cause `json:"cause,omitempty"`
	// Fit is the best particle's coefficients in the data's own units.
	Fit map[string]float64 `json:"fit,omitempty"`
	// Summary adds their standard errors, the scores of that fit, and any reasons to doubt it.
	Summary *datafit.Summary `json:"summary,omitempty"`
}

// Best is the lowest point at which a particle ended.
type Best struct {
	X []float64 `json:"x"`
	F float64   `json:"f"`
}

// Reporter builds a Report from finished blocks.
type Reporter struct {
	plan    *Plan
	tallies []swarm.Tally
	digests []swarm.Digest
	medians []median
}

// NewReporter returns a Reporter that has seen no particle.
func NewReporter(p *Plan) *Reporter {
	runs := len(p.Runs)
	return &Reporter{p, make([]swarm.Tally, runs), make([]swarm.Digest, runs), make([]median, runs)}
}

// Add counts a block at the last step of a run. Each run's blocks must come in
// the order of their particles.
func (r *Reporter) Add(run int, b *swarm.Block) {
	r.tallies[run].Add(b.Tally)
	r.digests[run].Add(b)
	r.medians[run].add(b.F)
}

// Report returns the result of the blocks added, which took this long.
func (r *Reporter) Report(seconds float64) (*Report, error) {
	report := &Report{Seconds: seconds}
	for run, t := range r.tallies {
		for _, other := range r.tallies {
			t.Against(other)
		}
		result := RunReport{
			Label: r.plan.Labels[run], Particles: t.Particles,
			Diverged: t.Diverged, Converged: t.Converged, Stalled: t.Stalled,
			Digest: r.digests[run].String(), Median: r.medians[run].value(), Tuning: r.plan.Tuning(run),
		}
		if t.Particles > 0 {
			result.Share, result.Evaluations = t.Share(), t.EvaluationsEach()
			result.Interval[0], result.Interval[1] = t.Interval()
		}
		if _, restarts := r.plan.Runs[run].RestartsAt(); restarts {
			result.BeforeRestarts = new(t.ShareBeforeRestarts())
		}
		if t.Best.X != nil && numeric.Finite(t.Best.F) && every(t.Best.X, numeric.Finite) {
			result.Best = &Best{t.Best.X, t.Best.F}
			if err := result.addFit(r.plan); err != nil {
				return nil, err
			}
		}
		report.Runs = append(report.Runs, result)
	}
	return report, nil
}

func (r *RunReport) addFit(p *Plan) (err error) {
	l := p.Landscape()
	if l.Data == nil {
		return nil
	}
	r.Summary, err = datafit.Summarise(l, p.Bounds(), r.Best.X)
	if r.Summary == nil {
		return err
	}
	r.Fit = map[string]float64{}
	for _, c := range l.Data.Coefficients(r.Best.X) {
		r.Fit[c.Name] = c.Value
	}
	return err
}

// Diagnose sets the Cause of each run in a report that needs advice, by replaying a few of its particles.
func (p *Plan) Diagnose(ctx context.Context, report *Report) (err error) {
	for i := range report.Runs {
		r := &report.Runs[i]
		if r.Particles > 0 && NeedsAdvice(r.Share, r.Diverged, r.Particles) {
			if r.Cause, err = p.Runs[i].Diagnose(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
