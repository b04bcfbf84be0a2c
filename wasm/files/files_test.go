//go:build unix

package files

import (
	"errors"
	"fmt"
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
	if err := Write(t.Context(), "a", writing(strings.Repeat("new", 1<<16), syscall.ENOSPC)); !errors.Is(err,
		syscall.ENOSPC) {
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

func TestADanglingLinkGetsItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o755))
	must(t, os.Symlink("../fresh", "folder/link"))
	must(t, Write(t.Context(), "folder/link", writing("new", nil)))
	_, err := os.Readlink("folder/link")
	must(t, err)
	if text, err := Read("fresh", 10); text != "new" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o444))
	err := Write(t.Context(), "a", writing("new", nil))
	if text, _ := Read("a", 10); text != "old" || err == nil || !strings.HasPrefix(err.Error(), "cannot write a: ") {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAnOpenDescriptorIsAddedTo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("log", []byte("old "), 0o644))
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, Write(t.Context(), fmt.Sprint("/dev/fd/", log.Fd()), writing("new", nil)))
	must(t, log.Close())
	if text, err := Read("log", 10); text != "old new" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAFailedMoveNamesTheUsersFile(t *testing.T) {
	t.Chdir(t.TempDir())
	err := Write(t.Context(), "a", func(io.Writer) error { return os.Mkdir("a", 0o755) })
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write a: ") || strings.Contains(err.Error(), ".mlsgd") {
		t.Errorf("got %v", err)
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
