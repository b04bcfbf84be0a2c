package browser_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"mlsgd/wasm/tools/browser"
	"mlsgd/wasm/tools/build"
)

const posterShows = `seen("#poster") && $("#poster").naturalWidth > 0`

type countingWriter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	w.bytes.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

func TestAPictureComesFirstAndTheRestIsSmall(t *testing.T) {
	files := site(t).Handler()
	release := make(chan struct{})
	var sent atomic.Int64
	slowly := func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "main.wasm.gz") {
			select {
			case <-release:
			case <-r.Context().Done():
			}
			w.Header().Set("Content-Type", "text/plain")
		}
		if !strings.Contains(r.URL.Path, "/worker.") {
			w = countingWriter{w, &sent}
		}
		files.ServeHTTP(w, r)
	}
	origin := serve(t, map[string]http.HandlerFunc{"GET " + browser.SubPath: slowly})

	b := newTab(t, wide, high)
	b.do(chromedp.Navigate(origin + browser.SubPath + "?preset=figure-4&autoplay=0"))
	b.await(posterShows)
	b.expect(`$("#poster").src.includes("figure-4") && !$("#poster.similar") && seen("#loading-bar")`)
	b.expectPicture("#stage")
	close(release)

	b.eval("mlsgd.ready")
	b.expect(`!seen("#poster") && !seen("#loading-bar") && document.activeElement === document.body`)
	b.expectPicture("#stage")
	size := sent.Load() - draftExcess(t)
	t.Logf("%d bytes", size)
	if size > 6_000_000 {
		t.Errorf("%d bytes came before the first live frame", size)
	}
	const fetched = `performance.getEntriesByType("resource")`
	b.expect(fetched + `.every(({name}) => name.startsWith(location.origin))`)
	b.expect(fetched + `.filter(({name}) => /worker\.wasm/.test(name))
		.every(({startTime}) => startTime >= performance.getEntriesByName("mlsgd live")[0].startTime)`)
}

// draftExcess is how much smaller the page's program is in a release than in the draft under test.
func draftExcess(t *testing.T) int64 {
	paths, err := filepath.Glob(filepath.Join(site(t).Public, "build", "*", "main.wasm.gz"))
	check(t, err)
	draft, err := os.ReadFile(paths[0])
	check(t, err)
	unzipper, err := gzip.NewReader(bytes.NewReader(draft))
	check(t, err)
	module, err := io.ReadAll(unzipper)
	check(t, err)
	released, err := new(build.Builder).Compress(module)
	check(t, err)
	return int64(len(draft) - len(released))
}

func TestAHostThatUnpacksTheGzip(t *testing.T) {
	files := site(t).Handler()
	encoded := func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		files.ServeHTTP(w, r)
	}
	origin := serve(t, map[string]http.HandlerFunc{browser.SubPath + "build/": encoded})
	b := newTab(t, 500, 400)
	b.open(origin + browser.SubPath + "?autoplay=0")
	b.eval("mlsgd.run({%s})", paperKeys)
	b.await("mlsgd.stats().workers > 0")
}

func TestAPlainMessageWhereTheFigureCannotRun(t *testing.T) {
	for lacks, script := range map[string]string{
		"WebGL 2": `HTMLCanvasElement.prototype.getContext = () => null`,
		"404":     `window.fetch = async () => new Response("", {status: 404})`,
	} {
		t.Run(lacks, func(t *testing.T) {
			b := newTab(t, wide, high)
			check(t, b.Before(script))
			b.do(chromedp.Navigate(site(t).URL + "?formula=x^2"))
			b.expect(`await mlsgd.ready.then(() => false, () => true)`)
			b.await(posterShows)
			b.expect(`$("#poster.similar") && !seen("#loading") && seen("#failure")`)
			b.expect(`$("#failure").textContent.includes(%q)`, lacks)
		})
	}
}

func TestASecondVisitDownloadsNothing(t *testing.T) {
	files := site(t).Handler()
	var sent, asked atomic.Int64
	counted := func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		files.ServeHTTP(countingWriter{w, &sent}, r)
	}
	url := serve(t, map[string]http.HandlerFunc{"GET " + browser.SubPath: counted}) + browser.SubPath
	// A browser of its own has room in its cache.
	b := ownTab(t, 500, 400)
	for range 2 {
		sent.Store(0)
		asked.Store(0)
		b.do(chromedp.Navigate("about:blank"))
		b.open(url + "?autoplay=0")
		b.eval("mlsgd.run({%s})", paperKeys)
		b.await("mlsgd.stats().workers > 0")
	}
	if sent.Load() > 0 || asked.Load() > 1 {
		t.Errorf("the second visit made %d requests, for %d bytes", asked.Load(), sent.Load())
	}
}
