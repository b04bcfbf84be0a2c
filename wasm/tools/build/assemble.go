package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"mlsgd/core/scene"
)

const (
	// noticesName is the file with the product's licence and those of its dependencies.
	noticesName = "LICENSES.txt"
	offlineName = "offline.html"
	manifestTag = `<script type="application/json" id="manifest">`
)

// codeReference finds the scripts and stylesheets that the page's template names.
var codeReference = regexp.MustCompile(`( (?:src|href)=")((?:js|css)/)`)

// reader reads files, and keeps the errors for the end.
type reader struct{ err error }

func (r *reader) file(path ...string) []byte {
	content, err := os.ReadFile(filepath.Join(path...))
	r.err = errors.Join(r.err, err)
	return content
}

// tree reads the named files and folders of a folder.
func (r *reader) tree(dir string, names ...string) fileSet {
	files := fileSet{}
	for _, top := range names {
		err := walkFiles(os.DirFS(dir), top, func(name string) error {
			files[name] = r.file(dir, name)
			return nil
		})
		r.err = errors.Join(r.err, err)
	}
	return files
}

// assemble puts the site together from public/ and the steps' outputs. Only index.html,
// embed.js and the files that other pages link to have addresses that last.
func (b *Builder) assemble(ctx context.Context, posterFiles []string) (fileSet, error) {
	goroot, err := goEnv(ctx, b.Root, "GOROOT")
	if err != nil {
		return nil, err
	}
	var r reader
	source := filepath.Join(b.Root, "public")
	site := r.tree(source, "examples", "module-cache.html")
	page := r.file(source, "templates", "index.html")
	embedModules := r.tree(filepath.Join(source, "templates"), "embed")
	heights := r.file(b.built(heightsName))
	posters := r.tree(b.built(""), posterFiles...)
	runtime := r.file(goroot, "lib", "wasm", "wasm_exec.js")
	code := r.tree(source, "js", "css")
	code["js/wasm_exec.js"] = runtime
	assets := r.tree(b.built(""), "main.wasm.gz", "worker.wasm.gz")
	maps.Copy(assets, r.tree(filepath.Join(source, "temml"), "temml.min.js", "Temml-Local.css", "Temml.woff2"))
	assets["worker.js"] = slices.Concat(runtime, []byte("\n"), code["js/worker.js"])
	assets[noticesName] = slices.Concat(r.file(b.Root, "LICENSE"), []byte("\n"), r.file(b.Root, "NOTICES.md"))
	if r.err != nil {
		return nil, r.err
	}

	m := manifest{Files: map[string]asset{}, Switches: switches()}
	// The packed page fetches nothing, so it gets the manifest while that names no file.
	offline, err := pack(page, code, assets)
	if err != nil {
		return nil, err
	}
	if assets[offlineName], err = withManifest(offline, m); err != nil {
		return nil, err
	}
	for name, content := range assets {
		integrity, err := integrityOf(name, content)
		if err != nil {
			return nil, err
		}
		m.Files[name] = asset{site.include(fileSet{name: content}) + name, integrity}
		// The desktop program and its zip take theirs from here.
		if err := writeFile(b.built(name), content); err != nil {
			return nil, err
		}
	}
	m.Posters.Folder = site.include(posters) + postersFolder
	if m.Posters.Scenes, err = b.posterScenes(); err != nil {
		return nil, err
	}

	page = codeReference.ReplaceAll(page, []byte("${1}"+site.include(code)+"${2}"))
	page = bytes.Replace(page, []byte("\n"), []byte("\n<!-- Built from templates/index.html. Edit that. -->\n"), 1)
	if site["index.html"], err = withManifest(page, m); err != nil {
		return nil, err
	}
	embedData, err := json.Marshal(map[string]any{"posters": m.Posters, "heights": json.RawMessage(heights)})
	if err != nil {
		return nil, err
	}
	script, err := embedScript(embedModules)
	site["embed.js"] = bytes.Replace(script, []byte("MLSGD_EMBED_DATA"), embedData, 1)
	return site, err
}

func withManifest(page []byte, m manifest) ([]byte, error) {
	if !bytes.Contains(page, []byte(manifestTag)) {
		return nil, errors.New("the page has no place for the manifest")
	}
	content, err := json.Marshal(m)
	return bytes.Replace(page, []byte(manifestTag), append([]byte(manifestTag), content...), 1), err
}

func switches() []string {
	var keys []string
	for _, setting := range scene.Settings() {
		if setting.IsSwitch() {
			keys = append(keys, setting.Key)
		}
	}
	return keys
}
