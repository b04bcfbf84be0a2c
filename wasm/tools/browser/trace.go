package browser

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// traceEvent is an entry of Chromium's trace.
type traceEvent struct {
	Name       string
	Pid, Tid   int
	ThreadTime int64 `json:"tdur"` // in microseconds
}

// LongestTask is the processor time of the longest task on the page's main thread during some work.
// Unlike the clock, it leaves out the time in which other threads had the core.
func (p *Page) LongestTask(work func() error) (longest time.Duration, err error) {
	const mark = "main thread"
	events, err := p.trace(func() error {
		return errors.Join(p.Eval(`performance.mark("`+mark+`")`, nil), work())
	})
	var main traceEvent
	for _, e := range events {
		if e.Name == mark {
			main = e
		}
	}
	for _, e := range events {
		if e.Pid == main.Pid && e.Tid == main.Tid {
			longest = max(longest, time.Duration(e.ThreadTime)*time.Microsecond)
		}
	}
	return longest, err
}

// trace records the tasks and the page's marks during some work.
func (p *Page) trace(work func() error) (events []traceEvent, err error) {
	ctx, cancel := context.WithCancel(p.Context)
	defer cancel()
	complete := make(chan struct{})
	err = chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *tracing.EventDataCollected:
			for _, value := range event.Value {
				var e traceEvent
				if json.Unmarshal(value, &e) == nil {
					events = append(events, e)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	})
	if err != nil {
		return nil, err
	}
	config := &tracing.TraceConfig{
		IncludedCategories: []string{"toplevel", "blink.user_timing"}, ExcludedCategories: []string{"*"},
	}
	if _, err := chromedp.Call(ctx, tracing.Start, tracing.StartParams{TraceConfig: config}); err != nil {
		return nil, err
	}
	failed := work()
	if _, err := chromedp.Call(ctx, tracing.End, cdp.Empty{}); err != nil {
		return nil, errors.Join(failed, err)
	}
	select {
	case <-complete:
		return events, failed
	case <-time.After(Patience):
		return nil, errors.New("the trace did not arrive")
	}
}
