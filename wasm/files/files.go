//go:build !js

// Package files reads and writes the user's files for the command line and the
// desktop window.
package files

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Read returns a file's bytes as a string, refusing one of more than limit
// bytes without reading it.
func Read(path string, limit int) (text string, err error) {
	f, err := os.Open(path)
	if err != nil {
		return "", failure("read", path, err)
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MB", path, limit>>20)
	if info, err := f.Stat(); err == nil && info.Size() > int64(limit) {
		return "", tooLarge
	}
	// A pipe has no size to check beforehand.
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if err != nil {
		return "", failure("read", path, err)
	}
	if len(data) > limit {
		return "", tooLarge
	}
	return string(data), nil
}

// Write streams what write produces into a file. The file is replaced only once
// all is on disk: after an error or the end of ctx, an existing one is whole and
// nothing else is left behind. Devices and pipes are written directly.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return failure("write", path, err)
		}
		return failure("write", path, errors.Join(fill(f, write), f.Close()))
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	// Not os.CreateTemp, whose files only their owner can read.
	draft := filepath.Join(filepath.Dir(target), ".mlsgd-"+rand.Text())
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure("write", path, err)
	}
	// The draft goes at once on Ctrl-C, as the program may not wait for write.
	discard := func() { _ = os.Remove(draft) }
	defer context.AfterFunc(ctx, discard)()
	if err = fill(f, write); err == nil && old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close(), ctx.Err()); err == nil {
		err = atomic.ReplaceFile(draft, target)
	}
	if err != nil {
		discard()
	}
	return failure("write", path, err)
}

func fill(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(f, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// failure names the user's path, not the draft's, in an error of the system.
func failure(verb, path string, err error) error {
	var system *fs.PathError
	if errors.As(err, &system) {
		return fmt.Errorf("cannot %s %s: %w", verb, path, system.Err)
	}
	return err
}
