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
	image   *image.NRGBA
	fates   []study.Fate
	held    []int // particles in the basin of each minimum
	arrived float64
	lost    bool // some are in no basin
	blown   bool // some diverged
}

type paintingKey struct {
	first      *study.Ends
	shed       *study.Watershed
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
	if len(m.Tiles) == 0 {
		return nil
	}
	key, colors := paintingKey{m.Tiles[0], b.shed, b.Theme.Name, m.Side, b.stop(run)}, b.palette()
	painted.Lock()
	defer painted.Unlock()
	last := painted.runs[run]
	if last != nil && last.paintingKey == key {
		return last
	}
	p := &painting{paintingKey: key, fates: m.Grid(key.stop), held: make([]int, len(colors.minima))}
	for _, fate := range p.fates {
		switch basin := b.basin(key.first, fate); {
		case basin >= 0:
			p.held[basin]++
		case fate >= study.Arrived && fate < study.Higher:
			p.arrived++
		case fate == study.Diverged:
			p.blown = true
		case fate < study.Arrived || fate == study.Outside:
			p.lost = true
		}
	}
	p.arrived /= float64(len(p.fates))
	p.image = b.paint(m, p.fates, colors)
	painted.runs[run] = p
	return p
}

// paint colours the fates. In one dimension it colours those of every stop, in rows down the steps.
func (b basins) paint(m study.BasinMap, fates []study.Fate, colors *palette) *image.NRGBA {
	const stripRows = 96
	first := m.Tiles[0]
	rows := slices.Collect(slices.Chunk(fates, m.Side))
	if slices.Reverse(rows); len(first.Window) == 1 {
		rows = rows[:0]
		for stop, step := range first.Stops {
			grid := m.Grid(stop)
			for len(rows) <= (stripRows-1)*step/max(first.Stops[len(first.Stops)-1], 1) {
				rows = append(rows, grid)
			}
		}
	}
	// A global minimiser has the colour of the basin that it lies in, so that the two agree.
	arrivals := make([]render.Color, len(first.Goal.Points))
	for i, x := range first.Goal.Points {
		if arrivals[i] = b.globalColor(i); b.shed != nil {
			if basin := b.shed.Basin(b.shown(x)); basin >= 0 && basin < b.shed.Globals {
				arrivals[i] = colors.minima[basin]
			}
		}
	}
	img := image.NewNRGBA(image.Rect(0, 0, m.Side, len(rows)))
	for j, row := range rows {
		for i, fate := range row {
			color := b.lostColor()
			switch basin := b.basin(first, fate); {
			case basin >= 0:
				color = colors.basins[basin]
			case fate == study.Diverged:
				color = b.divergedColor()
			case fate >= study.Higher && fate < study.Outside:
				color = b.rankColor(int(fate - study.Higher))
			case fate >= study.Arrived && fate < study.Higher:
				color = arrivals[fate-study.Arrived]
			}
			img.SetNRGBA(i, j, color)
		}
	}
	return img
}

// basin is the index of the minimum that a fate drains into, or −1.
func (b basins) basin(tile *study.Ends, fate study.Fate) int {
	switch {
	case fate >= study.Arrived || b.shed == nil:
		return -1
	case b.shed.Side == tile.Survey.Side && slices.Equal(b.shed.Window, tile.Survey.Window):
		return int(b.shed.Drains[fate])
	}
	return b.shed.Basin(tile.Survey.Position(int(fate)))
}
