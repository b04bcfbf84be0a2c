package still

import (
	"bytes"
	"testing"

	"mlsgd/render"
)

func TestAFrameOfAnAnimationIsAsItsStill(t *testing.T) {
	colors := &render.ColorMap{}
	for i := range colors.Colors {
		colors.Colors[i] = render.Color{R: uint8(i), A: 255}
	}
	rising := &render.Heat{W: 2, H: 1, Levels: []float32{0, 1}, Map: colors}
	falling := &render.Heat{W: 2, H: 1, Levels: []float32{1, 0}, Map: colors}
	animation := New(20, 10, 2)
	for i, frame := range []struct {
		heat    *render.Heat
		x, clip float64
	}{{rising, 2, 20}, {rising, 2, 20}, {falling, 2, 20}, {falling, 3.2, 20}, {falling, 3.2, 8}} {
		still := New(20, 10, 2)
		animation.NextFrame()
		for _, c := range []*Canvas{still, animation} {
			c.Fill(render.Rect{W: 20, H: 10}.Corners(), render.Color{G: 200, A: 255})
			c.Clip(render.Rect{W: frame.clip, H: 10}).Heat(render.Rect{X: frame.x, Y: 1, W: 12, H: 6}, frame.heat)
			c.Dots([]render.Point{{X: 4 + float64(i), Y: 4}}, render.Dot{Radius: 1, Fill: render.Color{B: 255, A: 255}})
		}
		if !bytes.Equal(still.Pixels().Pix, animation.Pixels().Pix) {
			t.Errorf("frame %d differs", i)
		}
	}
}
