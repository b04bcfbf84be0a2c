//go:build !js

// Command mlsgd shows how gradient methods escape local minima. Natively it is
// the desktop window and the command line; built for js/wasm, it is the page's
// program.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"mlsgd/core/scene"
	"mlsgd/wasm/app/window"
	"mlsgd/wasm/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr, openWindow))
}

// openWindow closes the window on Ctrl-C, so that an export under way can tidy up.
func openWindow(s scene.Scene) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := window.Open(ctx, s); err != nil {
		return err
	}
	return ctx.Err()
}
