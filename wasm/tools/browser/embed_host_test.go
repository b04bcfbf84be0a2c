package browser_test

import (
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
	"mlsgd/wasm/tools/browser"
)

// hostShorthands serve the expressions of the tests on a page with figures.
const hostShorthands = `<script>
	window.all = () => [...document.querySelectorAll("mlsgd-figure")];
	window.frameOf = (figure) => figure.shadowRoot.querySelector("iframe");
	window.pictured = (figure) => figure.shadowRoot.querySelector("img").src.startsWith("blob:");
	window.refusal = (promise) => promise.then(() => null, ({key, message}) => ({key, message}));
	for (const type of ["ready", "progress", "finish", "error"]) {
		addEventListener(type, ({target, detail}) => {
			if (target.localName === "mlsgd-figure") ((target.heard ??= {})[type] ??= []).push(detail);
		}, true);
	}
	window.last = (figure, type) => figure.heard?.[type]?.at(-1);
</script>`

// plainSite is the site on the least helpful of hosts: nothing may be cached, and other
// origins may read nothing unless it is open.
type plainSite struct {
	URL  string
	open atomic.Bool

	mu        sync.Mutex
	downloads map[string]int
}

func newPlainSite(t *testing.T) *plainSite {
	s := &plainSite{downloads: map[string]int{}}
	folder := site(t).Public
	origin := serve(t, map[string]http.HandlerFunc{"/plain/": func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.downloads[path.Base(r.URL.Path)]++
		s.mu.Unlock()
		name := strings.TrimPrefix(r.URL.Path, "/plain/")
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if s.open.Load() {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		if _, err := w.Write(content); err != nil {
			t.Log(err)
		}
	}})
	// By another name, so that it is another site and not only another port.
	s.URL = strings.Replace(origin, "127.0.0.1", "localhost", 1) + "/plain/"
	return s
}

func (s *plainSite) expectOneDownloadOfEach(t *testing.T) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range []string{"main.wasm.gz", "worker.wasm.gz"} {
		if s.downloads[name] != 1 {
			t.Errorf("%s was downloaded %d times", name, s.downloads[name])
		}
	}
}

// hostPage is an author's page that loads embed.js from a site and forbids gamepads.
func hostPage(t *testing.T, siteURL, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Permissions-Policy", "gamepad=()")
		const page = `%s<script src="%sembed.js"></script><body style="margin:0">%s`
		html(t, fmt.Sprintf(page, hostShorthands, siteURL, body))(w, r)
	}
}

// openHost shows an author's page with this body.
func openHost(t *testing.T, siteURL, body string) tab {
	t.Helper()
	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(serve(t, map[string]http.HandlerFunc{"/": hostPage(t, siteURL, body)})))
	return b
}

// libraryReport runs a scene, given as a query, with the Go library.
func libraryReport(t *testing.T, query string) *scene.Report {
	t.Helper()
	r, err := scenetest.Plan(t, query).Run(t.Context())
	check(t, err)
	return r
}

// expectRun fails the test unless the expression gives the report of the query's scene.
func (b tab) expectRun(expression, query string) {
	b.t.Helper()
	got, want := value[report](b, expression), libraryReport(b.t, query)
	if len(got.Runs) != len(want.Runs) {
		b.t.Fatalf("%s: %d runs, want %d", expression, len(got.Runs), len(want.Runs))
	}
	for i, run := range want.Runs {
		if got.Runs[i].Digest != run.Digest {
			b.t.Errorf("%s: run %d differs from that of %s", expression, i+1, query)
		}
	}
}

// sameOrigin is the site's address on a page from serve, where a test can look into the frames.
const sameOrigin = browser.SubPath
