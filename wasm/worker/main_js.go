// Command worker is the program of a Web Worker: it does the page's jobs. It is
// apart from the main program because Ebitengine cannot start in a worker.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"runtime/debug"
	"syscall/js"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/render/export"
	"mlsgd/wasm/worker/port"
)

func main() {
	// Little lasts here but much passes through, so that at the usual setting
	// nearly every job would pay for a collection.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)

	self := js.Global()
	line := port.To(self)
	server := jobs.NewServer(line.Post, exportFile)
	events := make(chan js.Value, 16) // the page queues two jobs at most
	self.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		events <- args[0]
		return nil
	}))
	self.Call("postMessage", "ready")
	for event := range events {
		if err := server.Serve(line.Read(event)); err != nil {
			log.Fatal(err)
		}
	}
}

// exportFile needs no context: the page cancels it by ending the worker.
func exportFile(plan *scene.Plan, optionsJSON string, progress func(share float64)) ([]byte, error) {
	var options export.Options
	if err := json.Unmarshal([]byte(optionsJSON), &options); err != nil {
		return nil, fmt.Errorf("the options of an export are a JSON object with a format: %w", err)
	}
	var file bytes.Buffer
	told := 0.0
	err := export.Write(context.Background(), &file, plan, options, func(done, total int) {
		if share := float64(done) / float64(total); share >= told+0.01 {
			told = share
			progress(share)
		}
	})
	return file.Bytes(), err
}
