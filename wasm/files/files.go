//go:build !js

// Package files reads and writes the user's files for the command line and the
// desktop window.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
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

// failure names the user's path, not the draft's, in an error of the system.
func failure(verb, path string, err error) error {
	var opening *fs.PathError
	var moving *os.LinkError
	switch {
	case errors.As(err, &opening):
		err = opening.Err
	case errors.As(err, &moving):
		err = moving.Err
	default:
		return err
	}
	const sharingViolation, lockViolation = syscall.Errno(32), syscall.Errno(33)
	// Windows also denies the move onto a file that is open with the sharing that lets others write.
	held := errors.Is(err, sharingViolation) || errors.Is(err, lockViolation) ||
		moving != nil && errors.Is(err, fs.ErrPermission)
	if runtime.GOOS == "windows" && held {
		return fmt.Errorf("cannot %s %s: another program, such as Excel, has it open; close it there", verb, path)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
