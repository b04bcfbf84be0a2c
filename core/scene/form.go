package scene

import (
	"cmp"
	"slices"
)

// GroupStep is a section of forms only. It has what is left of GroupDescent after methodFirst.
const GroupStep = "Each step"

// formGroups is the order of a form's sections. The widths do not wait below a long rule, and names matter least.
var formGroups = []string{GroupLandscape, GroupDescent, GroupSmoothing, GroupStep, GroupSwarm, GroupView, GroupScene}

// methodFirst is what a form has in GroupDescent. Each control decides only what follows it, so that none
// moves while it is in use.
var methodFirst = []string{autoSwitch, "method", "norm", "metric", "rate", "steps", "budget"}

// IsOfOneRun reports whether a form's section edits the focused run alone.
func IsOfOneRun(group string) bool {
	return group == GroupDescent || group == GroupSmoothing || group == GroupStep
}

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
		} else if c.Group == GroupDescent {
			controls[i].Group = GroupStep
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
