package main

import (
	"os"
	"strconv"
	"syscall"
)

func peakMemory(process *os.ProcessState) string {
	return strconv.FormatInt(process.SysUsage().(*syscall.Rusage).Maxrss>>10, 10)
}
