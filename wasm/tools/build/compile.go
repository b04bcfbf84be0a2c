package build

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mlsgd/wasm/tools/reloop"
)

// Target is an operating system and a processor, as Go names them.
type Target struct{ OS, Arch string }

// Executable is the name of the desktop program on the target.
func (t Target) Executable() string {
	if t.OS == "windows" {
		return "mlsgd.exe"
	}
	return "mlsgd"
}

// Binary compiles the desktop program to path, with the page that Site packed inside it.
func (b *Builder) Binary(ctx context.Context, target Target, path string) error {
	if err := b.say(fmt.Sprintf("compiling the program for %s/%s", target.OS, target.Arch)); err != nil {
		return err
	}
	return inScratch(func(dir string) error {
		flag, err := overlay{filepath.Join(b.Root, "wasm", "site", "offline.html"): b.built(offlineName)}.write(dir)
		if err != nil {
			return err
		}
		return b.compile(ctx, target, flag, "-o", path, "./wasm")
	})
}

// wasmStep compiles a package for the browser. The file is stored gzipped and the page
// unpacks it, because many static hosts do not compress WebAssembly.
func (b *Builder) wasmStep(name, pkg string) step {
	output := name + ".wasm.gz"
	run := func(ctx context.Context) error {
		return inScratch(func(dir string) error {
			module, err := b.compileWasm(ctx, pkg, dir)
			if err != nil {
				return err
			}
			small, err := b.Compress(module)
			if err != nil {
				return err
			}
			return writeFile(b.built(output), small)
		})
	}
	return step{name: name, doing: "compiling " + output, outputs: []string{output}, run: run}
}

func (b *Builder) compileWasm(ctx context.Context, pkg, scratch string) ([]byte, error) {
	replaced, err := b.templatesWithoutMethods(ctx, scratch)
	if err != nil {
		return nil, err
	}
	flag, err := replaced.write(scratch)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(scratch, "program.wasm")
	if err := b.compile(ctx, Target{"js", "wasm"}, flag, "-o", path, pkg); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return reloop.Module(module)
}

// Compress gzips content as the builder does the programs.
func (b *Builder) Compress(content []byte) ([]byte, error) {
	level := gzip.BestCompression
	if b.Draft {
		level = gzip.BestSpeed
	}
	var small bytes.Buffer
	zipper, err := gzip.NewWriterLevel(&small, level)
	if err != nil {
		return nil, err
	}
	_, err = zipper.Write(content)
	err = errors.Join(err, zipper.Close())
	return small.Bytes(), err
}

func (b *Builder) compile(ctx context.Context, target Target, args ...string) error {
	flags := []string{"build", "-trimpath", "-ldflags=-s -w"}
	if target.OS == "js" {
		// Only --version reads the commit, and with it every commit would give the programs new addresses.
		flags = append(flags, "-buildvcs=false")
	}
	command := exec.CommandContext(ctx, "go", slices.Concat(flags, args)...)
	command.Dir = b.Root
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+target.OS, "GOARCH="+target.Arch)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling for %s/%s: %w\n%s", target.OS, target.Arch, err, output)
	}
	return nil
}

// inScratch runs work with a folder that is removed afterwards.
func inScratch(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "mlsgd-build-")
	if err != nil {
		return err
	}
	return errors.Join(work(dir), os.RemoveAll(dir))
}
