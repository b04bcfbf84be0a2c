package window

import (
	"errors"
	"syscall/js"

	"mlsgd/core/jobs"
	"mlsgd/wasm/worker/port"
)

// spawn has the page start a Web Worker, but not before the first live frame:
// until then, the network is the picture's.
func (g *page) spawn() (jobs.Worker, error) {
	<-g.live
	// A scene's threads may ask for more than the pool's cores. It goes on with those that it has.
	if count := int(g.workers.Add(1)); g.maxWorkers > 0 && count > g.maxWorkers {
		g.workers.Add(-1)
		return nil, errors.New("an embedded figure has no more workers")
	}
	worker, err := await(g.host.Call("spawnWorker"))
	if err != nil {
		g.workers.Add(-1)
		return nil, err
	}
	var onMessage, onError js.Func
	channel := port.To(worker)
	remote := jobs.NewRemote(channel.Post, func() {
		for _, name := range []string{"onmessage", "onerror", "onmessageerror"} {
			worker.Set(name, js.Null())
		}
		worker.Call("terminate")
		g.workers.Add(-1)
		onMessage.Release()
		onError.Release()
	})
	onMessage = js.FuncOf(func(_ js.Value, args []js.Value) any {
		g.meter.begin()
		// The worker's last word, that its program has ended, is no message that
		// the remote can read, and so stops it.
		remote.Receive(channel.Read(args[0]))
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
