package optim

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mlsgd/core/formula"
	"mlsgd/core/optim/rule"
	"mlsgd/core/recent"
)

// ruleMethods are the methods of ruleTable.
var ruleMethods = func() (methods []Method) {
	for _, entry := range ruleTable {
		build := entry.build
		if entry.searches {
			build = orSearch(build)
		}
		titled := func(about About, o Options) (Optimizer, error) {
			about.FullBatchTitle = entry.fullBatchTitle
			return build(about, o)
		}
		methods = append(methods, Method{entry.name, entry.title, entry.family, entry.scaling, titled})
	}
	return methods
}()

// optionalConstants are the usual names of those that 0 switches off. So is rho, where it is a distance.
var optionalConstants = []string{"mu", "momentum", "beta", "b1", "beta1", "wd", "T"}

// ruleDescent follows an update rule through the layers.
type ruleDescent struct {
	about    About
	rule     *rule.Rule
	meanings map[string]string
	origin   []float64 // of the positions that the rule sees; nil: 0
}

// NewRule makes the optimiser of a typed rule. If its text is a built-in's, it is that method.
func NewRule(text string, o Options) (Optimizer, error) {
	if name := MethodOfRule(text); name != "" {
		return New(name, o)
	}
	scaling, err := scalingOfRule(text)
	if fault, ok := errors.AsType[*formula.Error](err); ok {
		return nil, &Error{Key: "rule", Reason: fault.Error(), Cause: fault}
	} else if err != nil {
		return nil, err
	}
	entry := ruleEntry{text: text}
	return Method{Title: "Your rule", Scaling: scaling, build: entry.build}.with(o)
}

// MethodOfRule names the built-in method that has this rule, whatever its spaces, or gives "".
func MethodOfRule(text string) string {
	bare := strings.NewReplacer(" ", "", "\r", "", "\n", ";")
	for _, entry := range ruleTable {
		if bare.Replace(entry.text) == strings.TrimRight(bare.Replace(text), ";") {
			return entry.name
		}
	}
	return ""
}

// RuleOf gives the update rule that an optimiser follows, or nil if it has none.
func RuleOf(o Optimizer) *rule.Rule {
	if r, ok := o.(*ruleDescent); ok {
		return r.rule
	}
	return nil
}

// parsedRules spares a scene, which asks for its optimisers many times as it is compiled, reading and compiling each.
var parsedRules = recent.Cache[string, *rule.Rule]{Size: 16}

func (e ruleEntry) build(about About, o Options) (Optimizer, error) {
	r, err := parsedRules.Get(fmt.Sprint(e.defaults, o.Constants, e.text), func() (*rule.Rule, error) {
		return rule.Parse(e.text, e.defaults, o.Constants)
	})
	if err != nil {
		return nil, err
	}
	d := &ruleDescent{rule: r, meanings: maps.Clone(rule.Inputs)}
	if e.name != "" {
		maps.Copy(d.meanings, usualMeanings)
		maps.Copy(d.meanings, e.meanings)
	}
	about.Keys = slices.Concat(layerKeys, rateKeys, []string{"rule"})
	if e.searches {
		about.Keys = append(about.Keys, "search")
	}
	if e.budgeted {
		about.Keys = append(about.Keys, "budget")
	}
	for _, c := range r.Constants {
		constant := Constant{Name: c.Name, Value: c.Value, Default: c.Default, Meaning: d.meanings[c.Name]}
		constant.Temperature = c.Name == e.temperature
		constant.Optional = slices.Contains(optionalConstants, c.Name) || c.Name == "rho" && !constant.IsShare()
		if e.name != "" && constant.IsShare() && !(c.Value >= 0 && c.Value < 1) {
			return nil, Refuse("constants", "%s is %s, so it takes a number from 0 to below 1",
				c.Name, constant.Meaning)
		}
		if c.Name == "mu" {
			about.Keys = append(about.Keys, "momentum")
		}
		about.Constants = append(about.Constants, constant)
	}
	d.about = about
	return d, nil
}

func (r *ruleDescent) About() About { return r.about }

func (r *ruleDescent) Plan(setup Setup) (*Plan, error) {
	const usualOperations = 100 // no built-in rule has more, and beside a gradient they take little time
	y := &layered{Setup: setup, gradients: 1 + r.rule.Gradients}
	y.operations = max(r.rule.Operations()-usualOperations, 0)
	if r.looksOnlyElsewhere() {
		y.gradients--
	}
	return y.plan(len(r.rule.State)*setup.Landscape.Dim, func(layer Layer) (Stepper, error) {
		estimate, err := y.estimator(layer)
		return func(p *Particles, k int) error { return r.step(y, layer, estimate, p, k) }, err
	})
}

// looksOnlyElsewhere reports whether the rule calls grad and never reads g, as Nesterov's method does in its first
// form. Then g serves only to stop particles and to draw them, and is not charged for.
func (r *ruleDescent) looksOnlyElsewhere() bool { return r.rule.Gradients > 0 && !r.rule.ReadsG }

func (r *ruleDescent) step(y *layered, layer Layer, estimate estimator, p *Particles, k int) error {
	own := len(r.rule.State) * len(p.X)
	s := &p.rule.step
	*s = rule.Step{
		N: p.N, X: p.X, G: p.Gradient, State: p.State[:own],
		Rate: y.RateAt(p.Step), Sigma: layer.Sigma, K: k, Steps: layer.Steps, Keys: p.Keys, StepKey: p.StepKey,
	}
	remembered := p.State[own:]
	if r.rule.Gradients > 0 {
		// What the estimator learns at other points is thrown away.
		room := p.Scratch(2 * len(remembered))
		before, copied := room[:len(remembered)], room[len(remembered):]
		copy(before, remembered)
		s.Gradient = func(points, into []float64) error {
			copy(copied, before)
			return estimate(p, points, copied, into)
		}
	}
	spent := p.Spent
	if err := estimate(p, p.X, remembered, p.Gradient); err != nil {
		return err
	}
	if r.looksOnlyElsewhere() {
		p.Spent = spent
	}
	// Where only an overflow could stop a particle, the compiled rule finds that at less cost.
	if r.rule.IsPlain() || y.Tolerance > 0 || y.Bounded || p.Detail != nil {
		y.screen(p, layer.Sigma, p.Gradient)
	}
	w := &p.rule.workspace
	w.Engine = p.Workspace.Engine()
	if r.origin != nil {
		defer r.enterFrame(s)()
	}
	var err error
	if p.Detail == nil {
		err = r.rule.Apply(w, s)
	} else {
		err = r.explain(w, s, p.Detail)
	}
	for _, i := range s.Diverged {
		p.Stop(i, Diverged)
	}
	return err
}

// explain takes the one particle's step, and notes each statement's numbers and what each name means.
func (r *ruleDescent) explain(w *rule.Workspace, s *rule.Step, detail *Step) error {
	e, err := r.rule.Explain(w, s)
	if err != nil {
		return err
	}
	detail.Subtracts = e.Subtracts
	detail.Heading, detail.T, detail.Direction = "The update", s.Rate, e.Move
	if s.Rate == 0 {
		detail.T = 1
	}
	for d := range detail.Direction {
		detail.Direction[d] /= detail.T
	}
	var names []string
	for i, statement := range r.rule.Statements {
		detail.Statements = append(detail.Statements, Statement{statement.Name, statement.Text, e.Values[i]})
		for _, name := range append([]string{statement.Name}, statement.Reads...) {
			if !slices.Contains(names, name) && (e.Before[name] != nil || r.meanings[name] != "") {
				names = append(names, name)
				detail.Symbols = append(detail.Symbols, Symbol{name, r.meanings[name], e.Before[name]})
			}
		}
	}
	return nil
}
