package export

import (
	"context"
	"image"
	"image/gif"

	"mlsgd/core/playback"
	"mlsgd/render/still"
)

// Delays are in hundredths of a second.
const frameDelay, firstPause, lastPause = 8, 50, 200

// animation plays the run from start to end. A frame holds only the pixels that
// have changed, in a palette chosen for them, which keeps it small and true.
func (e exporter) animation(ctx context.Context) error {
	count := max(2, min(e.Frames, e.plan.Length()+1))
	replay := playback.NewReplay(e.plan)
	c := still.New(e.Width, e.Height, e.Scale)
	shown := image.NewRGBA(c.Pixels().Rect)
	var film gif.GIF
	var q quantiser
	for i := range count {
		moment := e.plan.Length() * i / (count - 1)
		runs, err := replay.At(ctx, moment)
		if err != nil {
			return err
		}
		draw, err := e.prepare(ctx, moment, runs)
		if err != nil {
			return err
		}
		c.NextFrame()
		draw(c)
		if frame := q.changes(c.Pixels(), shown); frame != nil {
			film.Image, film.Delay = append(film.Image, frame), append(film.Delay, 0)
			film.Disposal = append(film.Disposal, gif.DisposalNone)
		}
		film.Delay[len(film.Delay)-1] = min(film.Delay[len(film.Delay)-1]+frameDelay, lastPause)
		e.progress(i+1, count+1)
	}
	film.Delay[0] += firstPause
	film.Delay[len(film.Delay)-1] += lastPause
	defer e.progress(count+1, count+1)
	return gif.EncodeAll(e.out, &film)
}
