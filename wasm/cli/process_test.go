//go:build linux

package cli

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const asProgram = "MLSGD_TEST_AS_PROGRAM"

// TestMain lets the tests of signals, pipes and memory start this binary as mlsgd.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(Main(os.Args[1:], os.Stdout, os.Stderr, nil))
	}
	os.Exit(m.Run())
}

func program(t *testing.T, line string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd, stderr := exec.CommandContext(t.Context(), self, strings.Fields(line)...), &bytes.Buffer{}
	cmd.Env, cmd.Stderr = append(os.Environ(), asProgram+"=1"), stderr
	return cmd, stderr
}

func filesHere(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob("*")
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestASignalLeavesTheOldFileWhole(t *testing.T) {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if s == syscall.SIGHUP && signal.Ignored(s) {
			continue // the tests run under nohup, and so would the program
		}
		t.Run(s.String(), func(t *testing.T) { interruptWriting(t, s) })
	}
}

func TestStandardOutputByNameKeepsTheLog(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "log", "old\n")
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	cmd, stderr := program(t, "run --particles 1 --steps 1 --csv /dev/stdout")
	cmd.Stdout = log
	if err := errors.Join(cmd.Run(), log.Close()); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	if got := readFile(t, "log"); !strings.HasPrefix(got, "old\nrun,particle") || !strings.Contains(got, "arrived") {
		t.Errorf("the log holds %q", got)
	}
}

func interruptWriting(t *testing.T, s os.Signal) {
	t.Chdir(t.TempDir())
	writeFile(t, "out.csv", "old")
	cmd, stderr := program(t, "run --steps 1e8 --csv out.csv")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for waited := 0; len(filesHere(t)) == 1; waited++ {
		time.Sleep(10 * time.Millisecond)
		if waited > 3000 {
			t.Fatal("the run never began to write")
		}
	}
	if err := cmd.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != interrupted {
		t.Errorf("%v: %s", err, stderr)
	}
	if names := filesHere(t); len(names) != 1 || readFile(t, "out.csv") != "old" {
		t.Errorf("left behind: %q", names)
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	cmd, stderr := program(t, "run --particles 1e8 --steps 1 --csv -")
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(pipe).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := pipe.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestAFullDiskHasStatus1(t *testing.T) {
	if o := mlsgd("run", "--steps", "1", "--csv", "/dev/full"); o.status != failed ||
		!strings.Contains(o.stderr, "no space left") {
		t.Errorf("got %+v", o)
	}
}

func TestAMillionParticlesAreStreamed(t *testing.T) {
	cmd, stderr := program(t, "run --landscape rastrigin --dim 40 --sigma 0 --steps 1 --particles 1e6 --threads 2")
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	// Their positions alone would take 320 MB.
	if megabytes := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; megabytes > 300 {
		t.Errorf("the run held %d MB", megabytes)
	}
}
