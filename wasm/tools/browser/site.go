// Package browser drives the built site in headless Chromium, for the browser tests
// and the benchmark.
package browser

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"

	"mlsgd/wasm/tools/build"
)

// SubPath is where a Site is mounted, so that an absolute path in the page fails every test.
const SubPath = "/course/mlsgd/"

// Site is the site, built from the source tree into a temporary folder and served on loopback.
type Site struct {
	*build.Builder
	URL string // ends in SubPath

	files  *os.Root
	server *httptest.Server
}

// BuildSite builds and serves the site, with the posters of the default scene and figure-4 only.
func BuildSite(ctx context.Context) (*Site, error) {
	builder, err := build.New(ctx, io.Discard)
	if err != nil {
		return nil, err
	}
	if builder.Public, err = os.MkdirTemp("", "mlsgd-site-"); err != nil {
		return nil, err
	}
	builder.Posters = []string{"", "preset=figure-4"}
	s := &Site{Builder: builder}
	if err = builder.Site(ctx); err == nil {
		s.files, err = os.OpenRoot(builder.Public)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(builder.Public))
	}
	s.server = httptest.NewServer(s.Handler())
	s.URL = s.server.URL + SubPath
	return s, nil
}

// Handler serves the site under SubPath, for a test that wraps it in a server of its own.
func (s *Site) Handler() http.Handler {
	return http.StripPrefix(SubPath[:len(SubPath)-1], build.Handler(s.files))
}

// Close stops the server and removes the folder.
func (s *Site) Close() error {
	s.server.Close()
	return errors.Join(s.files.Close(), os.RemoveAll(s.Public))
}
