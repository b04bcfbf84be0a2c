package main

import (
	"math"
	"os"
	"runtime/debug"
	"syscall"
)

// This keeps the program within a limit that ulimit -v or a batch system has set.
func init() {
	const reservedByGo = 1280 << 20
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit)
	if err != nil || limit.Cur > math.MaxInt64 || limit.Cur <= reservedByGo {
		return
	}
	// The C library, which the window's code links, reserves 64 MB for each thread unless it is told so at the start.
	if self, err := os.Executable(); err == nil && os.Getenv("MALLOC_ARENA_MAX") == "" {
		// If it fails, carry on as we are.
		_ = syscall.Exec(self, os.Args, append([]string{"MALLOC_ARENA_MAX=1"}, os.Environ()...))
	}
	debug.SetMemoryLimit(min(int64(limit.Cur-reservedByGo)/3*2, debug.SetMemoryLimit(-1)))
}
