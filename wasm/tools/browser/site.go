// Package browser drives the built site in headless Chromium, for the browser tests
// and the benchmark.
package browser

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"mlsgd/wasm/tools/build"
)

// SubPath is where a Site is mounted, so that an absolute path in the page fails every test.
const SubPath = "/course/mlsgd/"

// Site is the site, built from the source tree into dist/test-site and served on loopback.
type Site struct {
	*build.Builder
	URL string // ends in SubPath

	files  *os.Root
	server *httptest.Server
}

// BuildSite builds and serves the site, or a draft of it. The folder is kept,
// so that only what is stale is built the next time.
func BuildSite(ctx context.Context, draft bool) (*Site, error) {
	builder, err := build.New(ctx, io.Discard)
	if err != nil {
		return nil, err
	}
	builder.Public = filepath.Join(builder.Root, "dist", "test-site")
	builder.Draft = draft
	if err := builder.Site(ctx); err != nil {
		return nil, err
	}
	s := &Site{Builder: builder}
	if s.files, err = os.OpenRoot(builder.Public); err != nil {
		return nil, err
	}
	s.server = httptest.NewServer(s.Handler())
	s.URL = s.server.URL + SubPath
	return s, nil
}

// Handler serves the site under SubPath, for a test that wraps it in a server of its own.
func (s *Site) Handler() http.Handler {
	return http.StripPrefix(SubPath[:len(SubPath)-1], build.Handler(s.files))
}

// Close stops the server.
func (s *Site) Close() error {
	s.server.Close()
	return s.files.Close()
}
