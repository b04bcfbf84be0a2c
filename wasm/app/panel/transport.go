package panel

import (
	"math"
	"slices"
	"strconv"

	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

const (
	transportRow = 62
	oneRowWidth  = 720 // below it, the σ slider has a row of its own
)

func transportHeight(width float64) float64 {
	if width < oneRowWidth {
		return 2*transportRow - 12
	}
	return transportRow
}

// transport is the bottom of the window: playback, the timeline and the σ slider.
func (p *Panel) transport(box render.Rect) {
	u := &p.ui
	u.Rule(render.Rect{X: box.X, Y: box.Y, W: box.W})
	row := render.Rect{X: box.X + 14, Y: box.Y, W: box.W - 32, H: transportRow}
	rest := row
	rest.Y += transportRow - 12
	if box.W >= oneRowWidth {
		width := min(320, math.Round(0.32*box.W))
		if p.state.SigmaMax == 0 {
			width = 72 // for the speed alone
		}
		rest = ui.CutRight(&row, width)
		ui.CutRight(&row, 20)
	}
	play := ui.Button{ID: "play", Icon: ui.Play, Look: ui.Primary, Tip: "Play", Click: p.does("toggle", "")}
	if p.state.Playing {
		play.Icon, play.Tip = ui.Pause, "Pause"
	}
	u.Button(ui.Middle(ui.CutLeft(&row, ui.Row), ui.Row),
		ui.Button{ID: "restart", Icon: ui.Restart, Tip: "Restart", Click: p.does("restart", "")})
	u.Button(ui.Middle(ui.CutLeft(&row, 44), 44).Inset(4), play)
	u.Button(ui.Middle(ui.CutLeft(&row, ui.Row), ui.Row),
		ui.Button{ID: "step", Icon: ui.Step, Tip: "One step forward", Click: p.does("step", "")})
	ui.CutLeft(&row, 16)
	p.timeline(row)
	p.speed(ui.Middle(ui.CutLeft(&rest, 72), ui.Row))
	ui.CutLeft(&rest, 20)
	p.smoothing(rest)
}

// timeline shows the layers as bands, deeper in colour where σ is wider.
func (p *Panel) timeline(box render.Rect) {
	u, length := &p.ui, float64(max(1, p.state.Length))
	track := render.Rect{X: box.X, Y: box.Y + 36, W: box.W, H: 8}
	captions := render.Rect{X: box.X, Y: box.Y + 13, W: box.W, H: 16}
	if len(p.state.Rates.Points) > 0 {
		p.rateCurve(render.Rect{X: box.X, Y: box.Y + 20, W: box.W, H: 14})
		captions.Y = track.Bottom() + 2
	}
	count := u.Quiet()
	count.Align = render.Right
	total := " of " + scene.Count(p.state.Length)
	u.Label(ui.CutRight(&captions, min(box.W, render.TextWidth("step "+scene.Count(p.state.Length)+total, count)+12)),
		"step "+scene.Count(p.state.Moment)+total, count)

	widest := math.SmallestNonzeroFloat64
	for _, layer := range p.state.Layers {
		widest = max(widest, layer.Sigma)
	}
	u.Canvas.Fill(track.Rounded(3), u.Tint(u.Theme.Ink, 0.06))
	for _, layer := range p.state.Layers {
		band := track
		band.X, band.W = track.X+track.W*float64(layer.From)/length, track.W*float64(layer.To-layer.From)/length
		if band.W > 8 && layer.To < p.state.Length {
			band.W -= 2
		}
		fill := render.Mix(u.Tint(u.Theme.Ink, 0.13), u.Theme.Accent, 0.45*math.Sqrt(layer.Sigma/widest))
		u.Canvas.Fill(band.Rounded(min(3, band.W/8)), fill)
		t := u.Quiet()
		if layer.From <= p.state.Moment && (p.state.Moment < layer.To || layer.To == p.state.Length) {
			t.Color = u.Theme.Ink
		}
		// A label may run on over narrow bands, which then go without.
		if width := render.TextWidth(layer.Label, t); band.X >= captions.X && band.X+width <= captions.Right() {
			u.Canvas.Text(layer.Label, render.Point{X: band.X, Y: captions.Center().Y}, t)
			ui.CutLeft(&captions, band.X+width+12-captions.X)
		}
	}
	for _, change := range p.state.Retunes {
		mark := render.Rect{X: track.X + track.W*float64(change.Moment)/length - 1, Y: track.Y - 3, W: 2, H: track.H + 6}
		u.Canvas.Fill(mark.Corners(), u.Theme.Ink)
	}
	u.Knob(ui.Middle(box, 44), track, ui.Slider{
		ID: "timeline", Share: float64(p.state.Moment) / length, Step: 1 / length,
		Change: func(share float64, _ bool) {
			p.send("", app.Command{Do: "seek", Value: strconv.Itoa(int(math.Round(share * length)))})
		},
	})
}

// rateCurve draws the rate above the timeline, and its label above that.
func (p *Panel) rateCurve(box render.Rect) {
	u, rates := &p.ui, p.state.Rates
	var line []render.Point
	for _, at := range rates.Points {
		line = append(line, render.Point{X: box.X + at[0]*box.W, Y: box.Bottom() - at[1]*box.H})
	}
	floor := []render.Point{{X: line[len(line)-1].X, Y: box.Bottom()}, {X: line[0].X, Y: box.Bottom()}}
	u.Canvas.Fill(append(floor, line...), u.Tint(u.Theme.Ink, 0.07))
	u.Canvas.Stroke(line, render.Stroke{Color: u.Theme.Muted, Width: 1.25})
	u.Label(render.Rect{X: box.X, Y: box.Y - 16, W: box.W, H: 15}, rates.Label, u.Quiet())
}

func (p *Panel) speed(box render.Rect) {
	now := p.host.Plan().View.Speed
	c := scene.Control{Key: "speed", Value: scene.Format(now)}
	speeds := []float64{0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, now}
	slices.Sort(speeds)
	for _, speed := range slices.Compact(speeds) {
		c.Choices = append(c.Choices, scene.Choice{Value: scene.Format(speed), Label: scene.Format(speed) + "×"})
	}
	p.choice(box, "speed", c)
}

// smoothing is the σ slider. It is quadratic, as small widths change the picture most.
func (p *Panel) smoothing(box render.Rect) {
	u, s := &p.ui, p.state
	if s.SigmaMax == 0 {
		return
	}
	u.Slider(render.Rect{X: box.X - 4, Y: box.Y + 30, W: box.W + 8, H: 20}, ui.Slider{
		ID: "smooth", Share: math.Sqrt(s.Sigma / s.SigmaMax), Step: 0.02,
		Change: func(share float64, final bool) {
			p.send("", change("smooth", threeDigits(share*share*s.SigmaMax), final))
		},
	})
	caption, label := render.Rect{X: box.X, Y: box.Y + 11, W: box.W, H: 20}, "Smoothing σ = "
	if !s.Following {
		follow := ui.Button{ID: "follow", Label: "Follow layers", Look: ui.Link, Click: p.sets("smooth", "")}
		caption.W += 10
		u.Button(ui.CutRight(&caption, follow.Width()), follow)
		label = "σ = "
	}
	u.Label(caption, label+threeDigits(s.Sigma), u.Quiet())
}

func threeDigits(x float64) string { return strconv.FormatFloat(x, 'g', 3, 64) }
