package scene

import "strconv"

// Control is one setting as a form shows it.
type Control struct {
	// Key goes to Scene.With together with the new value. In a scene of several
	// runs, a run's setting is that of the focused run, such as "run2.rate".
	Key string `json:"key"`
	// Name is the key without its run. Where it differs from Key, giving it to
	// Scene.With changes every run.
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
	// Kind is one of:
	//   choice   one of Choices
	//   switch   "true" or "false"
	//   number   typed; if Min < Max, that is a handy range for a slider beside it, not a limit
	//   slider   a letter of the formula or the rule, from Min to Max
	//   text     one line
	//   formula  worth applying on every keystroke
	//   checkboxes  some of Choices, between commas
	Kind  string `json:"kind"`
	Value string `json:"value"` // the one in force
	// Multiline is set for a formula in which Enter starts a new line.
	Multiline bool `json:"multiline,omitempty"`
	// Reading says in words how Value was read, where that is not plain to see.
	Reading string `json:"reading,omitempty"`
	// Placeholder says what an empty Value means.
	Placeholder string   `json:"placeholder"`
	Group       string   `json:"group"`
	Choices     []Choice `json:"choices"`
	// Headings are those of the groups of Choices, by the value of the first in each.
	Headings map[string]string `json:"headings,omitempty"`
	Checked  []string          `json:"checked,omitempty"` // the values of the Choices that are in Value
	Min      float64           `json:"min"`
	Max      float64           `json:"max"`
	Step     float64           `json:"step"` // 1 for whole numbers, otherwise 0
	Log      bool              `json:"log"`
	Advanced bool              `json:"advanced"`
	// Quiet is set for a setting of the view that stays among the others, and is not shown above the figure.
	Quiet bool `json:"quiet,omitempty"`
	// Unlisted is set for a control that shows only where a lesson or an embed names it.
	Unlisted bool `json:"unlisted,omitempty"`
}

// Choice is one value of a setting that has few.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Two keys exist only for Scene.With, as controls need them.
const (
	letterPrefix = "params." // "params.a" sets one letter
	autoSwitch   = "auto"    // turns sigma=auto on, or off again
)

// Controls returns the settings that have an effect on the focused run and the
// view, in the order of a form, with the values in force.
func (p *Plan) Controls() []Control {
	var controls []Control
	for _, setting := range table {
		if setting.Key == "sigma" {
			controls = append(controls, p.autoControl(setting))
		}
		switch {
		case setting.show == hidden || !setting.applies.met(p, p.View.Run) || p.Fair && setting.Key == "steps":
		case setting.Key == "params":
			controls = append(controls, p.letterControls(setting)...)
		case setting.Key == "constants":
			controls = append(controls, p.constantControls(setting)...)
		case setting.Key == "momentum" && !p.showsMomentum():
		case setting.Key == "schedule":
			controls = append(controls, p.scheduleControls(setting)...)
		default:
			controls = append(controls, p.control(setting))
		}
	}
	return inFormOrder(controls)
}

// focusedKey returns the key that changes a run's setting in the focused run.
func (p *Plan) focusedKey(name string) string {
	if name == "budget" && p.Fair {
		return name
	}
	return p.keyFor(p.View.Run, name)
}

func (p *Plan) control(s Setting) Control {
	c := Control{Key: s.Key, Name: s.Key, Label: s.Label, Help: s.Help, Kind: s.kind.control, Value: p.Value(s.Key),
		Placeholder: s.Otherwise, Group: s.Group, Choices: append([]Choice{}, s.kind.choices...),
		Min: s.handy[0], Max: s.handy[1], Log: s.handy[0] > 0 && s.handy[1] >= 100*s.handy[0], Advanced: s.show == advanced}
	c.Quiet = s.show == quiet
	if s.PerRun {
		c.Key, c.Reading = p.focusedKey(s.Key), p.reading(s)
	}
	if s.kind.perLayer && len(p.perRun[p.View.Run][s.Key].numbers) > 1 {
		c.Min, c.Max, c.Kind = 0, 0, "text" // a slider has one number
	}
	if s.kind.whole && c.Kind == "number" {
		c.Step = 1
	}
	c.Unlisted = p.isUnlisted(c)
	c.Advanced = c.Advanced || c.Unlisted
	l := p.Landscape()
	switch s.Key {
	case "landscape":
		if l.Name == "" && l.Data != nil {
			c.Choices = append(c.Choices, Choice{"", "Your data"})
		} else if l.Name == "" {
			c.Choices = append(c.Choices, Choice{"", "Your formula"})
		}
	case "method":
		return p.withFamilies(c)
	case "rule":
		c.Multiline, c.Placeholder = true, "x = x - rate*g"
	case "xkey", "ykey":
		c.Choices = p.sweptChoices(s.Key)
	case "view", "chart", "axis":
		c.Choices = p.offered(c)
	case "particle":
		c.Advanced = p.View.Kind == "data" // where a click picks one
	case "hidden":
		c.Advanced = !isNetwork(l) && !l.Data.Linear // it would replace a model that was chosen with care
		c.Placeholder = "none"
	case "target":
		c.Choices = p.targetChoices()
	case "features":
		return p.withFeatures(c)
	case "positive":
		for _, class := range l.Data.AllClasses {
			c.Choices = append(c.Choices, Choice{class, class})
		}
		c.Advanced = len(c.Choices) == 2
	case "label":
		c.Placeholder = p.Labels[p.View.Run]
	case "batch":
		c.Advanced = l.Data == nil
	case "kernel":
		c.Advanced = !smoothed(p.Runs[p.View.Run])
	}
	return c
}

func (p *Plan) autoControl(sigma Setting) Control {
	return Control{Key: p.focusedKey(autoSwitch), Name: autoSwitch, Label: "Automatic",
		Help: "Picks the smoothing, the method and the rates as it goes, within a budget.",
		Kind: "switch", Value: strconv.FormatBool(p.perRun[p.View.Run].is("sigma", "auto")), Group: sigma.Group,
		Choices: []Choice{}}
}

func (p *Plan) letterControls(params Setting) []Control {
	var controls []Control
	for _, letter := range p.Landscape().Params {
		c := Control{Key: letterPrefix + letter.Name, Name: letterPrefix + letter.Name, Label: letter.Label,
			Help: "The value of " + letter.Name + " in the formula.",
			Kind: "slider", Value: Format(letter.Value), Group: params.Group, Choices: []Choice{},
			Min: min(letter.Min, letter.Value), Max: max(letter.Max, letter.Value), Log: letter.Log && letter.Value > 0}
		if c.Label == "" {
			c.Label = letter.Name
		}
		controls = append(controls, c)
	}
	return controls
}
