package window

import (
	"context"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/core/cooperate"
	"mlsgd/core/jobs"
	"mlsgd/render"
	"mlsgd/wasm/app"
)

const (
	// firstFrameWait is how long the page keeps its poster up for a picture that
	// is not yet whole.
	firstFrameWait = time.Second
	// workerSilence is how long a Web Worker may say nothing. One that the
	// browser ends for lack of memory sends no event.
	workerSilence = 5 * time.Second
	// patience is how long a command may keep the thread before it goes on in the background.
	patience = 12 * time.Millisecond
)

// page is the game in a browser. The model is used only from calls out of
// JavaScript and from frames; other goroutines reach it through wake.
type page struct {
	display
	host    js.Value
	meter   *meter
	began   time.Time // the first frame
	whole   bool      // a frame has been drawn that can replace the poster
	ready   bool
	resting bool
	live    chan struct{} // closed once ready
	told    app.State
	hasTold bool

	maxWorkers int // 0 for no limit
	workers    atomic.Int32

	settle   js.Func
	settling sync.Mutex // held from a wake until its settle
}

// Run shows the scene that the page's mlsgdHost names. It returns only on failure.
func Run() error {
	g := &page{host: js.Global().Get("mlsgdHost"), meter: newMeter(), live: make(chan struct{})}
	g.maxWorkers = int(number(g.host.Get("maxWorkers")))
	g.settle = js.FuncOf(func(js.Value, []js.Value) any {
		defer cooperate.Hold()()
		g.settling.Unlock()
		if g.whole {
			g.model.Resume() // a hidden page has no frames
		}
		g.tell()
		return nil
	})
	// The first scene is compiled on this goroutine, which pauses like any other while the poster is up.
	cooperate.Enable(g.meter.begin)
	cores := max(1, int(number(js.Global().Get("navigator").Get("hardwareConcurrency"))))
	if g.maxWorkers > 0 {
		cores = min(cores, g.maxWorkers)
	}
	pool := jobs.NewPool(jobs.PoolConfig{
		Spawn:   g.spawn,
		StandIn: jobs.NewLocalWorker(cooperate.Pause),
		Cores:   cores,
		Silence: workerSilence,
	})
	link := text(g.host.Call("openingScene", overrideFunc))
	model, err := g.open(app.Config{
		Pool: pool, Link: link, Autoplay: g.host.Get("autoplay").Truthy(), Wake: g.wake, Patience: patience,
		Course: hostedCourse(g.host.Get("course")),
	})
	if err != nil {
		return err
	}
	if g.display, err = newDisplay(model); err != nil {
		return err
	}
	g.listen()
	options := runOptions()
	options.InitUnfocused, options.ScreenTransparent = true, true
	return ebiten.RunGameWithOptions(g, options)
}

// open makes the model, while the page offers to cancel a link that is slow to open.
func (g *page) open(config app.Config) (*app.App, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	onCancel := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	defer onCancel.Release()
	withdraw := g.host.Call("offerCancel", onCancel)
	defer withdraw.Invoke()
	return app.New(ctx, config)
}

// LayoutF implements ebiten.LayoutFer. Ebitengine keeps the first pixel ratio
// that it reads, though zooming or another monitor changes it.
func (g *page) LayoutF(width, height float64) (float64, float64) {
	return g.resize(width, height, number(g.host.Call("pixelRatio")), ebiten.MaxImageSize())
}

// Update implements ebiten.Game.
func (g *page) Update() error {
	defer cooperate.Hold()()
	g.meter.begin()
	now := time.Now()
	if g.began.IsZero() {
		g.began = now
	}
	if !g.whole {
		now = g.began // nothing plays behind the poster
	}
	g.model.Tick(now)
	ebiten.SetCursorShape(g.cursor())
	return nil
}

// Draw implements ebiten.Game.
func (g *page) Draw(screen *ebiten.Image) {
	defer cooperate.Hold()()
	if g.paint(screen, func(c render.Canvas) { g.model.Draw(c, g.area, g.scale) }) {
		g.meter.drew = true
	}
	// Heavy work waits for a worker, and workers for the first frame.
	g.whole = g.whole || g.model.Whole() || !jobs.Light(g.model.Plan()) || time.Since(g.began) > firstFrameWait
	g.wake()
}

// wake has the page told of what changed, once Go has handed back the thread.
func (g *page) wake() {
	if g.settling.TryLock() {
		js.Global().Call("queueMicrotask", g.settle)
	}
}

// tell sends the page the fields of the state that have changed.
func (g *page) tell() {
	if !g.whole {
		return
	}
	state := g.model.State()
	var before *app.State
	if g.hasTold {
		before = &g.told
	}
	changes, err := state.Changes(before)
	g.told, g.hasTold = state, true
	if err != nil {
		js.Global().Get("console").Call("error", err.Error())
	} else if changes != nil {
		g.host.Call("onState", string(changes))
	}
	if !g.ready {
		g.ready = true
		g.host.Call("onReady", g.bridge())
		close(g.live)
	}
	// Only from a rest that the game asked for: the page also rests out of view.
	if g.resting && !g.idle() {
		g.resting = false
		g.host.Call("wake")
	}
}

// idle tells the page whether it may hold the frames until it is woken.
func (g *page) idle() bool {
	idle := g.ready && !g.stale && g.model.Idle()
	g.resting = g.resting || idle
	return idle
}

// number reads a JavaScript number, or 0 for anything else.
func number(v js.Value) float64 {
	if v.Type() != js.TypeNumber {
		return 0
	}
	return v.Float()
}

// text reads a JavaScript string, or "" for anything else.
func text(v js.Value) string {
	if v.Type() != js.TypeString {
		return ""
	}
	return v.String()
}
