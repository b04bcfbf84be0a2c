package app

import (
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/view"
)

const bowl = "?formula=x^2%2B3*y^2&sigma=0&method=sgd&rate=0.1&steps=30&"

// notebook is a canvas that keeps the texts and the lines.
type notebook struct {
	blank
	texts []string
	lines [][]render.Point
}

func (n *notebook) Text(text string, _ render.Point, _ render.TextStyle) {
	n.texts = append(n.texts, text)
}
func (n *notebook) Stroke(line []render.Point, _ render.Stroke) {
	if len(line) > 0 {
		n.lines = append(n.lines, slices.Clone(line))
	}
}
func (n *notebook) Clip(render.Rect) render.Canvas { return n }

func (u *user) picture() *notebook {
	u.rest()
	n := &notebook{}
	u.Draw(n, u.area, 1)
	return n
}

func pixelOf(p view.Panel, x, y float64) render.Point {
	return render.Point{X: p.X.At(x), Y: p.Y.At(y)}
}

func (u *user) dragThrough(touch bool, places ...render.Point) {
	u.Point(Pointer{Phase: Press, At: places[0], Touch: touch})
	for _, at := range places[1:] {
		u.Point(Pointer{Phase: Move, At: at, Touch: touch})
		u.rest()
	}
	u.Point(Pointer{Phase: Release, At: places[len(places)-1], Touch: touch})
}

func (u *user) expectNear(got []float64, want ...float64) {
	u.t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.03 }) {
		u.t.Errorf("got %v, want %v", got, want)
	}
}

func TestDraggingAStartIsOneEdit(t *testing.T) {
	for _, particles := range []string{"1", "50"} {
		u := start(t, bowl+"box=-2,2&start=1,1&particles="+particles)
		p, before := u.panel(view.Map), u.State().Query
		u.dragThrough(false, pixelOf(p, 1, 1), pixelOf(p, 0, 1.5), pixelOf(p, -1.5, -1))
		u.expectNear(u.plan.Runs[0].Start, -1.5, -1)
		if s := u.rest(); s.Edits != 1 || s.Moved || s.Dropped {
			t.Errorf("%d edits, to %s", s.Edits, s.Query)
		}
		if u.send("undo", "", ""); u.State().Query != before {
			t.Errorf("undo gives %s, want %s", u.State().Query, before)
		}
	}
}

func TestAHeldStartShowsItsWholePathWhilePaused(t *testing.T) {
	u := start(t, bowl+"box=-2,2&start=1,1&particles=1&moment=0")
	p := u.panel(view.Map)
	from, end := pixelOf(p, -1.5, 1), pixelOf(p, 0, 0)
	u.Point(Pointer{Phase: Press, At: pixelOf(p, 1, 1)})
	u.Point(Pointer{Phase: Move, At: from})
	near := func(a, b render.Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 2 }
	isWhole := func(line []render.Point) bool { return near(line[0], from) && near(line[len(line)-1], end) }
	if !slices.ContainsFunc(u.picture().lines, isWhole) || u.moment() != 0 {
		t.Errorf("no line leads from the pointer to the minimum, at moment %d", u.moment())
	}
}

func TestDraggingADroppedParticle(t *testing.T) {
	u := start(t, bowl+"box=-2,2&particles=50&drop=1,1;-1,1")
	p := u.panel(view.Map)
	beside := pixelOf(p, -1, 1)
	beside.X += 15 // within a finger's reach, and beyond a mouse's
	to := pixelOf(p, -1, -1)
	to.X += 15
	u.dragThrough(true, beside, to)
	u.expectNear(slices.Concat(u.plan.View.Dropped...), 1, 1, -1, -1)

	u.dragThrough(false, to, beside)
	u.expectNear(slices.Concat(u.plan.View.Dropped...), 1, 1, -1, -1)
	if !u.rest().Moved {
		t.Error("a drag elsewhere does not pan")
	}

	// By the particle itself, which has come to the minimum.
	u = start(t, bowl+"box=-2,2&particles=50&drop=1,1")
	p = u.panel(view.Map)
	u.dragThrough(false, pixelOf(p, 0, 0), pixelOf(p, 1, -1))
	u.expectNear(u.plan.View.Dropped[0], 1, -1)
}

func TestDraggingARandomStartDrawsOutOneParticle(t *testing.T) {
	u := start(t, bowl+"box=-2,2&particles=3")
	p := u.panel(view.Map)
	u.dragThrough(false, p.Handles[1].At, pixelOf(p, 0, 0), pixelOf(p, 1, -1))
	u.expectNear(slices.Concat(u.plan.View.Dropped...), 1, -1)
}

func TestDraggingOnACurveAndInASlice(t *testing.T) {
	u := start(t, "?formula=x^2&box=-2,2&start=1&particles=1&sigma=0&steps=10")
	p := u.panel(view.Curve)
	u.dragThrough(false, pixelOf(p, 1, 1), pixelOf(p, -1.5, 3))
	u.expectNear(u.plan.Runs[0].Start, -1.5)

	u = start(t, "?formula=x^2%2By^2%2Bz^2&box=-2,2&start=1,0.5,1&slice=3,1&particles=1&sigma=0&steps=10")
	p = u.panel(view.Map)
	u.dragThrough(false, pixelOf(p, 1, 1), pixelOf(p, -1, 1.5))
	u.expectNear(u.plan.Runs[0].Start, 1.5, 0.5, -1)
}

func TestAFramedPathKeepsStillUnderTheHand(t *testing.T) {
	u := start(t, bowl+"start=1,1&particles=1")
	p := u.panel(view.Map)
	if w := p.Window; !w.Contains([]float64{0, 0}) || !w.Contains([]float64{1, 1}) || w.Widest() > 1.3 {
		t.Fatalf("the path from (1, 1) to (0, 0) is framed by %v", w)
	}
	u.dragThrough(false, pixelOf(p, 1, 1), pixelOf(p, 0.5, 0.4))
	u.expectNear(u.panel(view.Map).Under(pixelOf(p, 0.5, 0.4)), u.plan.Runs[0].Start...)

	u.send("undo", "", "")
	u.rest()
	u.send("zoom", "", "2")
	u.expectNear([]float64{u.plan.View.Window[0].Width()}, p.Window[0].Width()/2)
}

func TestPointingReadsWhatIsDrawn(t *testing.T) {
	// Smoothing adds σ² to the mean of each square.
	for _, c := range []struct {
		link string
		kind view.PanelKind
		want []string
	}{
		{bowl + "box=-2,2&beside=true", view.Map, []string{"x = 1, y = 0.5", "f = 1.75", "∇f = (2, 3)"}},
		{bowl + "box=-2,2&smooth=0.5", view.Map, []string{"= 2.75", "= (2, 3)", "smoothed with σ = 0.5"}},
		{"?formula=x^3&box=-2,2&sigma=0&steps=1", view.Curve, []string{"x = 1", "f = 1", "∇f = 3"}},
	} {
		u := start(t, c.link+"&particles=20")
		u.area.W = 900
		u.Point(Pointer{Phase: Move, At: pixelOf(u.panel(c.kind), 1, 0.5)})
		texts := strings.Join(u.picture().texts, "\n") + "\n"
		for _, want := range c.want {
			if !strings.Contains(texts, want+"\n") {
				t.Errorf("%s: no %q in %q", c.link, want, texts)
			}
		}
	}
}

func TestAClickOnAHandlePicksWhoseHessianIsShown(t *testing.T) {
	u := start(t, "?formula=x^3%2By^2&box=-2,2&sigma=0&steps=1&particles=20&hessian=true&drop=-1,0;1,0&moment=0")
	if texts := u.picture().texts; !slices.Contains(texts, "λ = 6 and 2, κ = 3") {
		t.Errorf("at the last one dropped: %q", texts)
	}
	u.dragThrough(false, pixelOf(u.panel(view.Map), -1, 0))
	if texts := u.picture().texts; !slices.Contains(texts, "λ = −6 and 2: saddle-shaped") {
		t.Errorf("at the picked one: %q", texts)
	}
}

func TestArrowsPointDownhill(t *testing.T) {
	const scene = bowl + "box=-2,2&particles=20&moment=0"
	without := len(start(t, scene).picture().lines)
	u := start(t, scene+"&arrows=true")
	p, lines, downhill := u.panel(view.Map), u.picture().lines, 0
	for _, line := range lines {
		from, to := invert(p, line[0]), invert(p, line[len(line)-1])
		gx, gy, dx, dy := from[0]+to[0], 3*(from[1]+to[1]), to[0]-from[0], to[1]-from[1]
		if cosine := (gx*dx + gy*dy) / math.Hypot(gx, gy) / math.Hypot(dx, dy); len(line) == 2 && cosine < -0.95 {
			downhill++
		}
	}
	if arrows := len(lines) - without; arrows < 30 || downhill < arrows {
		t.Errorf("%d of %d arrows point along −∇f", downhill, arrows)
	}
}

func TestTheChartStandsBesideTheMapOrUnderIt(t *testing.T) {
	for width, isBeside := range map[float64]bool{1200: true, 390: false} {
		u := start(t, bowl+"particles=20&beside=true")
		u.area = render.Rect{W: width, H: 600}
		ground, chart := u.panel(view.Map).Rect, u.panel(view.Other).Rect
		if chart.Empty() || (chart.X > ground.Right()) != isBeside || (chart.Y > ground.Bottom()) == isBeside {
			t.Errorf("at %g pixels the map is at %v and the chart at %v", width, ground, chart)
		}
	}
}

func TestASwarmThatGathersElsewhereIsCaptionedWithItsPlace(t *testing.T) {
	u := start(t, "?formula=(x-2)^2%2B(y-1.5)^2&sigma=0&rate=0.1&steps=100&particles=20&rule="+
		url.QueryEscape("u = x - rate*g; x = u/max(1, norm(u))"))
	if texts := u.picture().texts; !slices.Contains(texts, "all at (0.8, 0.6)") {
		t.Errorf("%q", texts)
	}
}

func TestTheCaptionOfAGatheredSwarmIsRoundedToTheBox(t *testing.T) {
	u := start(t, "?formula=(x-2)^2&sigma=0&rate=0.1&steps=100&particles=20&rule="+url.QueryEscape("x = x/2"))
	if texts := u.picture().texts; !slices.Contains(texts, "all at 0") {
		t.Errorf("%q", texts)
	}
}
