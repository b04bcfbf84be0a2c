//go:build !js

package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"mlsgd/core/scene"
	"mlsgd/wasm/tools/browser"
	"mlsgd/wasm/tools/build"
)

// probes defines globalThis.bench in every document.
//
//go:embed probes.js
var probes string

// rig is the product, built and running.
type rig struct {
	site     *browser.Site
	host     *httptest.Server // the site, and at / a course page that frames it
	chromium *browser.Chromium
	folder   string
	binary   string
}

func newRig() (r *rig, err error) {
	ctx := context.Background()
	r = &rig{}
	if r.site, err = browser.BuildSite(ctx, false); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle(browser.SubPath, r.site.Handler())
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		const page = `<!doctype html><iframe width=900 height=600 src="%s?autoplay=0"></iframe>`
		_, _ = fmt.Fprintf(w, page, browser.SubPath)
	})
	r.host = httptest.NewServer(mux)
	target := build.Target{OS: runtime.GOOS, Arch: runtime.GOARCH}
	if r.folder, err = os.MkdirTemp("", "mlsgd-bench-"); err == nil {
		r.binary = filepath.Join(r.folder, target.Executable())
		err = r.site.Binary(ctx, target, r.binary)
	}
	if err == nil {
		r.chromium, err = browser.Launch(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *rig) close() error {
	if r.chromium != nil {
		r.chromium.Close()
	}
	r.host.Close()
	return errors.Join(r.site.Close(), os.RemoveAll(r.folder))
}

// figure is the product in a browser, as a page or in a frame.
type figure struct {
	*browser.Page
	window string
}

func (r *rig) open(framed bool) (*figure, error) {
	page, err := r.chromium.NewPage(1440, 900)
	if err != nil {
		return nil, err
	}
	f, address := &figure{page, "window"}, r.site.URL+"?autoplay=0"
	if framed {
		f.window, address = "frames[0]", r.host.URL
	}
	if err := errors.Join(page.Before(probes), page.Do(chromedp.Navigate(address))); err != nil {
		return nil, err
	}
	if err := page.Until(f.window + ".mlsgd?.state.length"); err != nil {
		return nil, err
	}
	return f, f.call(nil, "settle")
}

// call calls a function of probes.js.
func (f *figure) call(result any, name string, args ...any) error {
	list, err := json.Marshal(args)
	if err != nil {
		return err
	}
	return f.Eval(fmt.Sprintf("%s.bench.%s(...%s ?? [])", f.window, name, list), result)
}

// timed calls a probe that gives milliseconds.
func (f *figure) timed(name string, args ...any) (time.Duration, error) {
	var ms float64
	err := f.call(&ms, name, args...)
	return time.Duration(ms * float64(time.Millisecond)), err
}

// probe is a timer of a probe.
func (f *figure) probe(name string, args ...any) timer {
	return func() (time.Duration, error) { return f.timed(name, args...) }
}

// usage is what a process has taken from start to exit.
type usage struct {
	took, processor time.Duration
	megabytes       int
}

// command runs the program on a scene.
func (r *rig) command(s scene.Scene, verb string, args ...string) (usage, error) {
	file := filepath.Join(r.folder, "scene.json")
	if err := os.WriteFile(file, s.JSON(), 0o600); err != nil {
		return usage{}, err
	}
	cmd := exec.Command(r.binary, append([]string{verb, file}, args...)...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return usage{}, err
	}
	peak := make(chan int, 1)
	go func() { peak <- peakMegabytes(cmd.Process.Pid) }()
	err := cmd.Wait()
	took := time.Since(began)
	if err != nil {
		return usage{}, fmt.Errorf("%w: %s", err, complaints.String())
	}
	return usage{took, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), <-peak}, nil
}

// peakMegabytes watches a process until it ends, on Linux. Its rusage would count this one's memory too.
func peakMegabytes(pid int) (peak int) {
	for ; ; time.Sleep(5 * time.Millisecond) {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil {
			return peak >> 10
		}
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		_, _ = fmt.Sscan(rest, &peak) // a process that has just ended has none
	}
}

func (r *rig) commandTime(s scene.Scene, verb string, args ...string) timer {
	return func() (time.Duration, error) {
		used, err := r.command(s, verb, args...)
		return used.took, err
	}
}

// timer does something once and says how long it took.
type timer func() (time.Duration, error)

func clocked(work func() error) timer {
	return func() (time.Duration, error) {
		began := time.Now()
		err := work()
		return time.Since(began), err
	}
}

// least is the shortest of some tries, which leaves out compiling and other programs' noise.
func (t timer) least(tries int) (time.Duration, error) {
	shortest := time.Duration(1 << 62)
	for range tries {
		took, err := t()
		if err != nil {
			return 0, err
		}
		shortest = min(shortest, took)
	}
	return shortest, nil
}

// timeRow prints a name and the least of some tries of each timer. A nil timer is a dash.
func timeRow(name string, tries int, timers ...timer) error {
	cells := []string{name}
	for _, t := range timers {
		if t == nil {
			cells = append(cells, "–")
			continue
		}
		took, err := t.least(tries)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		cells = append(cells, milliseconds(took))
	}
	row(cells...)
	return nil
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.0f", d.Seconds()*1000) }

// sceneOf reads words of the form key=value; a later one overrides an earlier one.
// Its scenes are this program's own, so a bad one is a bug.
func sceneOf(words string) scene.Scene { return sceneWith(words, map[string]string{}) }

// sceneWith adds the words to some keys.
func sceneWith(words string, keys map[string]string) scene.Scene {
	for _, word := range strings.Fields(words) {
		key, value, _ := strings.Cut(word, "=")
		keys[key] = value
	}
	s, err := scene.FromKeys(keys)
	if err != nil {
		panic(err)
	}
	return s
}

func runInProcess(s scene.Scene) timer {
	return clocked(func() error {
		plan, err := scene.Compile(s)
		if err == nil {
			_, err = plan.Run(context.Background())
		}
		return err
	})
}

func (f *figure) run(s scene.Scene) timer { return f.probe("run", json.RawMessage(s.JSON())) }
