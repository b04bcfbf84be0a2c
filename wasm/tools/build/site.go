// Package build compiles the site and the desktop binaries, and serves the site.
// It needs nothing but the Go toolchain.
package build

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	Public string    // the site's folder
	Cache  string    // where slow steps keep their outputs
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
	return &Builder{
		Root: root, Public: filepath.Join(root, "public"),
		Cache: filepath.Join(root, "dist", "cache"), Log: log,
	}, nil
}

// Site makes what is missing or stale. Builds with the same cache wait for each other.
func (b *Builder) Site(ctx context.Context) (err error) {
	if err := os.MkdirAll(b.Cache, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(b.Cache, "lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	sources, err := b.hashSources(ctx)
	if err != nil {
		return err
	}
	posters, err := b.posterStep()
	if err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	steps := []step{b.wasmStep("main", "./wasm"), b.wasmStep("worker", "./wasm/worker"), b.heightStep(), posters}
	for _, s := range steps {
		group.Go(func() error { return b.refresh(groupCtx, s, sources) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	site, err := b.assemble(ctx, posters.outputs)
	if err != nil {
		return err
	}
	return publish(site, b.Public)
}

// built is the path of a file that a step makes.
func (b *Builder) built(name string) string {
	if b.Draft {
		return filepath.Join(b.Cache, "draft", name)
	}
	return filepath.Join(b.Cache, "full", name)
}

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
