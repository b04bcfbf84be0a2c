package scene

import (
	"cmp"
	"slices"
)

// formGroups is the order of a form's sections. A method comes before its smoothing, and names matter least.
var formGroups = []string{GroupLandscape, GroupDescent, GroupSmoothing, GroupSwarm, GroupView, GroupScene}

// methodFirst heads the section of the method. Each control decides only what follows it, so that none
// moves while it is in use, and the rate and the steps do not wait below a long rule.
var methodFirst = []string{autoSwitch, "method", "norm", "metric", "rate", "steps", "budget"}

// inFormOrder arranges controls that are in the order of the table.
func inFormOrder(controls []Control) []Control {
	place := func(c Control) int {
		if i := slices.Index(methodFirst, c.Name); i >= 0 {
			return i
		}
		return len(methodFirst)
	}
	for i, c := range controls {
		if slices.Contains(methodFirst, c.Name) {
			controls[i].Group = GroupDescent
		}
	}
	slices.SortStableFunc(controls, func(a, b Control) int {
		byGroup := slices.Index(formGroups, a.Group) - slices.Index(formGroups, b.Group)
		return cmp.Or(byGroup, place(a)-place(b))
	})
	return controls
}

// isUnlisted reports whether a control would only be clutter among the settings.
func (p *Plan) isUnlisted(c Control) bool {
	switch c.Name {
	case "nu", "retune": // the layers and the timeline say the same, so these are only there to be changed back
		return !p.perRun[p.View.Run].given(c.Name)
	case "fair":
		return len(p.Runs) == 1 && !p.Fair
	case "model":
		return isNetwork(p.Landscape())
	case "rotate":
		return p.Landscape().Dim == 1 && c.Value == "0"
	}
	return false
}
