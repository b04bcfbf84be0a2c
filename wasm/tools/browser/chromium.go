package browser

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// ErrNoChromium means that there is no browser to drive.
var ErrNoChromium = errors.New("no Chromium found: install it, or set CHROMIUM to its path")

// Chromium is a running headless browser with software WebGL.
type Chromium struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Launch starts the browser that the variable CHROMIUM names, or else the one on the PATH.
// The switches are given to it besides the usual ones.
func Launch(ctx context.Context, switches ...string) (*Chromium, error) {
	path := cmp.Or(os.Getenv("CHROMIUM"), lookUp("chromium"), lookUp("chromium-browser"), lookUp("google-chrome"))
	if path == "" {
		return nil, ErrNoChromium
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	for _, name := range switches {
		options = append(options, chromedp.Flag(name, true))
	}
	allocator, stop := chromedp.NewExecAllocator(ctx, options...)
	root, cancel := chromedp.NewContext(allocator)
	c := &Chromium{ctx: root, stop: func() { cancel(); stop() }}
	if err := chromedp.Do(root); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func lookUp(program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		return ""
	}
	return path
}

// Close ends the browser and all its pages.
func (c *Chromium) Close() { c.stop() }

// CPUSeconds is the processor time used so far by the processes that run and draw pages.
func (c *Chromium) CPUSeconds() (float64, error) {
	info, err := chromedp.CallBrowser(c.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	seconds := 0.0
	for _, process := range info.ProcessInfo {
		if process.Type == "renderer" || process.Type == "GPU" {
			seconds += process.CPUTime
		}
	}
	return seconds, err
}
