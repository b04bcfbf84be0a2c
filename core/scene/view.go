package scene

import (
	"slices"
	"strconv"

	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
)

func (p *Plan) compileView() error {
	v, l := p.common, p.Landscape()
	if err := v.completeView(l); err != nil {
		return err
	}
	v.show("log", strconv.FormatBool(!v.is("chart", "arrived")))
	p.View = View{
		Kind: v["view"].text, Chart: v["chart"].text, Axis: v["axis"].text, Log: v.on("log"), Theory: v["theory"].text,
		Overlay: v.on("overlay"), Titled: v.on("titled"),
		Theme: v["theme"].text, Speed: v.number("speed"), Orbit: [3]float64(v["orbit"].numbers),
		Smooth: -1, Moment: -1, Run: len(p.Runs) - 1, Particle: v.whole("particle"),
	}
	view := &p.View
	view.Principal = view.Kind == "map" && l.Dim > 2 && v.is("plane", "principal")
	isFlatMap := withFlatMap.met(p, 0)
	view.Arrows, view.Hessian, view.Beside = isFlatMap && v.on("arrows"), isFlatMap && v.on("hessian"), v.on("beside")
	view.Framed = isFlatMap && p.Runs[0].Particles == 1 && !v.given("window", "box")
	if v.given("smooth") {
		view.Smooth = v.number("smooth")
	}
	if v.given("moment") {
		view.Moment = min(v.whole("moment"), p.Length())
	}
	if v.given("focus") {
		if view.Run = v.whole("focus") - 1; view.Run >= len(p.Runs) {
			return refuse("focus", "focus takes a run from 1 to %d, not %d", len(p.Runs), view.Run+1)
		}
	}

	points := v["drop"].numbers
	if len(points)%l.Dim != 0 || len(points) > MaxDropped*l.Dim {
		return refuse("drop", "drop takes up to %d points of %s each, not %s", MaxDropped,
			numeric.Plural(l.Dim, "number"), numeric.Plural(len(points), "number"))
	}
	view.Dropped = slices.Collect(slices.Chunk(points, l.Dim))
	if view.Hessian && !v.given("particle") && len(view.Dropped) > 0 {
		view.Particle = p.Runs[0].Particles + len(view.Dropped) - 1
		v["particle"] = value{text: strconv.Itoa(view.Particle)}
	}
	if count := p.Runs[0].Particles + len(view.Dropped); view.Particle >= count {
		return refuse("particle", "particle takes a whole number from 0 to %d, not %d", count-1, view.Particle)
	}
	if err := p.compileSweep(); err != nil {
		return err
	}
	return p.compileWindow(l)
}

func (p *Plan) compileWindow(l *landscape.Landscape) error {
	v, view := p.common, &p.View
	axes := min(l.Dim, 2)
	for axis, coordinate := range v["slice"].numbers {
		if v.given("slice") && int(coordinate) > l.Dim {
			return refuse("slice", "slice takes two of the landscape's %s, not %s",
				numeric.Plural(l.Dim, "coordinate"), quote(v["slice"].text))
		}
		view.Slice[axis] = min(int(coordinate), l.Dim) - 1
	}
	window := boxOf(v["window"].numbers)
	if len(window) > axes {
		return refuse("window", "window takes lo,hi for at most %s here, not %d",
			numeric.Plural(axes, "coordinate"), len(window))
	}
	for axis := range axes {
		if window == nil {
			view.Window = append(view.Window, l.Box[view.Slice[axis]])
		} else {
			view.Window = append(view.Window, window[axis%len(window)])
		}
	}
	return nil
}
