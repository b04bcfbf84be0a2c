package learning

import (
	"cmp"
	"fmt"
	"slices"

	"mlsgd/core/jobs"
	"mlsgd/core/study"
	"mlsgd/core/swarm"
	"mlsgd/render"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// drawTiles draws small pictures of some of a run's particles, and gives a panel for each. In play they are the
// first ones, since a choice that changed in every frame could not be followed. At rest they stand for the kinds.
func (d drawing) drawTiles(c render.Canvas, parts parts, run int) (panels []view.Panel) {
	if len(parts.tiles) == 0 {
		return nil
	}
	kinds, err := d.kinds(run, len(parts.tiles))
	particles := first(len(parts.tiles))
	short, more := "Some of the "+d.noun()+"s", ""
	if kinds != nil {
		particles = nil
		for _, kind := range kinds {
			particles = append(particles, kind.Particle)
		}
		short, more = "The kinds of "+d.noun(), ", and how many of each"
	}
	heading := []string{short + more, short}
	if d.Live {
		heading = []string{short + more + ": pick one", short + ": pick one", short}
	}
	predictions, failed := d.predict(run, "tiles", study.PredictJob{Side: 40}, particles...)
	if err != nil || failed != nil {
		heading = []string{cmp.Or(err, failed).Error()}
	} else if len(predictions.Each) == 0 {
		return nil
	}
	style := plot.Small(d.Theme)
	at := render.Point{X: parts.heading.X, Y: parts.heading.Center().Y}
	c.Text(plot.Longest(style, parts.heading.W, heading...), at, style)

	var grids []swarm.Floats
	for _, p := range predictions.Each {
		grids = append(grids, p.Grid)
	}
	for i, rect := range parts.tiles[:min(len(parts.tiles), len(predictions.Each))] {
		p := &predictions.Each[i]
		if d.form == study.Boundary {
			c.Heat(rect, d.heats(&predictions.Cache, predictions.Side, grids...)[i])
		}
		d.drawFit(c.Clip(rect), d.axes(rect, false), p, 0.55)
		d.drawTileBorder(c, rect, p.Particle)
		d.labelTile(c, rect, run, p, kinds)
		panels = append(panels, view.Panel{
			Run: run, Rect: rect, Kind: view.Particles, ParticleAt: func(render.Point) int { return p.Particle },
		})
	}
	return panels
}

// kinds is nil in play, and until they are known.
func (d drawing) kinds(run, most int) ([]study.Kind, error) {
	job := study.KindsJob{Axes: d.rows.Axes, Most: most}
	if d.Playing || len(d.Snapshot(run).Blocks) == 0 {
		return nil, nil
	}
	job.Voters = study.Voters(d.Snapshot(run))
	kinds, _, err := jobs.Need[*study.Kinds](d.Results, fmt.Sprint("learning/kinds", run), job)
	if kinds == nil || kinds.RunKey != d.Plan.RunKey {
		return nil, err
	}
	return kinds.Each, err
}

func (d drawing) drawTileBorder(c render.Canvas, rect render.Rect, particle int) {
	d.drawBorder(c, rect)
	outline := render.Closed(rect.Inset(-1).Corners())
	switch {
	case particle == d.Plan.View.Particle:
		c.Stroke(outline, render.Stroke{Color: d.Theme.Ink, Width: d.Theme.LineWidth})
	case d.Pointer != nil && rect.Contains(*d.Pointer):
		c.Stroke(outline, render.Stroke{Color: d.Theme.Accent, Width: d.Theme.LineWidth})
	}
}

// labelTile writes under a tile how many are of its kind, and its accuracy if there is room.
func (d drawing) labelTile(c render.Canvas, rect render.Rect, run int, p *study.Prediction, kinds []study.Kind) {
	style, accuracy := plot.Small(d.Theme), d.accuracy(p.Train)
	style.Align = render.Center
	wordings := []string{accuracy}
	if i := slices.IndexFunc(kinds, func(k study.Kind) bool { return k.Particle == p.Particle }); i >= 0 {
		outcome := " arrived"
		switch {
		case kinds[i].Arrived:
			style.Color = d.Theme.Ink
		case d.Snapshot(run).Step < d.Plan.Runs[run].Steps():
			outcome = " not yet"
		case d.Snapshot(run).Tally.Arrived == 0: // then nothing shows that they could have done better
			outcome = " alike"
		default:
			outcome, style.Color = " stuck", d.Theme.Warn
		}
		count := plot.Count(kinds[i].Count)
		wordings = []string{count + outcome, count}
		if rect.W > 8*d.Theme.TextSize {
			wordings = slices.Insert(wordings, 0, count+outcome+" · "+accuracy)
		}
	}
	at := render.Point{X: rect.Center().X, Y: rect.Bottom() + 0.75*d.Theme.TextSize}
	c.Text(plot.Longest(style, rect.W+tileGap*d.Theme.TextSize/2, wordings...), at, style)
}
