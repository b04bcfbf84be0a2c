package scene

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/swarm"
	"mlsgd/core/tune"
)

// Tuned returns the plan of a scene with tune=true once it is tuned: its Scene has the chosen values in place of that
// key. Any other plan comes back as it is. It tells progress, if not nil, the share of the work that is done.
func (p *Plan) Tuned(ctx context.Context, progress func(share float64)) (*Plan, error) {
	if !p.NeedsTuning {
		return p, nil
	}
	s, err := p.Tune(ctx, p.here(), progress)
	if err != nil {
		return nil, err
	}
	return Compile(s)
}

// Tune is Tuned with the trials left to a runner. It calls progress one call at a time.
func (p *Plan) Tune(ctx context.Context, runner Runner, progress func(share float64)) (Scene, error) {
	t, err := p.newTuner()
	if err != nil {
		return Scene{}, err
	}
	t.runner, t.turns, t.progress = runner, make(chan struct{}, runner.Threads), progress
	chosen, costs := make([]map[string]string, len(p.Runs)), make([]float64, len(p.Runs))
	group, ctx := errgroup.WithContext(ctx)
	for run := range p.Runs {
		group.Go(func() (err error) {
			chosen[run], costs[run], err = t.search(ctx, run)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Scene{}, err
	}
	s := t.base
	for run, keys := range chosen {
		s = s.withRunKeys(run, keys)
	}
	tuned, err := Compile(s)
	if err != nil {
		return Scene{}, err
	}
	for run, keys := range chosen {
		r := record{int64(costs[run]), tuned.fingerprint(run), slices.Sorted(maps.Keys(keys))}
		s = s.set(KeyOf(run, "tuned"), r.String())
	}
	return s, nil
}

// tuner searches for the settings of each run of a scene.
type tuner struct {
	base     Scene       // with all that tuning does not choose written down
	tunables [][]tunable // of each run
	rounds   []tune.Round
	seed     uint32 // the one shown
	budget   int

	runner Runner
	turns  chan struct{} // holds a token for each trial under way

	mutex       sync.Mutex
	done, total int // particles
	progress    func(share float64)
}

func (p *Plan) newTuner() (*tuner, error) {
	s := p.withoutTuned()
	start, err := Compile(s)
	if err != nil {
		return nil, err
	}
	t := &tuner{base: start.settled(), seed: start.Runs[0].Seed, budget: start.perRun[0].whole("budget")}
	fixed, work, steps := s.fixedKeys(), 0.0, 0
	for run, r := range start.Runs {
		t.tunables = append(t.tunables, start.tunables(run, func(name string) bool { return fixed.gives(run, name) }))
		if len(t.tunables[run]) > 0 {
			work, steps = max(work, r.StepWork()*float64(r.Steps())), max(steps, r.Steps())
		}
	}
	t.rounds = tune.Rounds(max(work, 1), steps)
	for _, tunables := range t.tunables {
		for _, round := range t.rounds {
			t.total += min(len(tunables), 1) * (round.New + round.Again) * round.Particles
		}
	}
	return t, nil
}

// settled writes down the budget and each run's suggested way of working, which the keys that tuning adds would change.
func (p *Plan) settled() Scene {
	s := p.Scene.set("tune", "")
	if flat, err := s.flattened(); err == nil && flat.keys["tune"] != "" {
		// The title of a preset or a lesson that asks for tuning is about the tuned runs.
		s = s.set("tune", "false").set("title", p.Title)
	}
	return p.withRecipes(s).set("fair", "true").set("budget", p.perRun[0]["budget"].text)
}

// fixedKeys returns the keys that tuning leaves alone: those given beside tune, or above it. So the keys of a preset
// or a lesson are tuned, unless it is the one that asks for tuning.
func (s Scene) fixedKeys() Scene {
	if s.keys["tune"] != "" {
		return s
	}
	lesson, _ := s.OpenLesson() // the scene has been compiled
	if lesson != nil && s.keys["preset"] == "" {
		return lesson.Scene.fixedKeys().under(s)
	}
	return s.spelledOut()
}

// gives reports whether the scene sets a run's setting, or one that replaces it.
func (s Scene) gives(run int, name string) bool {
	for key := range s.keys {
		keyRun, keyName := splitKey(key)
		if (keyRun == shared || keyRun == run) && (keyName == name || rivals(keyName, name)) {
			return true
		}
	}
	return false
}

func (s Scene) withRunKeys(run int, keys map[string]string) Scene {
	for name, text := range keys {
		s = s.set(KeyOf(run, name), text)
	}
	return s
}

// search returns the best values for a run, and the evaluations spent on finding them.
func (t *tuner) search(ctx context.Context, run int) (keys map[string]string, cost float64, err error) {
	var space []tune.Dimension
	for _, one := range t.tunables[run] {
		space = append(space, one.dimensions...)
	}
	if space == nil {
		return nil, 0, nil
	}
	try := func(ctx context.Context, x []float64, round tune.Round, seed uint32, score *tune.Score) error {
		s := t.base.withRunKeys(run, keysAt(t.tunables[run], x))
		if round.Short {
			s = s.set("budget", strconv.Itoa(tune.ShortBudget(t.budget)))
		}
		return t.try(ctx, s.set("seed", Format(float64(seed))), run, round.Particles, score)
	}
	best, cost, err := tune.Search(ctx, space, t.rounds, t.seed, try)
	if err != nil {
		return nil, 0, err
	}
	return keysAt(t.tunables[run], best), cost, nil
}

func (t *tuner) try(ctx context.Context, s Scene, run, particles int, score *tune.Score) error {
	t.turns <- struct{}{}
	defer func() { <-t.turns }()
	if err := ctx.Err(); err != nil {
		return err
	}
	defer t.advance(particles)
	plan, err := Compile(s.set("particles", strconv.Itoa(particles)).set("particle", "").set("view", "map"))
	if err != nil {
		// Values that do not go together, such as more samples than the budget pays for, come last.
		score.Tally.Add(swarm.Tally{Particles: particles, Diverged: particles})
		return nil
	}
	add := func(b *swarm.Block) error {
		score.Add(b)
		return nil
	}
	return plan.Runs[run].FinishWith(ctx, t.runner.Finisher(plan, run), 0, plan.Runs[run].Particles, 1, add, nil)
}

func (t *tuner) advance(particles int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.done += particles
	if t.progress != nil {
		t.progress(float64(t.done) / float64(t.total))
	}
}
