package app

import (
	"image"
	"testing"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/render"
	"mlsgd/render/view"
)

// blank is a canvas that keeps nothing.
type blank struct{}

func (blank) Fill([]render.Point, render.Color)           {}
func (blank) Stroke([]render.Point, render.Stroke)        {}
func (blank) Dots([]render.Point, render.Dot)             {}
func (blank) Text(string, render.Point, render.TextStyle) {}
func (blank) Heat(render.Rect, *render.Heat)              {}
func (blank) Image(render.Rect, *image.NRGBA)             {}
func (blank) Mesh([]render.Vertex)                        {}
func (b blank) Clip(render.Rect) render.Canvas            { return b }

// user drives an App as a window would, on a clock of its own.
type user struct {
	*App
	t    *testing.T
	now  time.Time
	area render.Rect
}

func start(t *testing.T, link string) *user {
	t.Helper()
	return startOn(t, jobs.PoolConfig{}, link)
}

func startOn(t *testing.T, workers jobs.PoolConfig, link string) *user {
	t.Helper()
	pool := jobs.NewPool(workers)
	a, err := New(t.Context(), Config{Pool: pool, Link: link, Autoplay: true, Wake: func() {}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	t.Cleanup(a.Close)
	return &user{App: a, t: t, now: time.Now(), area: render.Rect{W: 500, H: 300}}
}

func (u *user) send(do, key, value string) {
	u.t.Helper()
	if err := u.Do(Command{do, key, value}); err != nil {
		u.t.Fatalf("%s %s %s: %v", do, key, value, err)
	}
}

// wait lets time pass as on a machine so fast that the swarm is never late.
func (u *user) wait(d time.Duration) {
	const frame = 50 * time.Millisecond
	for end := u.now.Add(d); u.now.Before(end); {
		for u.player.View().Working {
			time.Sleep(50 * time.Microsecond)
		}
		u.now = u.now.Add(frame)
		u.Tick(u.now)
	}
}

// rest draws frames until there is nothing more to do.
func (u *user) rest() State {
	u.t.Helper()
	for deadline := time.Now().Add(time.Minute); !u.Idle(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatal("the model never comes to rest")
		}
		u.wait(time.Second)
		if u.Changed() {
			u.Draw(blank{}, u.area, 1)
		}
	}
	return u.State()
}

// panel returns the first panel of a kind, once the picture is at rest.
func (u *user) panel(kind view.PanelKind) view.Panel {
	u.t.Helper()
	u.rest()
	for _, p := range u.panels {
		if p.Kind == kind {
			return p
		}
	}
	u.t.Fatalf("no panel of kind %d among %v", kind, u.panels)
	return view.Panel{}
}

func (u *user) control(name string) (key, value string) {
	for _, c := range u.State().Controls {
		if c.Name == name {
			return c.Key, c.Value
		}
	}
	u.t.Fatalf("no control %s", name)
	return "", ""
}
