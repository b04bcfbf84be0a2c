//go:build !js

package window

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel"
)

const (
	// A window in which nothing has happened for drowsy looks for input only
	// once in each nap. That is what keeps it under 2% of a core.
	drowsy = time.Second
	nap    = 80 * time.Millisecond
	// patience is how long a command may hold up a frame.
	patience = 40 * time.Millisecond
)

// Open shows a scene in a window, until that is closed or ctx ends.
func Open(ctx context.Context, s scene.Scene) error {
	pool := jobs.NewPool(jobs.PoolConfig{})
	defer pool.Close()
	g := &desktop{ctx: ctx, woken: make(chan struct{}, 1)}
	model, err := app.New(ctx, app.Config{Pool: pool, Scene: s, Autoplay: true, Patience: patience, Wake: g.wake})
	if err != nil {
		return err
	}
	defer model.Close()
	if g.display, err = newDisplay(model); err != nil {
		return err
	}
	g.panel = panel.New(model)
	defer g.panel.Close()

	width, height := 1360, 860
	if monitor := ebiten.Monitor(); monitor != nil {
		w, h := monitor.Size()
		width, height = max(min(width, w*19/20), 320), max(min(height, h*9/10), 240)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle("mlsgd")
	err = ebiten.RunGameWithOptions(g, runOptions())
	if err != nil && g.painted == nil {
		return fmt.Errorf("the window needs a display, and none could be opened; "+
			"the commands in mlsgd --help work without one\n(%w)", err)
	}
	return err
}

// desktop is the game of the desktop window.
type desktop struct {
	display
	ctx      context.Context
	panel    *panel.Panel
	figure   render.Rect
	mouse    mouse
	keyboard keyboard
	focused  bool
	title    string
	active   time.Time // when something last happened
	woken    chan struct{}
}

func (g *desktop) wake() {
	select {
	case g.woken <- struct{}{}:
	default:
	}
}

// LayoutF implements ebiten.LayoutFer.
func (g *desktop) LayoutF(width, height float64) (float64, float64) {
	ratio := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		ratio = monitor.DeviceScaleFactor()
	}
	return g.resize(width, height, ratio, ebiten.MaxImageSize())
}

// Update implements ebiten.Game.
func (g *desktop) Update() error {
	if g.ctx.Err() != nil {
		return ebiten.Termination
	}
	in := g.keyboard.readInput(g.scale)
	out := g.panel.Update(g.area, in)
	// A window that comes to the front may have lost what was drawn in it.
	focused := ebiten.IsFocused()
	g.stale = g.stale || out.Redraw || out.Figure != g.figure || focused != g.focused
	g.figure, g.focused = out.Figure, focused
	moved := g.mouse.forward(g.model, in, out.Taken)
	g.openDropped()
	g.model.Tick(time.Now())
	g.decorate(out)

	if g.stale || moved || len(in.Keys) > 0 || in.Text != "" || !g.model.Idle() {
		g.active = time.Now()
	}
	if time.Since(g.active) > drowsy {
		select {
		case <-g.woken:
		case <-time.After(nap):
		}
	}
	return nil
}

// Draw implements ebiten.Game.
func (g *desktop) Draw(screen *ebiten.Image) {
	g.paint(screen, func(c render.Canvas) {
		g.model.Draw(c.Clip(g.figure), g.figure, g.scale)
		g.panel.Draw(c)
	})
}

func (g *desktop) decorate(out panel.Output) {
	switch out.Cursor {
	case panel.Hand:
		ebiten.SetCursorShape(ebiten.CursorShapePointer)
	case panel.Beam:
		ebiten.SetCursorShape(ebiten.CursorShapeText)
	default:
		ebiten.SetCursorShape(g.cursor())
	}
	if title := g.model.Plan().Title; title != g.title {
		g.title = title
		ebiten.SetWindowTitle(title + " · mlsgd")
	}
}

// openDropped opens the first file dropped on the window in this frame.
func (g *desktop) openDropped() {
	files := ebiten.DroppedFiles()
	if files == nil {
		return
	}
	name, content, err := readFirst(files)
	if err != nil {
		g.model.Report(fmt.Errorf("the dropped file cannot be read: %w", err))
		return
	}
	g.panel.Open(name, content)
}

func readFirst(files fs.FS) (name string, content []byte, err error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return "", nil, err
	}
	if len(entries) == 0 {
		return "", nil, io.EOF
	}
	name = entries[0].Name()
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular():
		return "", nil, fmt.Errorf("%s is not a file", name)
	case info.Size() > scene.MaxFile:
		return "", nil, fmt.Errorf("%s is larger than %d MB", name, scene.MaxFile>>20)
	}
	content, err = fs.ReadFile(files, name)
	return name, content, err
}
