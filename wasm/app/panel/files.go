package panel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"mlsgd/core/scene"
	"mlsgd/wasm/app"
	"mlsgd/wasm/files"
)

// Open loads a scene file or a CSV, such as one dropped on the window.
func (p *Panel) Open(name string, content []byte) { p.open(name, string(content)) }

func (p *Panel) open(name, text string) {
	p.notice = notice{}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		p.send("", app.Command{Do: "openFile", Value: text})
	} else {
		p.send("", app.Command{Do: "data", Key: name, Value: text})
	}
}

func (p *Panel) chooseToOpen() {
	extensions := []string{".json", ".csv", ".tsv", ".txt"}
	p.choose("Open a scene or a CSV", &chooser{extensions: extensions, chosen: func(path string) {
		if text, err := files.Read(path, scene.MaxFile); err != nil {
			p.warn(err)
		} else {
			p.open(filepath.Base(path), text)
		}
	}})
}

func (p *Panel) saveScene() { p.save("Save the scene", ".json", files.Text(p.host.Scene().JSON())) }

// save asks where, and then writes in the background. The ending is the part
// of the name after the scene's title.
func (p *Panel) save(title, ending string, write files.Content) {
	if p.task != nil {
		p.ui.Close()
		p.warn(fmt.Errorf("%s is still being written: wait for it, or cancel it", p.task.name))
		return
	}
	words := strings.FieldsFunc(strings.ToLower(p.state.Title),
		func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		words = []string{"mlsgd"}
	}
	p.choose(title, &chooser{
		saving: true, extensions: []string{filepath.Ext(ending)},
		name:   strings.Join(words[:min(len(words), 4)], "-") + ending,
		chosen: func(path string) { p.task = startTask(path, write) },
	})
}

const permille = 1000

// task is a file being written.
type task struct {
	path, name string
	cancel     context.CancelFunc
	result     chan error
	progress   atomic.Int64 // in thousandths
	shown      int64
}

func startTask(path string, write files.Content) *task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &task{path: path, name: filepath.Base(path), cancel: cancel, result: make(chan error, 1)}
	go func() {
		defer cancel()
		t.result <- files.Write(ctx, path, func(w io.Writer) error {
			return write(ctx, w, func(done, total int) {
				t.progress.Store(int64(permille * float64(done) / float64(total)))
			})
		})
	}()
	return t
}

// poll reports whether the task has moved on.
func (p *Panel) poll() bool {
	t := p.task
	if t == nil {
		return false
	}
	select {
	case err := <-t.result:
		switch p.task = nil; {
		case err == nil:
			p.tell("Saved " + t.path)
		case errors.Is(err, context.Canceled):
			p.tell("Cancelled. Nothing was written.")
		default:
			p.warn(err)
		}
		return true
	default:
		before := t.shown
		t.shown = t.progress.Load()
		return t.shown != before
	}
}

// Close ends an export that is under way, leaving no half-written file. It
// first waits a moment, so that a scene saved just before closing is not lost.
func (p *Panel) Close() {
	if p.task != nil {
		defer time.AfterFunc(2*time.Second, p.task.cancel).Stop()
		<-p.task.result
		p.task = nil
	}
}
