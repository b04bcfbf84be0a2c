package build

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// overlay maps source files to the files that the compiler reads in their place.
type overlay map[string]string

// write saves the overlay in dir, and returns the flag that gives it to the go command.
func (o overlay) write(dir string) (flag string, err error) {
	content, err := json.Marshal(map[string]overlay{"Replace": o})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return "-overlay=" + path, os.WriteFile(path, content, 0o644)
}

// methodLookup is where text/template finds a method by a name that is known only at run time.
const methodLookup = "ptr.MethodByName(fieldName)"

// templatesWithoutMethods takes that lookup out, which spares the page 1 MB gzipped. While a
// program has it, the linker must keep every exported method, and so all of gonum's BLAS and
// LAPACK. Only Ebitengine uses templates, for its shaders, and those read nothing but fields.
func (b *Builder) templatesWithoutMethods(ctx context.Context, dir string) (overlay, error) {
	goroot, err := goEnv(ctx, b.Root, "GOROOT")
	if err != nil {
		return nil, err
	}
	modules, err := goEnv(ctx, b.Root, "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	// The go command allows no overlay on a toolchain that it has downloaded.
	if strings.HasPrefix(goroot, modules+string(filepath.Separator)) {
		return overlay{}, b.say("with this version of Go installed in its own right, the page would be 1 MB smaller")
	}
	original := filepath.Join(goroot, "src", "text", "template", "exec.go")
	source, err := os.ReadFile(original)
	if err != nil {
		return nil, err
	}
	patched := filepath.Join(dir, "exec.go")
	source = bytes.Replace(source, []byte(methodLookup), []byte("(reflect.Value{})"), 1)
	return overlay{original: patched}, os.WriteFile(patched, source, 0o644)
}
