package panel

import (
	"strings"
	"testing"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// user works the panel of a real model, with no window.
type user struct {
	*Panel
	t      *testing.T
	window render.Rect
	at     render.Point
}

type memory struct{ text string }

func (m *memory) Copy(text string) { m.text = text }
func (m *memory) Paste() string    { return m.text }

func start(t *testing.T, link string) *user {
	t.Helper()
	pool := jobs.NewPool(jobs.PoolConfig{})
	model, err := app.New(t.Context(), app.Config{Pool: pool, Link: link + "&particles=20", Wake: func() {}})
	if err != nil || model.State().Problem != nil {
		t.Fatal(err, model.State().Problem)
	}
	u := &user{Panel: New(model), t: t, window: render.Rect{W: 1300, H: 1600}}
	t.Cleanup(pool.Close)
	t.Cleanup(model.Close)
	t.Cleanup(u.Close)
	u.ui.Clipboard, u.folder = &memory{}, t.TempDir()
	u.frame(Input{})
	return u
}

func (u *user) frame(in Input) Output {
	in.Pointer = u.at
	return u.Update(u.window, in)
}

func (u *user) where(id string) render.Rect {
	u.t.Helper()
	box, found := u.ui.Where(id)
	if !found {
		u.t.Fatalf("no control %q; the window says: %s", id, u.reads())
	}
	return box
}

func (u *user) click(ids ...string) {
	u.t.Helper()
	for _, id := range ids {
		u.at = u.where(id).Center()
		u.frame(Input{Down: true})
		u.frame(Input{})
	}
}

func (u *user) press(keys ...string) {
	for _, key := range keys {
		if plain, shifted := strings.CutPrefix(key, "Shift+"); len(key) > 1 {
			u.frame(Input{Keys: []string{plain}, Shift: shifted})
		} else {
			u.frame(Input{Text: key})
		}
	}
}

// fill replaces a field's text, and presses Enter.
func (u *user) fill(id, text string) {
	u.t.Helper()
	u.click(id)
	u.frame(Input{Keys: []string{"Ctrl+a", "Enter"}, Text: text})
}

// finish waits for the file being written.
func (u *user) finish() {
	for u.task != nil {
		time.Sleep(time.Millisecond)
		u.frame(Input{})
	}
}

func (u *user) wants(key, value string) {
	u.t.Helper()
	if got := u.host.Plan().Value(key); got != value {
		u.t.Fatalf("%s is %q, want %q; the window says: %s", key, got, value, u.reads())
	}
}

func (u *user) sees(text string) {
	u.t.Helper()
	if !strings.Contains(u.reads(), text) {
		u.t.Fatalf("%q is not among: %s", text, u.reads())
	}
}

// reads is all the text on the panel.
func (u *user) reads() string {
	r := &reader{}
	u.Draw(r)
	return strings.Join(r.lines, " ")
}

type reader struct {
	ui.Blank
	lines []string
}

func (r *reader) Text(s string, _ render.Point, _ render.TextStyle) { r.lines = append(r.lines, s) }
func (r *reader) Clip(render.Rect) render.Canvas                    { return r }
