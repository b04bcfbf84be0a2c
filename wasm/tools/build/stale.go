package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// step is slow work whose outputs depend on the Go sources alone.
type step struct {
	name    string
	doing   string
	outputs []string // in the cache
	once    bool     // outputs from older sources will do
	run     func(context.Context) error
}

// refresh runs a step unless all its outputs exist and were made from these sources.
// It goes by content, since a checkout or a copy gives files arbitrary times.
func (b *Builder) refresh(ctx context.Context, s step, sources string) error {
	stampFile := b.built("." + s.name + ".stamp")
	if s.once {
		sources = ""
	}
	stamp := fmt.Sprintln(sources, s.outputs)
	missing := slices.ContainsFunc(s.outputs, func(name string) bool {
		_, err := os.Stat(b.built(name))
		return err != nil
	})
	if old, err := os.ReadFile(stampFile); err == nil && string(old) == stamp && !missing {
		return nil
	}
	if err := b.say(s.doing); err != nil {
		return err
	}
	// An interrupted step must not leave new outputs under the old stamp.
	if err := os.RemoveAll(stampFile); err != nil {
		return err
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	return writeFile(stampFile, []byte(stamp))
}

// hashSources hashes the toolchain's version and every file that can end up in a binary.
func (b *Builder) hashSources(ctx context.Context) (string, error) {
	version, err := goEnv(ctx, b.Root, "GOVERSION")
	if err != nil {
		return "", err
	}
	tree := os.DirFS(b.Root)
	listing := []byte(version)
	for _, top := range []string{"go.mod", "core", "render", "wasm"} {
		err := walkFiles(tree, top, func(name string) error {
			if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") || isTool(name) {
				return nil
			}
			content, err := fs.ReadFile(tree, name)
			listing = fmt.Appendf(listing, "%s %x\n", name, sha256.Sum256(content))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(listing)), nil
}

// isTool reports whether a file belongs to a tool that has no part in what is built.
func isTool(name string) bool {
	return strings.HasPrefix(name, "wasm/tools/") &&
		!strings.HasPrefix(name, "wasm/tools/build/") && !strings.HasPrefix(name, "wasm/tools/reloop/")
}
