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
	remote := jobs.NewRemote(port.Poster(worker), func() {
		for _, name := range []string{"onmessage", "onerror", "onmessageerror"} {
			worker.Set(name, js.Null())
		}
		worker.Call("terminate")
		onMessage.Release()
		onError.Release()
	})
	var buffer []byte
	onMessage = js.FuncOf(func(_ js.Value, args []js.Value) any {
		g.meter.begin()
		// Anything but bytes is the worker's word that its program has ended.
		if buffer = port.Read(args[0], buffer); len(buffer) == 0 {
			remote.Stop()
		} else {
			remote.Receive(buffer)
		}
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
