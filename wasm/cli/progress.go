//go:build !js

package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress returns a function that reports how far work has come, and one to
// call at its end. A bar shows only at a terminal, and only if the work is slow.
func (c *call) progress() (report func(done, total int), finish func()) {
	const patience, notches = 400 * time.Millisecond, 1000
	if f, ok := c.stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return func(int, int) {}, func() {}
	}
	began := time.Now()
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn is no reason to stop the work: its errors are dropped.
	report = func(done, total int) {
		if bar == nil && time.Since(began) > patience {
			bar = progressbar.NewOptions(notches, progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetWidth(40),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(min(notches*done/max(total, 1), notches-1))
		}
	}
	return report, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
