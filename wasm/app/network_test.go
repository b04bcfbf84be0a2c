package app

import (
	"slices"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/view"
)

func (u *user) choices(name string) (values []string) {
	controls := u.State().Controls
	if i := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == name }); i >= 0 {
		for _, choice := range controls[i].Choices {
			values = append(values, choice.Value)
		}
	}
	return values
}

func TestANetworkOpensOnItsDataAndOffersWhatSuitsIt(t *testing.T) {
	u := start(t, "landscape=xor&particles=4&steps=5")
	tabs := u.choices("view")
	if s := u.State(); s.View != "data" || s.SigmaMax != 0 || slices.Contains(tabs, "basins") {
		t.Errorf("opens on %s, with σ up to %g and the tabs %v", s.View, s.SigmaMax, tabs)
	}
	u.send("set", "view", "map")
	if !u.plan.View.Principal || u.State().SigmaMax == 0 {
		t.Error("the map is not the path's, or cannot be smoothed")
	}
	u.send("set", "view", "data")
	u.send("set", "chart", "losses")
	u.send("set", "landscape", "rosenbrock")
	if tabs = u.choices("view"); u.State().View != "map" || slices.Contains(tabs, "data") {
		t.Errorf("a function has the view %s and the tabs %v", u.State().View, tabs)
	}
}

func TestATapOnATilePicksItsNetwork(t *testing.T) {
	u := start(t, "preset=xor&particles=30&steps=200&moment=200")
	u.area = render.Rect{W: 1300, H: 650}
	tile := u.panel(view.Particles)
	at := tile.Rect.Center()
	u.Point(Pointer{Phase: Press, At: at, Touch: true})
	u.Point(Pointer{Phase: Release, At: at, Touch: true})
	if v := u.plan.View; u.plan.Scene.Get("particle") == "" || v.Particle != tile.ParticleAt(at) || v.Run != tile.Run {
		t.Errorf("the tap leads to %s", u.State().Query)
	}
}
