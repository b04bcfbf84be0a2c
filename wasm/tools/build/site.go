// Package build compiles the site and the desktop binaries, and serves the site.
// It needs nothing but the Go toolchain.
package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

// Builder builds one source tree into one folder.
type Builder struct {
	Root   string    // holds go.mod
	Public string    // the site's folder; a copy of public/ is made if it lies elsewhere
	Log    io.Writer // told of each slow step

	// Draft builds in seconds, for trying a change: the programs are compressed less,
	// and there are only two posters, which are not drawn again.
	Draft bool
}

// New returns a Builder of the module around the working directory into its own public/.
func New(ctx context.Context, log io.Writer) (*Builder, error) {
	mod, err := goEnv(ctx, "", "GOMOD")
	if err != nil {
		return nil, err
	}
	if filepath.Base(mod) != "go.mod" {
		return nil, errors.New("run this inside the mlsgd source tree")
	}
	root := filepath.Dir(mod)
	return &Builder{Root: root, Public: filepath.Join(root, "public"), Log: log}, nil
}

// Site makes what is missing or stale. Builds into the same folder wait for each other.
func (b *Builder) Site(ctx context.Context) (err error) {
	if err := os.MkdirAll(b.built("posters"), 0o755); err != nil {
		return err
	}
	lock := flock.New(b.built(".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	if err := b.copyPage(); err != nil {
		return err
	}
	sources, err := b.hashSources(ctx)
	if err != nil {
		return err
	}
	posters, err := b.posterStep()
	if err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, s := range []step{b.wasmStep("main", "./wasm"), b.wasmStep("worker", "./wasm/worker"), posters} {
		group.Go(func() error { return b.refresh(groupCtx, s, sources) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := b.writeDigests(); err != nil {
		return err
	}
	if err := b.writeScripts(ctx); err != nil {
		return err
	}
	page, err := b.pack()
	if err != nil {
		return err
	}
	return writeFile(b.built("offline.html"), page)
}

// built is the path of a file that the build makes.
func (b *Builder) built(name string) string {
	return filepath.Join(b.Public, "build", name)
}

// copyPage copies the hand-written files, which is no work when Public is their own folder.
func (b *Builder) copyPage() error {
	source := os.DirFS(filepath.Join(b.Root, "public"))
	return walkFiles(source, ".", func(name string) error {
		if strings.HasPrefix(name, "build/") {
			return nil
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return writeFile(filepath.Join(b.Public, name), content)
	})
}

// writeScripts writes Go's JavaScript runtime, for the page and for a worker, and the notices.
func (b *Builder) writeScripts(ctx context.Context) error {
	goroot, err := goEnv(ctx, b.Root, "GOROOT")
	if err != nil {
		return err
	}
	runtime := filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")
	for name, parts := range map[string][]string{
		"wasm_exec.js": {runtime},
		"worker.js":    {runtime, filepath.Join(b.Root, "public", "js", "worker.js")},
		noticesName:    {filepath.Join(b.Root, "LICENSE"), filepath.Join(b.Root, "NOTICES.md")},
	} {
		var joined []byte
		for _, part := range parts {
			content, err := os.ReadFile(part)
			if err != nil {
				return err
			}
			joined = append(append(joined, content...), '\n')
		}
		if err := writeFile(b.built(name), joined); err != nil {
			return err
		}
	}
	return nil
}

// noticesName is the file with the product's licence and those of its dependencies.
const noticesName = "LICENSES.txt"

func (b *Builder) say(message string) error {
	_, err := fmt.Fprintln(b.Log, message)
	return err
}

func goEnv(ctx context.Context, dir, name string) (string, error) {
	command := exec.CommandContext(ctx, "go", "env", name)
	command.Dir = dir
	value, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go env %s: %w", name, err)
	}
	return strings.TrimSpace(string(value)), nil
}
