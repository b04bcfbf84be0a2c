package browser_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"mlsgd/wasm/tools/browser"
	"mlsgd/wasm/tools/build"
)

// What the tests share is made at its first use, and closed by TestMain.
var (
	closers []func() error

	launch = sync.OnceValues(func() (*browser.Chromium, error) {
		c, err := browser.Launch(context.Background())
		if err == nil {
			closers = append(closers, func() error { c.Close(); return nil })
		}
		return c, err
	})

	buildSite = sync.OnceValues(func() (*browser.Site, error) {
		s, err := browser.BuildSite(context.Background(), true)
		if err == nil {
			closers = append(closers, s.Close)
		}
		return s, err
	})

	// buildProgram leaves the desktop program alone in an empty folder.
	buildProgram = sync.OnceValues(func() (string, error) {
		s, err := buildSite()
		if err != nil {
			return "", err
		}
		dir := filepath.Join(s.Root, "dist", "test-program") // kept, so that Go links it only when it is stale
		here := build.Target{OS: runtime.GOOS, Arch: runtime.GOARCH}
		path := filepath.Join(dir, here.Executable())
		return path, s.Binary(context.Background(), here, path)
	})
)

func TestMain(m *testing.M) {
	m.Run()
	for _, closer := range closers {
		if err := closer(); err != nil {
			log.Print(err)
		}
	}
}

// lacking skips a test whose tool is not installed, except in CI, where all are.
func lacking(t *testing.T, reason any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func chromium(t *testing.T) *browser.Chromium {
	t.Helper()
	c, err := launch()
	if errors.Is(err, browser.ErrNoChromium) {
		lacking(t, err)
	}
	check(t, err)
	return c
}

// site skips before it builds, so a machine without Chromium does not wait for nothing.
func site(t *testing.T) *browser.Site {
	t.Helper()
	chromium(t)
	s, err := buildSite()
	check(t, err)
	return s
}

// serve starts another origin, which has the site under browser.SubPath and these pages beside it.
func serve(t *testing.T, routes map[string]http.HandlerFunc) string {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle(browser.SubPath, site(t).Handler())
	mux.HandleFunc("/favicon.ico", func(http.ResponseWriter, *http.Request) {})
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// html is a handler of one page.
func html(t *testing.T, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if _, err := fmt.Fprint(w, "<!doctype html><meta charset=utf-8>", body); err != nil {
			t.Log(err)
		}
	}
}

// native runs the desktop program in its empty folder and returns its output.
func native(t *testing.T, args ...string) []byte {
	t.Helper()
	program, err := buildProgram()
	check(t, err)
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = filepath.Dir(program), t.Output()
	output, err := command.Output()
	check(t, err)
	return output
}

// report is the part of `mlsgd run --json` that is the same everywhere.
type report struct {
	Runs []struct {
		Label, Digest      string
		Share, Evaluations float64
		Diverged           int
	}
}

// nativeReport runs the scene with these keys, a JSON object, at the command line.
func nativeReport(t *testing.T, keys string) report {
	t.Helper()
	var r report
	check(t, json.Unmarshal(native(t, "run", "--json", tempFile(t, "scene.json", keys)), &r))
	if len(r.Runs) == 0 || r.Runs[0].Digest == "" {
		t.Fatalf("the command line gave no digest for %s", keys)
	}
	return r
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// quote writes any text as a JavaScript string.
func quote(t *testing.T, text string) string {
	t.Helper()
	quoted, err := json.Marshal(text)
	check(t, err)
	return string(quoted)
}
