package app

import (
	"slices"

	"mlsgd/core/scene"
)

// Draft is a formula that was refused. It is no part of the scene, but stays in its control until it is
// mended or given up, since it is too much work to type again.
type Draft struct {
	Key     string       `json:"key"`
	Text    string       `json:"text"`
	Problem *scene.Error `json:"problem"` // nil while the text, still being typed, is good

	over string       // the value in force, with which the draft goes
	link *scene.Scene // the refused link that it came in, which mending it opens
}

func isFormula(key string) bool {
	setting, err := scene.SettingOf(key)
	return err == nil && setting.IsFormula()
}

// isTyped reports whether a key takes a formula, or is that of a control in which one is typed.
func (a *App) isTyped(key string) bool {
	return isFormula(key) || slices.ContainsFunc(a.described.state.Controls, func(c scene.Control) bool {
		return c.Kind == "formula" && (c.Key == key || c.Name == key)
	})
}

// keepToMend makes a draft of the formula for which a link is refused. It returns the error that it is given.
func (a *App) keepToMend(link scene.Scene, err error) error {
	if err == nil {
		return nil
	}
	if problem := ProblemOf(err); a.plan != nil && isFormula(problem.Key) && link.Get(problem.Key) != "" {
		link = link.With("moment", "")
		a.draft = &Draft{Key: problem.Key, Text: link.Get(problem.Key), Problem: problem, link: &link}
		a.draft.over = a.plan.Value(problem.Key)
	}
	return err
}

// setFormula takes a formula that is being typed, or is finished. One that is refused in the end leaves
// the scene as it was before the typing, and not at the last few letters that happened to make sense.
func (a *App) setFormula(key, text string, typing bool) error {
	draft := &Draft{Key: key, Text: text}
	if a.draft != nil && a.draft.Key == key {
		draft.link = a.draft.link
	}
	err := a.edit(key, func(p *scene.Plan) scene.Scene {
		if draft.link == nil || text == "" {
			return p.With(key, text)
		}
		mended, _ := scene.FromKeys(map[string]string{key: text}) // the key is known
		return draft.link.Override(mended)
	})
	if err != nil {
		draft.Problem = ProblemOf(err)
	}
	if err != nil && !typing {
		a.revert(key)
	}
	draft.over = a.plan.Value(key)
	a.draft = draft
	if err == nil && !typing {
		a.draft = nil
	}
	return err
}

// dropStaleDraft lets go of a draft once another edit has replaced what it was to replace.
func (a *App) dropStaleDraft() {
	if d := a.draft; d != nil && d.over != a.plan.Value(d.Key) {
		a.draft = nil
	}
}

// draftShown returns the draft, if it has a fault and there is a control to mend it in.
func (a *App) draftShown(controls []scene.Control) *Draft {
	d := a.draft
	if d == nil || d.Problem == nil {
		return nil
	}
	if !slices.ContainsFunc(controls, func(c scene.Control) bool { return c.Key == d.Key || c.Name == d.Key }) {
		return nil
	}
	return d
}
