package scene

import (
	"slices"

	"mlsgd/core/landscape"
)

// ofData are the values of the view's settings that only a fit to data can take.
var ofData = map[string][]string{"view": {"data"}, "chart": {"curves", "losses"}, "axis": {"epochs"}}

// notForNetworks are the views that rest on a slice of two coordinates, or on one minimum.
var notForNetworks = []string{"surface", "continuation", "theory", "basins"}

var (
	withPrincipalChoice = condition{"view=map in more than two dimensions", func(p *Plan, _ int) bool {
		return p.Landscape().Dim > 2 && p.View.Kind == "map"
	}}
	withSlice = condition{"more than two dimensions, and a view of two of them", func(p *Plan, _ int) bool {
		return p.Landscape().Dim > 2 && !p.View.Principal && !p.common.is("view", "data", "chart", "sweep")
	}}
	withTerrain = condition{"view=map or view=surface", func(p *Plan, _ int) bool {
		return p.common.is("view", "map", "surface")
	}}
	withFlatMap = condition{"view=map, of two coordinates", func(p *Plan, _ int) bool {
		return p.View.Kind == "map" && p.Landscape().Dim > 1 && !p.View.Principal
	}}
	withPickedParticle = condition{"view=step, view=data, hessian or plane=principal", func(p *Plan, _ int) bool {
		several := p.Runs[0].Particles+len(p.View.Dropped) > 1
		return p.View.Principal || p.View.Hessian && several || p.common.is("view", "step", "data")
	}}
	withCurves = condition{"view=chart, but for chart=losses", func(p *Plan, _ int) bool {
		return p.View.Kind == "chart" && p.View.Chart != "losses"
	}}
)

// keptWithData is the fit of a setting that has values in ofData.
func keptWithData(key string) fit {
	return keptIf(func(d draft, v value) bool {
		return d.landscape().Data != nil || !slices.Contains(ofData[key], v.text)
	})
}

func classifies(l *landscape.Landscape) bool { return l.Data != nil && l.Data.LossFunction.Classifies }

// completeView refuses the views that the landscape cannot have, and fills in those that suit it best.
func (v values) completeView(l *landscape.Landscape) error {
	for _, key := range []string{"view", "chart", "axis"} {
		if l.Data == nil && v.is(key, ofData[key]...) {
			return refuse(key, "%s=%s needs data to fit", key, v[key].text)
		}
	}
	wantsMap := v.given("slice") || v.given("plane")
	if !v.given("view") && !wantsMap && (isNetwork(l) || classifies(l) && len(l.Data.Features) > 1) {
		v["view"] = value{text: "data"}
	}
	if !v.given("chart") && l.Data != nil && (isNetwork(l) || l.Data.Test != nil) {
		v["chart"] = value{text: "curves"}
	}
	// These are all drawn on a slice.
	if v.given("slice") || v.given("window") || v.given("drop") || v.on("overlay") ||
		v.on("arrows") || v.on("hessian") || l.Dim <= 2 {
		v.show("plane", "slice")
	}
	v.show("plane", "principal")
	return nil
}

// offered keeps the choices of a view's setting that mean something for the landscape, and the one in force.
func (p *Plan) offered(c Control) []Choice {
	l := p.Landscape()
	return slices.DeleteFunc(c.Choices, func(choice Choice) bool {
		switch {
		case choice.Value == c.Value:
			return false
		case c.Name == "view" && choice.Value == "data":
			return !isNetwork(l) && !classifies(l) // the map has any other fit beside it
		case slices.Contains(ofData[c.Name], choice.Value):
			return l.Data == nil
		}
		return isNetwork(l) && (slices.Contains(notForNetworks, choice.Value) || choice.Value == "error")
	})
}
