package build

import (
	"net/http"
	"os"
	"strings"
)

// Handler serves the files of a built site and nothing outside it, not even through a link.
func Handler(site *os.Root) http.Handler {
	files := http.FileServerFS(site.FS())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hidden(r.URL.Path) {
			http.NotFound(w, r)
			return
		}
		// A sandboxed iframe has an opaque origin, so even its own files are cross-origin.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if strings.HasPrefix(r.URL.Path, "/build/") {
			w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		} else {
			w.Header().Set("Cache-Control", "no-cache")
		}
		files.ServeHTTP(w, r)
	})
}
