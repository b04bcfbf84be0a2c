package export

import (
	"cmp"
	"fmt"
	"math"

	"mlsgd/core/scene"
	"mlsgd/render/figure"
)

// The limits of an export.
const (
	MaxSide   = 16384      // of an image, in its own pixels
	MaxPixels = 64_000_000 // of an image
	MaxFrames = 1000
	// MaxAnimation bounds the pixels of all the frames of a GIF together.
	MaxAnimation = 400_000_000
	// MaxPathNumbers bounds the numbers in a table of paths.
	MaxPathNumbers = 100_000_000

	leastSide             = 100 // in CSS pixels
	leastScale, mostScale = 0.1, 32
)

// Options say what to write. Zero values take the defaults.
type Options struct {
	Format string  `json:"format"` // png, svg, pdf, gif, csv (final positions), paths or chart (its numbers)
	Width  float64 `json:"width"`  // in CSS pixels; default 1100, 880 for a GIF or 640 for a PDF
	Height float64 `json:"height"` // default: what suits the width
	Scale  float64 `json:"scale"`  // image pixels to a CSS pixel; default 2, 1 for a GIF or 3 for a PDF
	Frames int     `json:"frames"` // of a GIF, shown 12.5 a second; default 80
	// Paths is how many of each run's particles have their paths written,
	// besides the dropped ones; default 100.
	Paths int `json:"paths"`
}

// filled puts in the defaults, and makes the size whole.
func (o Options) filled(plan *scene.Plan) Options {
	width, scale := 1100.0, 2.0
	switch o.Format {
	case "gif":
		width, scale = 880, 1
	case "pdf":
		width, scale = 640, 3 // 17 cm, the text of a page, with type of 10 points
	}
	o.Width, o.Scale = math.Round(cmp.Or(o.Width, width)), cmp.Or(o.Scale, scale)
	if o.Height == 0 && o.Width >= leastSide && o.Width <= MaxSide {
		o.Height = max(leastSide, figure.Height(plan, o.Width))
	}
	o.Height = math.Round(o.Height)
	o.Frames, o.Paths = cmp.Or(o.Frames, 80), min(cmp.Or(o.Paths, 100), plan.Runs[0].Particles)
	return o
}

// Check refuses options that are unknown or past a limit, with a *scene.Error,
// before any work is done.
func (o Options) Check(plan *scene.Plan) error {
	o = o.filled(plan)
	switch o.Format {
	case "png", "svg", "pdf", "gif":
		if err := o.checkImage(); err != nil {
			return err
		}
		return plan.CheckLive()
	case "csv":
		return nil
	case "chart":
		return plan.CheckLive()
	case "paths":
		return o.checkPaths(plan)
	}
	return refuse("format", "format takes png, svg, pdf, gif, csv, paths or chart, not %.40q", o.Format)
}

func (o Options) checkImage() error {
	across, down := o.Width*o.Scale, o.Height*o.Scale
	switch {
	case !(o.Width >= leastSide && o.Width <= MaxSide):
		return refuse("width", "width takes a number from %d to %d, not %g", leastSide, MaxSide, o.Width)
	case !(o.Height >= leastSide && o.Height <= MaxSide):
		return refuse("height", "height takes a number from %d to %d, not %g", leastSide, MaxSide, o.Height)
	case !(o.Scale >= leastScale && o.Scale <= mostScale):
		return refuse("scale", "scale takes a number from %g to %d, not %g", leastScale, mostScale, o.Scale)
	case max(across, down) > MaxSide || across*down > MaxPixels:
		return refuse("scale", "an image takes at most %d pixels a side and %s in all, not %.0f × %.0f: "+
			"lower the scale, width or height",
			MaxSide, scene.Count(MaxPixels), across, down)
	case o.Frames < 2 || o.Frames > MaxFrames:
		return refuse("frames", "frames takes a whole number from 2 to %d, not %d", MaxFrames, o.Frames)
	case o.Format == "gif" && across*down*float64(o.Frames) > MaxAnimation:
		return refuse("frames", "a GIF of %.0f × %.0f pixels takes at most %.0f frames, not %d: "+
			"lower the frames, scale or width",
			across, down, math.Floor(MaxAnimation/(across*down)), o.Frames)
	}
	return nil
}

func (o Options) checkPaths(plan *scene.Plan) error {
	if o.Paths < 1 {
		return refuse("paths", "paths takes a whole number from 1, not %d", o.Paths)
	}
	numbers := 0.0
	for _, run := range plan.Runs {
		numbers += float64(o.Paths+len(plan.View.Dropped)) * float64(run.Steps()+1) * float64(run.Landscape.Dim+1)
	}
	if numbers > MaxPathNumbers {
		return refuse("paths", "a table of paths takes at most %s numbers, not %.3g: lower the paths or the steps",
			scene.Count(MaxPathNumbers), numbers)
	}
	return nil
}

func refuse(key, format string, args ...any) error {
	return &scene.Error{Key: key, Message: fmt.Sprintf(format, args...), Position: -1}
}
