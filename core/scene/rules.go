package scene

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mlsgd/core/optim"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/swarm"
)

// Two more keys exist only for Scene.With.
const (
	constantPrefix  = "constants."       // "run2.constants.b1" sets one constant
	scheduleFormula = "schedule.formula" // the schedule, from the field in which it is typed
)

// methodOf makes the optimiser of a run's rule, or else of its method.
func methodOf(v values, o optim.Options) (optim.Optimizer, error) {
	if v.given("rule") {
		return optim.NewRule(v["rule"].text, o)
	}
	return optim.New(cmp.Or(v["method"].text, optim.Methods[0].Name), o)
}

// constantsOf gives the constants that a run sets. The key momentum is another way to set mu.
func constantsOf(v values) map[string]float64 {
	constants := map[string]float64{"mu": v.number("momentum")}
	given, _ := parseLetters(v["constants"].text)
	maps.Copy(constants, given)
	return constants
}

func hasConstant(about optim.About, name string) bool {
	return slices.ContainsFunc(about.Constants, func(c optim.Constant) bool { return c.Name == name })
}

// checkConstants refuses a letter that belongs to none of the runs that it is given to.
func (p *Plan) checkConstants() error {
	for run, v := range p.perRun {
		given, _ := parseLetters(v["constants"].text)
		for _, name := range slices.Sorted(maps.Keys(given)) {
			known := v.is("sigma", "auto")
			for other, w := range p.perRun {
				known = known || w["constants"].key == v["constants"].key && hasConstant(p.Runs[other].About, name)
			}
			if !known {
				return unknownConstant(v.blame("constants"), name, p.Runs[run].About)
			}
		}
	}
	return nil
}

func unknownConstant(key, name string, about optim.About) error {
	var names []string
	for _, c := range about.Constants {
		names = append(names, c.Name)
	}
	return refuse(key, "%s: %s is not a constant of %s, which has %s", key, quote(name), cmp.Or(about.Name, "the rule"),
		cmp.Or(strings.Join(names, ", "), "none"))
}

// constantsFit keeps the letters that the run's method still has.
func constantsFit(d draft, v value) string {
	optimizer, err := methodOf(d.values, optim.Options{})
	if err != nil || d.auto() {
		return v.text
	}
	return lettersAmong(v.text, func(name string) bool { return hasConstant(optimizer.About(), name) })
}

// showRule records the rule of a run that names a method, or the method of one that gives a rule, if it has one.
func (v values) showRule(run *swarm.Run) {
	r := optim.RuleOf(run.Optimizer)
	switch {
	case r == nil:
	case v.given("rule"):
		v["method"] = value{text: run.Name}
	default:
		v.show("rule", r.Text)
	}
}

var withConstants = condition{"a method or rule that has constants", func(p *Plan, run int) bool {
	return len(p.Runs[run].Constants) > 0
}}

var withMomentum = condition{"a method or rule whose mu is not among the constants given", func(p *Plan, run int) bool {
	given, _ := parseLetters(p.perRun[run]["constants"].text)
	_, replaced := given["mu"]
	return p.Runs[run].Uses("momentum") && !replaced
}}

// constantControls are a slider for each constant of the focused run.
func (p *Plan) constantControls(constants Setting) []Control {
	var controls []Control
	run := p.Runs[p.View.Run]
	for _, constant := range run.Constants {
		if constant.Name == "mu" && p.showsMomentum() {
			continue
		}
		name := constantPrefix + constant.Name
		c := Control{Key: p.focusedKey(name), Name: name, Label: constant.Name,
			Help: constant.Name + " is " + cmp.Or(constant.Meaning, "a constant of the rule") + ".",
			Kind: "slider", Value: Format(constant.Value), Group: constants.Group, Choices: []Choice{}}
		c.Min, c.Max, c.Log = constant.Range()
		controls = append(controls, c)
	}
	return controls
}

// showsMomentum reports whether mu has the control of the key momentum. A typed rule may mean anything by mu.
func (p *Plan) showsMomentum() bool {
	return withMomentum.met(p, p.View.Run) && p.Runs[p.View.Run].Name != ""
}

// withFamilies gives the menu of methods its headings, and an entry for a typed rule.
func (p *Plan) withFamilies(c Control) Control {
	c.Headings = map[string]string{}
	last := ""
	for _, choice := range c.Choices {
		if family := optim.MethodNamed(choice.Value).Family; family != last {
			c.Headings[choice.Value], last = family, family
		}
	}
	if c.Value == "" {
		c.Choices = slices.Insert(c.Choices, 0, Choice{"", p.Runs[p.View.Run].Title})
	}
	return c
}

// withConstant sets one constant, in each of the runs meant that has it, and keeps their others.
func (s Scene) withConstant(run int, name, text string) Scene {
	p, err := compile(s)
	if err != nil {
		return s
	}
	number, isNumber := parseNumber(text)
	known := slices.ContainsFunc(p.Runs, func(r *swarm.Run) bool { return hasConstant(r.About, name) })
	if !isNumber && text != "" || !known {
		return s.set(KeyOf(run, "constants"), name+"="+text) // for Compile to refuse
	}
	for i, r := range p.Runs {
		if run != shared && run != i || !hasConstant(r.About, name) {
			continue
		}
		constants := p.ownConstants(i)
		constants[name] = number
		if text == "" {
			delete(constants, name)
		}
		s = p.withConstants(s, i, constants)
	}
	return s
}

// ownConstants are those that the scene gives to a run, and that it has.
func (p *Plan) ownConstants(run int) map[string]float64 {
	constants, _ := parseLetters(p.perRun[run]["constants"].text)
	maps.DeleteFunc(constants, func(name string, _ float64) bool { return !hasConstant(p.Runs[run].About, name) })
	return constants
}

// withConstants writes a run's constants into s. Shared ones become each run's own, since the
// runs that would be left to share them might not have them all.
func (p *Plan) withConstants(s Scene, run int, constants map[string]float64) Scene {
	if len(p.Runs) > 1 && s.spelledOut().keys["constants"] != "" {
		s = s.without(shared, "constants")
		for i := range p.Runs {
			s = s.set(KeyOf(i, "constants"), formatLetters(p.ownConstants(i)))
		}
	}
	key := p.keyFor(run, "constants")
	if len(constants) == 0 {
		return s.without(splitKey(key))
	}
	return s.set(key, formatLetters(constants))
}

// keepingConstants goes with an edit of a rule's text. It writes down the constants whose defaults
// were the built-in's own, such as Lion's b2, so that they do not change under the typist's hands.
func (s Scene) keepingConstants(run int, text string) Scene {
	p, err := compile(s)
	typed, refused := optim.NewRule(text, optim.Options{})
	if err != nil || refused != nil {
		return s
	}
	for i, r := range p.Runs {
		if run != shared && run != i {
			continue
		}
		constants := p.ownConstants(i)
		count := len(constants)
		for _, old := range r.Constants {
			differs := func(c optim.Constant) bool { return c.Name == old.Name && c.Default != old.Default }
			if slices.ContainsFunc(typed.About().Constants, differs) {
				constants[old.Name] = old.Value
			}
		}
		if len(constants) > count {
			s = p.withConstants(s, i, constants)
		}
	}
	return s
}

// schedules is the kind of a named schedule or a formula.
func schedules() kind {
	var choices []Choice
	for _, entry := range schedule.Table {
		choices = append(choices, Choice{entry.Name, entry.Title})
	}
	k := choice(choices...)
	named := k.parse
	k.takes, k.longest = k.takes+", or a formula in k and K", maxList
	k.parse = func(text string) (value, bool) {
		if v, ok := named(text); ok {
			return v, true
		}
		return value{text: text}, true
	}
	return k
}

// scheduleControls are the menu of schedules and, unless it is constant, the chosen one's formula, ready to edit.
func (p *Plan) scheduleControls(setting Setting) []Control {
	s, menu := p.Runs[p.View.Run].Schedule, p.control(setting)
	typed := Choice{"min(1, (k + 1)/20)", "Your formula"} // a warm-up, to start from
	if s.Name == "" {
		typed.Value = menu.Value
	}
	menu.Choices = append(menu.Choices, typed)
	if s.SetsRate || menu.Value == setting.Default {
		return []Control{menu}
	}
	return []Control{menu, {
		Key: p.focusedKey(scheduleFormula), Name: scheduleFormula, Kind: "formula", Value: s.Formula,
		Label: "Rate factor", Help: "A formula in k, the steps already taken in the layer, and K, the layer's steps.",
		Group: setting.Group, Choices: []Choice{},
	}}
}
