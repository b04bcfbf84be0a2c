//go:build !js

package files

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/natefinch/atomic"
)

// Write streams what write produces into a file. The file is replaced only once
// all is on disk: after an error or the end of ctx, an existing one is whole and
// nothing else is left behind. Devices, pipes and open streams are written directly.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	return failure("write", path, writeTo(ctx, path, write))
}

func writeTo(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	if old == nil {
		return replace(ctx, target, nil, write)
	}
	// Opened anew, the stream would have an offset of its own, and later output would overwrite this.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, old) {
			return fill(stream, write)
		}
	}
	// Replacing a file takes only the right to its folder, so the right to the file is checked by opening it.
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || descriptor.MatchString(target) {
		return errors.Join(fill(f, write), f.Close())
	}
	if err := f.Close(); err != nil {
		return err
	}
	if old.Mode().Perm()&0o222 == 0 { // root can open it even so
		return &fs.PathError{Err: errors.New("it is read-only")}
	}
	return replace(ctx, target, old, write)
}

// descriptor matches the names of files that the shell has opened for the program.
var descriptor = regexp.MustCompile(`^/(dev|proc/\d+)/fd/\d+$`)

// followLinks returns the file that path leads to, which need not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, notALink := os.Readlink(path)
		if notALink != nil || descriptor.MatchString(path) {
			return path, nil
		}
		path = next
		if !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next // Join would cancel a ".." against a link
		}
	}
	return "", &fs.PathError{Err: errors.New("too many links")}
}

// replace writes a draft beside the target, and then moves it there. old is nil for a new file.
func replace(ctx context.Context, target string, old fs.FileInfo, write func(io.Writer) error) error {
	// Not os.CreateTemp, whose files only their owner can read.
	draft := filepath.Join(filepath.Dir(target), ".mlsgd-"+rand.Text())
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	discard := func() {
		_ = f.Close() // Windows removes no file that is open
		_ = os.Remove(draft)
	}
	// The draft goes at once on Ctrl-C, as the program may not wait for write.
	defer context.AfterFunc(ctx, discard)()
	err = fill(f, write)
	if err == nil && old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = errors.Join(f.Sync(), f.Close())
	}
	err = cmp.Or(ctx.Err(), err)
	if err == nil {
		err = atomic.ReplaceFile(draft, target)
	}
	if err != nil {
		discard()
	}
	return err
}

func fill(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(f, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
