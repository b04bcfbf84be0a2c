package insight

import (
	"image"
	"slices"
	"sync"

	"mlsgd/core/scene"
	"mlsgd/core/study"
	"mlsgd/render"
)

// painting is a run's basin map in colour, at one stop.
type painting struct {
	paintingKey
	image    *image.NRGBA
	outcomes []study.Outcome
	held     []int // particles in the basin of each minimum
	arrived  float64
	lost     bool // some are in no basin
	diverged bool // some diverged
}

type paintingKey struct {
	first      *study.Ends
	watershed  *study.Watershed
	theme      string
	side, stop int
}

// painted keeps the last of each, since a canvas caches an image by its pointer.
var painted struct {
	sync.Mutex
	runs    [scene.MaxRuns]*painting
	palette *palette
}

// painting is a run's map at the frame's moment, or nil before there is any.
func (b basins) painting(run int) *painting {
	m := b.maps[run]
	if m.First == nil {
		return nil
	}
	key, colors := paintingKey{m.First, b.watershed, b.Theme.Name, m.Side, b.stop(run)}, b.palette()
	painted.Lock()
	defer painted.Unlock()
	last := painted.runs[run]
	if last != nil && last.paintingKey == key {
		return last
	}
	p := &painting{paintingKey: key, outcomes: m.Grid(key.stop), held: make([]int, len(colors.minima))}
	for _, outcome := range p.outcomes {
		switch basin := key.first.Basin(b.watershed, outcome); {
		case basin >= 0:
			p.held[basin]++
		case outcome >= study.Arrived && outcome < study.Higher:
			p.arrived++
		case outcome == study.Diverged:
			p.diverged = true
		case outcome < study.Arrived || outcome == study.Outside:
			p.lost = true
		}
	}
	p.arrived /= float64(len(p.outcomes))
	p.image = b.paint(m, p.outcomes, colors)
	painted.runs[run] = p
	return p
}

// paint colours the outcomes. In one dimension it colours those of every stop, in rows down the steps.
func (b basins) paint(m study.BasinMap, outcomes []study.Outcome, colors *palette) *image.NRGBA {
	const stripRows = 96
	first := m.First
	rows := slices.Collect(slices.Chunk(outcomes, m.Side))
	slices.Reverse(rows)
	if len(first.Window) == 1 {
		rows = rows[:0]
		for stop, step := range first.Stops {
			grid := m.Grid(stop)
			for len(rows) <= (stripRows-1)*step/max(first.Stops[len(first.Stops)-1], 1) {
				rows = append(rows, grid)
			}
		}
	}
	// A global minimiser has the colour of the basin that it lies in, so that the two agree.
	arrivals := make([]render.Color, max(len(first.Goal.Points), 1))
	arrivals[0] = b.globalColor(0) // a goal may be a value or an accuracy, with no minimiser
	for i, x := range first.Goal.Points {
		arrivals[i] = b.globalColor(i)
		if b.watershed != nil {
			if basin := b.watershed.Basin(b.shown(x)); basin >= 0 && basin < b.watershed.Globals {
				arrivals[i] = colors.minima[basin]
			}
		}
	}
	img := image.NewNRGBA(image.Rect(0, 0, m.Side, len(rows)))
	for j, row := range rows {
		for i, outcome := range row {
			color := b.lostColor()
			switch basin := first.Basin(b.watershed, outcome); {
			case basin >= 0:
				color = colors.basins[basin]
			case outcome == study.Diverged:
				color = b.divergedColor()
			case outcome >= study.Higher && outcome < study.Outside:
				color = b.rankColor(int(outcome - study.Higher))
			case outcome >= study.Arrived && outcome < study.Higher:
				color = arrivals[outcome-study.Arrived]
			}
			img.SetNRGBA(i, j, color)
		}
	}
	return img
}
