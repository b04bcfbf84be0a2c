package scene

import "errors"

// refitted withdraws what the edit of a key has left without sense. The edit itself stays, to be
// refused by Compile if it is at fault.
func (s Scene) refitted(edited string) Scene {
	s = s.withLandscapeRefitted(edited)
	for {
		next := s.withFirstMisfitMended(edited)
		if next.Equal(s) {
			return s
		}
		s = next
	}
}

// withLandscapeRefitted withdraws the options that the edited landscape says it cannot take. A row
// gives way only to those above it in the table, and a typed formula to none.
func (s Scene) withLandscapeRefitted(edited string) Scene {
	p, err := resolve(s)
	var refusal *Error
	if !errors.As(err, &refusal) || p == nil || !p.common.given(refusal.Key) {
		return s
	}
	_, name := splitKey(edited)
	option := table[positions[refusal.Key]]
	if positions[option.Key] <= positions[name] || option.IsFormula() {
		return s
	}
	s = s.without(shared, option.Key).withLandscapeRefitted(edited)
	if rest, err := resolve(s); err == nil && option.fit != nil {
		return s.set(option.Key, option.fit(rest.draft(nil), p.common[option.Key]))
	}
	return s
}

// withFirstMisfitMended applies only the first fit that changes a value, as the later ones may rest on it.
func (s Scene) withFirstMisfitMended(edited string) Scene {
	p, err := resolve(s)
	if err != nil {
		return s
	}
	if name, text := p.draft(nil).misfit(edited, shared); name != "" {
		return s.replaced(shared, name, text)
	}
	editedRun, editedName := splitKey(edited)
	setting := table[positions[editedName]]
	reachesRuns := setting.PerRun || setting.Group == GroupLandscape
	if !reachesRuns || p.checkSwarm() != nil || p.completeRuns() != nil {
		return s
	}
	for run, v := range p.perRun {
		if editedRun != shared && editedRun != run {
			continue
		}
		if name, text := p.draft(v).misfit(edited, run); name != "" {
			return s.replaced(p.owner(run), name, text)
		}
	}
	return s
}

// misfit returns the first of a run's settings, or of the shared ones, that does not fit whole, and what is left of it.
func (d draft) misfit(edited string, run int) (name, text string) {
	for _, setting := range table {
		v := d.values[setting.Key]
		isEdited := edited == setting.Key || edited == KeyOf(run, setting.Key)
		if setting.fit == nil || v.key == "" || isEdited || setting.PerRun == (run == shared) {
			continue
		}
		if text := setting.fit(d, v); text != v.text {
			return setting.Key, text
		}
	}
	return "", ""
}

func (s Scene) replaced(run int, name, text string) Scene {
	if text == "" {
		return s.without(run, name)
	}
	return s.set(KeyOf(run, name), text)
}
