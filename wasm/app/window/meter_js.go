package window

import (
	"runtime"
	"syscall/js"
	"time"
)

// meterFrames is how many frames the meter remembers.
const meterFrames = 240

// meter times the main thread. All that Go does between two drawn frames counts
// toward the later one: input, messages from workers and Ebitengine's own work.
type meter struct {
	end     js.Func
	began   time.Time // of the task under way; zero between tasks
	drew    bool
	spent   time.Duration
	longest time.Duration
	frames  int
	recent  []time.Duration
}

func newMeter() *meter {
	m := &meter{}
	m.end = js.FuncOf(func(js.Value, []js.Value) any {
		took := time.Since(m.began)
		m.began, m.spent, m.longest = time.Time{}, m.spent+took, max(m.longest, took)
		if m.drew {
			m.recent = append(m.recent[max(0, len(m.recent)+1-meterFrames):], m.spent)
			m.frames, m.spent, m.drew = m.frames+1, 0, false
		}
		return nil
	})
	return m
}

// begin starts timing, until Go hands the thread back to the browser.
func (m *meter) begin() {
	if m.began.IsZero() {
		m.began = time.Now()
		js.Global().Call("queueMicrotask", m.end)
	}
}

// stats is what the bridge tells benchmarks and tests.
type stats struct {
	Frames    int       `json:"frames"`
	FrameMs   []float64 `json:"frameMs"`
	LongestMs float64   `json:"longestMs"`
	SigmaMs   []float64 `json:"sigmaMs"` // from a move of the σ slider to its picture
	Workers   int       `json:"workers"`
	HeapBytes uint64    `json:"heapBytes"` // in use after a collection
	Idle      bool      `json:"idle"`      // the picture is finished, and nothing is under way
}

func (g *page) stats(reset bool) stats {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	m := g.meter
	s := stats{
		Frames: m.frames, FrameMs: milliseconds(m.recent...), LongestMs: milliseconds(m.longest)[0],
		SigmaMs: milliseconds(g.model.SigmaDelays(reset)...), Workers: g.model.Pool().Workers(), HeapBytes: memory.HeapAlloc,
		Idle: !g.stale && g.model.Idle(),
	}
	if reset {
		m.frames, m.recent, m.longest, m.spent = 0, nil, 0, 0
	}
	return s
}

func milliseconds(durations ...time.Duration) []float64 {
	ms := make([]float64, len(durations))
	for i, d := range durations {
		ms[i] = float64(d.Microseconds()) / 1000
	}
	return ms
}
