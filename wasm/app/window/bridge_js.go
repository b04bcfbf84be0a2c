package window

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"mlsgd/core/scene"
	"mlsgd/wasm/app"
)

// bridge returns the functions by which the page drives the model.
func (g *page) bridge() map[string]any {
	return map[string]any{
		"send":     g.callback(g.send),
		"run":      g.callback(g.run),
		"export":   g.callback(g.export),
		"override": overrideFunc,
		"sceneJSON": js.FuncOf(func(js.Value, []js.Value) any {
			return string(g.model.Scene().JSON())
		}),
		"entryJSON": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if s, known := g.model.SceneOfEntry(args[0].Int()); known {
				return string(s.JSON())
			}
			return js.Undefined()
		}),
		"sceneSize": js.FuncOf(func(js.Value, []js.Value) any { return g.model.Scene().Size() }),
		"poster":    g.callback(g.poster),
		"sharedJSON": js.FuncOf(func(js.Value, []js.Value) any {
			return string(g.model.Shared().JSON())
		}),
		"idle":    js.FuncOf(func(js.Value, []js.Value) any { return g.idle() }),
		"holding": js.FuncOf(func(js.Value, []js.Value) any { return g.model.Holding() }),
		"stats": js.FuncOf(func(_ js.Value, args []js.Value) any {
			return toJSON(g.stats(argument(args, 0).Truthy()))
		}),
	}
}

// overrideFunc is Scene.Override on two scene files. The page needs it for its opening scene,
// before there is a bridge.
var overrideFunc = js.FuncOf(func(_ js.Value, args []js.Value) any {
	base, err := scene.FromJSON([]byte(text(argument(args, 0))))
	if err != nil {
		return toJSON(map[string]any{"problem": app.ProblemOf(err), "inBase": true})
	}
	top, err := scene.FromJSON([]byte(text(argument(args, 1))))
	if err != nil {
		return toJSON(map[string]any{"problem": app.ProblemOf(err)})
	}
	return toJSON(map[string]any{"scene": string(base.Override(top).JSON())})
})

// send takes a command's three fields, and a function to call with its error, or null, once it is done.
func (g *page) send(args []js.Value) any {
	command := app.Command{Do: text(argument(args, 0)), Key: text(argument(args, 1)), Value: text(argument(args, 2))}
	done := argument(args, 3)
	g.model.Send(command, func(err error) {
		g.tell()
		done.Invoke(toError(err))
	})
	g.tell()
	return nil
}

// toError returns a JavaScript Error with the fields of a problem, or null.
func toError(err error) js.Value {
	if err == nil {
		return js.Null()
	}
	problem := app.ProblemOf(err)
	failure := js.Global().Get("Error").New(problem.Message)
	failure.Set("key", problem.Key)
	failure.Set("position", problem.Position)
	if errors.Is(err, app.ErrCancelled) {
		failure.Set("name", "AbortError")
	}
	return failure
}

// run promises the report of `mlsgd run --json` for a JSON object of keys.
func (g *page) run(args []js.Value) any {
	onProgress := argument(args, 1)
	work := g.model.Measure([]byte(text(argument(args, 0))), func(share float64) {
		if onProgress.Type() == js.TypeFunction {
			// Through a promise, so that a listener that throws cannot end the program.
			js.Global().Get("Promise").Call("resolve", share).Call("then", onProgress)
		}
	})
	return promise(work, func(report []byte) any { return string(report) })
}

// export promises the bytes of a file made from the scene as it is shown.
func (g *page) export(args []js.Value) any {
	return promise(g.model.Export(text(argument(args, 0))), byteArray)
}

func (g *page) poster(args []js.Value) any {
	return promise(g.model.Poster(text(argument(args, 0))), byteArray)
}

func byteArray(file []byte) any {
	array := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(array, file)
	return array
}

// hostedCourse reads the page's HostedCourse.
func hostedCourse(course js.Value) app.HostedCourse {
	hosted := app.HostedCourse{Name: text(course.Get("name")), Text: text(course.Get("text"))}
	if message := text(course.Get("error")); message != "" {
		hosted.Err = errors.New(message)
	}
	return hosted
}

func promise(work app.Work, convert func([]byte) any) js.Value {
	executor := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve, reject := args[0], args[1]
		go func() {
			result, err := work()
			if err != nil {
				reject.Invoke(toError(err))
				return
			}
			resolve.Invoke(convert(result))
		}()
		return nil
	})
	defer executor.Release()
	return js.Global().Get("Promise").New(executor)
}

// await waits for a promise.
func await(promise js.Value) (js.Value, error) {
	var value js.Value
	done := make(chan error, 1)
	resolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = argument(args, 0)
		done <- nil
		return nil
	})
	defer resolved.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- errors.New(js.Global().Call("String", argument(args, 0)).String())
		return nil
	})
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	err := <-done
	return value, err
}

func argument(args []js.Value, i int) js.Value {
	if i >= len(args) {
		return js.Undefined()
	}
	return args[i]
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return toJSON(app.ProblemOf(err))
	}
	return string(data)
}
