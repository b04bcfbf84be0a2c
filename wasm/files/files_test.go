//go:build unix

package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writing(text string, outcome error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, outcome)
	}
}

func TestAFailedWriteLeavesOnlyTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write(t.Context(), "a", writing("old", nil)))
	if err := Write(t.Context(), "a", writing(strings.Repeat("new", 1<<16), syscall.ENOSPC)); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	text, err := Read("a", 10)
	must(t, err)
	names, err := filepath.Glob("*")
	must(t, err)
	if text != "old" || len(names) != 1 {
		t.Errorf("the file holds %q, among %q", text, names)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o022))
	must(t, os.WriteFile("private", nil, 0o600))
	must(t, os.Symlink("private", "link"))
	must(t, Write(t.Context(), "link", writing("new", nil)))
	must(t, Write(t.Context(), "fresh", writing("new", nil)))
	for name, want := range map[string]os.FileMode{"private": 0o600, "fresh": 0o644} {
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want || info.Size() != 3 {
			t.Errorf("%s has the mode %v and %d bytes", name, info.Mode(), info.Size())
		}
	}
}

func TestReadRefusesWhatIsTooLarge(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", make([]byte, 11), 0o644))
	for _, path := range []string{"a", "/dev/zero"} {
		if _, err := Read(path, 10); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
