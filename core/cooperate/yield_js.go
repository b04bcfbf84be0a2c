package cooperate

import (
	"runtime"
	"syscall/js"
	"time"
)

const (
	// timeSlice is how long a computation may keep the thread.
	timeSlice = 8 * time.Millisecond
	// itemsPerCheck spaces out the readings of the clock, each of which is a call into JavaScript.
	itemsPerCheck = 256
	// longestPause ends a pause in which the browser gets no turn, because one of its calls into Go
	// is waiting for a lock that the paused goroutine has.
	longestPause = 200 * time.Millisecond
)

// There is one thread, so these need no lock.
var (
	enabled    bool
	sender     js.Value
	turns      = make(chan struct{})
	sliceBegan time.Time
	items      int
	holds      int
)

// Enable makes Yield work. It calls onResume as each pause ends.
func Enable(onResume func()) {
	// Unlike a timeout, a message is not delayed in a hidden tab. A sleep would not do either:
	// Go keeps the thread for as long as some timer of its own is due.
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		onResume()
		select {
		case turns <- struct{}{}:
		default:
		}
		return nil
	}))
	enabled, sender, sliceBegan = true, channel.Get("port2"), time.Now()
}

// Hold keeps the thread from the browser until release is called. A frame needs that, and so does a
// call from JavaScript, which cannot wait for the event loop.
func Hold() (release func()) {
	holds++
	return func() { holds-- }
}

// Yield gives way to the interface if that is due.
func Yield() {
	switch {
	case !enabled || time.Since(sliceBegan) < timeSlice:
	case holds > 0:
		runtime.Gosched() // the holder may be waiting for its turn
	default:
		Pause()
	}
}

// YieldAfter is Yield for a tight loop, which has just handled so many small items.
func YieldAfter(count int) {
	items += count
	if items >= itemsPerCheck {
		items = 0
		Yield()
	}
}

// Pause waits until the browser has had a turn.
func Pause() {
	sender.Call("postMessage", nil)
	limit := time.NewTimer(longestPause)
	defer limit.Stop()
	select {
	case <-turns:
	case <-limit.C:
	}
	sliceBegan = time.Now()
}
