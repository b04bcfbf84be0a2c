//go:build !js

package main

import (
	"context"
	"errors"
	"image"
	"time"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
)

// windowModel is the desktop window without its graphics card: the model, its workers, and the
// views drawing onto nothing. Under software OpenGL the real one would time the driver.
type windowModel struct {
	*app.App
	pool *jobs.Pool
}

func openWindowModel() (*windowModel, error) {
	pool := jobs.NewPool(jobs.PoolConfig{})
	model, err := app.New(context.Background(), app.Config{Pool: pool, Wake: func() {}})
	return &windowModel{model, pool}, err
}

func (w *windowModel) close() {
	w.Close()
	w.pool.Close()
}

// do times a command until nothing is left to compute or draw.
func (w *windowModel) do(c app.Command) (time.Duration, error) {
	return w.until(c, func(app.State) bool { return w.Idle() })
}

// open is a timer of showing a scene, paused.
func (w *windowModel) open(s scene.Scene) timer {
	file := string(s.JSON())
	return func() (time.Duration, error) { return w.do(app.Command{Do: "open", Value: file}) }
}

// until times a command until the state meets a condition.
func (w *windowModel) until(c app.Command, isDone func(app.State) bool) (time.Duration, error) {
	began := time.Now()
	if err := errors.Join(w.Do(c), w.Do(app.Command{Do: "pause"})); err != nil {
		return 0, err
	}
	for {
		w.Tick(time.Now())
		if w.Changed() {
			w.Draw(nothing{}, render.Rect{W: 1360, H: 700}, 1)
		}
		state := w.State()
		if state.Problem != nil {
			return 0, state.Problem
		}
		if isDone(state) {
			return time.Since(began), nil
		}
		time.Sleep(2 * time.Millisecond)
	}
}

type nothing struct{}

func (nothing) Fill([]render.Point, render.Color)           {}
func (nothing) Stroke([]render.Point, render.Stroke)        {}
func (nothing) Dots([]render.Point, render.Dot)             {}
func (nothing) Text(string, render.Point, render.TextStyle) {}
func (nothing) Heat(render.Rect, *render.Heat)              {}
func (nothing) Image(render.Rect, *image.NRGBA)             {}
func (nothing) Mesh([]render.Vertex)                        {}
func (nothing) Clip(render.Rect) render.Canvas              { return nothing{} }
