package build

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree makes a folder of files that hold their own names.
func tree(t *testing.T, names ...string) string {
	root := t.TempDir()
	for _, name := range names {
		check(t, writeFile(filepath.Join(root, name), []byte(name)))
	}
	return root
}

func TestOnlyWhatIsMissingOrStaleIsBuilt(t *testing.T) {
	root := tree(t, "core/a.go", "core/a_test.go", "core/lessons.json", "render/b.go", "wasm/c.go")
	write := func(name, content string) func() error {
		return func() error { return writeFile(filepath.Join(root, name), []byte(content)) }
	}
	check(t, write("go.mod", "module m\n")())
	b := &Builder{Root: root, Cache: t.TempDir(), Log: io.Discard}
	var ran bool
	var failure error
	s := step{name: "s", outputs: []string{"out"}, run: func(context.Context) error {
		ran = true
		return errors.Join(writeFile(b.built("out"), nil), failure)
	}}

	for _, c := range []struct {
		after         string
		change        func() error
		builds, fails bool
	}{
		{after: "a fresh clone", change: write("README.md", ""), builds: true},
		{after: "an edited test", change: write("core/a_test.go", "new")},
		{after: "an edited benchmark", change: write("wasm/tools/bench/a.go", "new")},
		{after: "a wish for a draft", change: func() error { b.Draft = true; return nil }, builds: true},
		{after: "a wish for a release", change: func() error { b.Draft = false; return nil }},
		{after: "edited data", change: write("core/lessons.json", "new"), builds: true},
		{after: "a deleted output", change: func() error { return os.Remove(b.built("out")) }, builds: true},
		{after: "a broken edit", change: write("wasm/c.go", "broken"), builds: true, fails: true},
		{after: "the edit undone", change: write("wasm/c.go", "wasm/c.go"), builds: true},
		{after: "an edited README", change: write("README.md", "new")},
	} {
		check(t, c.change())
		sources, err := b.hashSources(t.Context())
		check(t, err)
		if ran, failure = false, nil; c.fails {
			failure = errors.New("does not compile")
		}
		if err := b.refresh(t.Context(), s, sources); (err != nil) != c.fails || ran != c.builds {
			t.Errorf("after %s: built %v, error %v", c.after, ran, err)
		}
	}
}

func TestHandlerServesOnlyTheSite(t *testing.T) {
	root := tree(t, "private.txt", "public/index.html", "public/js/main.js", "public/build/.lock")
	check(t, os.Symlink(filepath.Join(root, "private.txt"), filepath.Join(root, "public", "link.txt")))
	site, err := os.OpenRoot(filepath.Join(root, "public"))
	check(t, err)
	defer func() { check(t, site.Close()) }()

	for path, want := range map[string]string{
		"/": "public/index.html", "/js/main.js": "public/js/main.js",
		"/../private.txt": "", "/%2e%2e/private.txt": "", "/link.txt": "", "/build/.lock": "",
	} {
		response := httptest.NewRecorder()
		Handler(site).ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		served := response.Code == http.StatusOK
		if served != (want != "") || served && response.Body.String() != want {
			t.Errorf("%s: status %d, body %q", path, response.Code, response.Body)
		}
		if want != "" && response.Header().Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("%s cannot be loaded by a sandboxed frame", path)
		}
	}
}

func TestZipKeepsAProgramExecutableAndLeavesSourcesOut(t *testing.T) {
	folder := tree(t, "mlsgd", ".hidden", "js/main.js")
	check(t, os.Chmod(filepath.Join(folder, "mlsgd"), 0o755))
	path := filepath.Join(t.TempDir(), "release.zip")
	check(t, writeZip(path, folder, sourceFolders...))
	archive, err := zip.OpenReader(path)
	check(t, err)
	defer func() { check(t, archive.Close()) }()
	if len(archive.File) != 1 || archive.File[0].Name != "mlsgd" || archive.File[0].Mode()&0o111 == 0 {
		t.Errorf("the archive holds %+v", archive.File)
	}
}

// assembled is the real page around stand-ins for the slow steps' outputs.
func assembled(t *testing.T, program string) fileSet {
	b, err := New(t.Context(), io.Discard)
	check(t, err)
	b.Cache = t.TempDir()
	for name, content := range map[string]string{"main.wasm.gz": program, "worker.wasm.gz": "worker"} {
		packed, err := b.Compress([]byte(content))
		check(t, err)
		check(t, writeFile(b.built(name), packed))
	}
	check(t, writeFile(b.built(heightsName), []byte("{}")))
	site, err := b.assemble(t.Context(), nil)
	check(t, err)
	return site
}

func TestThePackedPageLoadsNothing(t *testing.T) {
	loading := regexp.MustCompile(`<(script|link)[^>]* (src=|rel="stylesheet")|\nimport |importmap`)
	pages := 0
	for name, content := range assembled(t, "main") {
		if strings.HasSuffix(name, offlineName) {
			pages++
			if found := loading.Find(content); found != nil {
				t.Errorf("the packed page has %s", found)
			}
		}
	}
	if pages != 1 {
		t.Errorf("the site has %d packed pages", pages)
	}
}

func TestTwoReleasesShareAnAddressOnlyForTheSameFile(t *testing.T) {
	old, next := assembled(t, "old"), assembled(t, "next")
	var differing []string
	for name, content := range next {
		if old[name] != nil && !bytes.Equal(old[name], content) {
			differing = append(differing, name)
		}
	}
	if !slices.Equal(differing, []string{"index.html"}) {
		t.Errorf("a cache could mix the two releases' %v", differing)
	}
	for _, found := range regexp.MustCompile(`"([\w/.-]+\.(js|css|gz))"[^:]`).FindAllSubmatch(next["index.html"], -1) {
		if name := string(found[1]); next[name] == nil || !strings.HasPrefix(name, "build/") {
			t.Errorf("the page names %s, which is missing or has no hash", name)
		}
	}

	dir := t.TempDir()
	check(t, errors.Join(publish(old, dir), publish(next, dir)))
	var r reader
	if left := r.tree(dir, "."); r.err != nil || !maps.EqualFunc(left, next, bytes.Equal) {
		t.Errorf("%d files are published of a release of %d (%v)", len(left), len(next), r.err)
	}
}

func TestEmbedScriptIsSmall(t *testing.T) {
	b, err := New(t.Context(), io.Discard)
	check(t, err)
	b.Cache = t.TempDir()
	empty, err := b.Compress(nil)
	check(t, err)
	check(t, errors.Join(writeFile(b.built("main.wasm.gz"), empty), writeFile(b.built("worker.wasm.gz"), empty)))
	check(t, b.heightStep().run(t.Context()))
	site, err := b.assemble(t.Context(), nil)
	check(t, err)
	small, err := b.Compress(site["embed.js"])
	check(t, err)
	t.Logf("embed.js has %d bytes gzipped", len(small))
	if len(small) > 8000 {
		t.Error("that is over 8 KB")
	}
}

func TestTheManualNamesEveryZip(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/install.md")
	check(t, err)
	for _, target := range releaseTargets {
		if !bytes.Contains(manual, []byte(target.zipName())) {
			t.Errorf("docs/install.md lacks %s", target.zipName())
		}
	}
}

// In the browser's programs a template cannot call a method; see templatesWithoutMethods.
func TestOnlyEbitengineUsesTemplatesInTheBrowser(t *testing.T) {
	const importers = `{{range .Imports}}{{if eq . "text/template"}}{{$.ImportPath}}{{end}}{{end}}`
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", importers, "mlsgd/wasm", "mlsgd/wasm/worker")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := list.Output()
	check(t, err)
	for importer := range strings.FieldsSeq(string(output)) {
		if !strings.HasPrefix(importer, "github.com/hajimehoshi/ebiten/") {
			t.Errorf("%s imports text/template", importer)
		}
	}
}
