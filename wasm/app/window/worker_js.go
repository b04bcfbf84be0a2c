package window

import (
	"syscall/js"

	"mlsgd/core/jobs"
	"mlsgd/wasm/worker/port"
)

// spawn has the page start a Web Worker, but not before the first live frame:
// until then, the network is the picture's.
func (g *page) spawn() (jobs.Worker, error) {
	<-g.live
	worker, err := await(g.host.Call("spawnWorker"))
	if err != nil {
		return nil, err
	}
	var onMessage, onError js.Func
	line := port.To(worker)
	remote := jobs.NewRemote(line.Post, func() {
		for _, name := range []string{"onmessage", "onerror", "onmessageerror"} {
			worker.Set(name, js.Null())
		}
		worker.Call("terminate")
		onMessage.Release()
		onError.Release()
	})
	onMessage = js.FuncOf(func(_ js.Value, args []js.Value) any {
		g.meter.begin()
		// The worker's last word, that its program has ended, is no message that
		// the remote can read, and so stops it.
		remote.Receive(line.Read(args[0]))
		return nil
	})
	onError = js.FuncOf(func(js.Value, []js.Value) any {
		remote.Stop()
		return nil
	})
	worker.Set("onmessage", onMessage)
	worker.Set("onerror", onError)
	worker.Set("onmessageerror", onError)
	return remote, nil
}
