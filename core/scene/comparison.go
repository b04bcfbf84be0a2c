package scene

import (
	"fmt"
	"slices"
	"strings"

	"mlsgd/core/swarm"
)

// Comparison says in a line how far the runs can be compared. It is empty where there is nothing to say.
type Comparison struct {
	Text    string `json:"text"`
	Brief   string `json:"brief"`   // for a narrow screen
	Tuned   bool   `json:"tuned"`   // every run has the values that tuning chose
	CanTune bool   `json:"canTune"` // tune=true would change something
}

// Comparison describes the runs as they are now, so it stays true after any edit.
func (p *Plan) Comparison() Comparison {
	var spent int64
	var kept []string // what matters to a run but was not tuned
	tuned := true
	for run := range p.Runs {
		tuning := p.Tuning(run)
		if tuning == nil {
			tuning, tuned = &Tuning{}, false
		}
		spent += tuning.Evaluations
		for _, t := range p.tunables(run, func(name string) bool { return tuning.Chosen[name] != "" }) {
			if !slices.Contains(kept, t.name) {
				kept = append(kept, t.name)
			}
		}
	}
	switch {
	case p.NeedsTuning:
		return Comparison{Text: "Tuning each run on the same budget…", Brief: "Tuning…"}
	case tuned:
		return p.tunedComparison(spent, kept)
	case kept == nil && p.budgetsAreEqual():
		return Comparison{}
	}
	return p.untunedComparison()
}

func (p *Plan) tunedComparison(spent int64, kept []string) Comparison {
	cost := roughCount(spent) + " evaluations."
	c := Comparison{Text: "Tuned on other seeds, with " + cost, Brief: "Tuned, with " + cost, Tuned: true}
	if spent == 0 {
		c.Text, c.Brief = "Nothing was left to tune.", "Nothing was left to tune."
	}
	if len(p.Runs) > 1 {
		c.Text = "Same budget. " + c.Text
	}
	if kept != nil {
		given := " Kept as given: " + strings.Join(kept, ", ") + "."
		c.Text, c.Brief = c.Text+given, c.Brief+given
	}
	return c
}

func roughCount(n int64) string {
	if n < 1e6 {
		return Count(int(n))
	}
	return fmt.Sprintf("%s million", Count(int((n+5e5)/1e6)))
}

func (p *Plan) untunedComparison() Comparison {
	if len(p.Runs) == 1 {
		return Comparison{CanTune: true}
	}
	subject := "All runs"
	if len(p.Runs) == 2 {
		subject = "Both runs"
	}
	claim, doubt := "The runs are not tuned alike", ", and their budgets differ"
	switch sameRate, sameBudget := p.ratesAreEqual(), p.budgetsAreEqual(); {
	case sameRate && sameBudget:
		claim, doubt = subject+" have the same rate", ", which may suit only one"
	case sameRate:
		claim, doubt = subject+" have the same rate", ", but not the same budget"
	case sameBudget:
		claim, doubt = subject+" have the same budget", ", but not the same tuning"
	}
	return Comparison{Text: claim + doubt + ".", Brief: claim + ".", CanTune: true}
}

func (p *Plan) ratesAreEqual() bool {
	first := p.perRun[0]
	for run, v := range p.perRun {
		if !withRate.met(p, run) || !slices.Equal(v["rate"].numbers, first["rate"].numbers) ||
			!slices.Equal(v["retune"].numbers, first["retune"].numbers) || v["schedule"].text != first["schedule"].text {
			return false
		}
	}
	return true
}

// budgetsAreEqual is false beside a line search, unless fair caps what that spends.
func (p *Plan) budgetsAreEqual() bool {
	spends := func(r *swarm.Run) int { return max(r.Budget*r.Price, r.Cost(r.Steps())) }
	for run, r := range p.Runs[1:] {
		if spends(r) != spends(p.Runs[0]) || searchOf(p.perRun[0]).Searches() || searchOf(p.perRun[run+1]).Searches() {
			return p.Fair
		}
	}
	return true
}

// WithLooksOf returns the scene with all of another's settings that restart nothing.
func (s Scene) WithLooksOf(other Scene) Scene {
	s = s.clone()
	for _, key := range slices.Concat(s.Keys(), other.Keys()) {
		_, name := splitKey(key)
		if table[positions[name]].Group == GroupView || name == "label" {
			s.put(key, other.keys[key])
		}
	}
	return s
}
