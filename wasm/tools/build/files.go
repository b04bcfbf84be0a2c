package build

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// writeFile replaces a file whole, so a server never hands out half of one. It leaves
// a file that is already right alone, so browsers keep their cached copy.
func writeFile(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(content)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// walkFiles visits the files under dir in order, but for hidden ones.
func walkFiles(files fs.FS, dir string, visit func(name string) error) error {
	return fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || hidden(name) {
			return err
		}
		return visit(name)
	})
}

func hidden(name string) bool {
	return strings.Contains("/"+name, "/.")
}
