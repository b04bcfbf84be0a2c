//go:build !js

// Package cli is the command line: it turns arguments into a scene and runs a
// headless command on it, or hands it to the window.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"mlsgd/core/scene"
)

// command is one word after mlsgd. Each lives in a file of its own.
type command struct {
	name, usage, summary string
	options              []option // its flags besides the keys of the scene
	sceneless            bool     // it takes no keys
	takesWords           bool     // it reads the arguments that are no flags itself
	do                   func(ctx context.Context, c *call) error
}

// option is a flag of a command. One with no argument is a switch.
type option struct{ name, short, argument, help string }

var commands = []*command{runCommand, traceCommand, evalCommand, renderCommand, sweepCommand, saveCommand,
	markCommand, keysCommand, presetsCommand, lessonsCommand}

// window is what mlsgd does when no command is named.
var window = &command{usage: "[keys | URL | scene.json]", summary: "Open the desktop window."}

// The exit statuses.
const (
	failed      = 1
	badInput    = 2
	interrupted = 130
)

// Main runs the program with these arguments, its name left out, and returns
// its exit status. It calls openWindow, on the caller's goroutine, when no
// command is named.
func Main(args []string, stdout, stderr io.Writer, openWindow func(scene.Scene) error) int {
	c := &call{command: window, stdout: stdout, stderr: stderr}
	err := c.start(args, openWindow)
	var bad *scene.Error
	switch {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE):
		return failed // the reader has all that it wanted
	case errors.Is(err, context.Canceled):
		c.note("interrupted")
		return interrupted
	case errors.As(err, &bad):
		c.note("%s%s", bad.Message, c.pointAt(bad))
		return badInput
	}
	c.note("%v", err)
	return failed
}

func (c *call) start(args []string, openWindow func(scene.Scene) error) error {
	if len(args) == 1 && (args[0] == "--version" || args[0] == "version") {
		return c.print(version())
	}
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	for _, command := range commands {
		if len(args) > 0 && args[0] == command.name {
			c.command, args = command, args[1:]
			break
		}
	}
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return writeHelp(c.stdout, c.command)
	}
	if err := c.parse(args); err != nil {
		return err
	}
	if c.command != window {
		return c.untilInterrupted()
	}
	plan, err := c.compile()
	if err != nil {
		return err
	}
	if err := plan.CheckLive(); err != nil {
		return err
	}
	return openWindow(c.scene)
}

// untilInterrupted runs the command. On Ctrl-C it gives it a moment to tidy up,
// but does not wait for work that cannot be stopped.
func (c *call) untilInterrupted() error {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	done := make(chan error, 1)
	go func() { done <- c.command.do(ctx, c) }()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(500 * time.Millisecond):
		}
	}
	return context.Canceled
}

// refuse returns an error that ends the program with the status for bad input.
func refuse(key, format string, args ...any) error {
	return &scene.Error{Key: key, Message: fmt.Sprintf(format, args...), Position: -1}
}
