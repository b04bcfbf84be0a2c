package insight

import (
	"mlsgd/core/goal"
	"mlsgd/core/study"
	"mlsgd/render"
	"mlsgd/render/plot"
)

// palette has the colours of a watershed's minima. The global ones are strong and the rest pale,
// so that lightness alone tells them apart.
type palette struct {
	watershed      *study.Watershed
	theme          string
	minima, basins []render.Color
}

func (b basins) globalColor(i int) render.Color {
	return render.Mix(b.Theme.Runs[[]int{1, 2, 3, 4}[i%4]], b.Theme.Paper, 0.14+0.2*float64(i/4%2))
}

func (b basins) nearlyColor(global render.Color) render.Color {
	return render.Mix(global, b.Theme.Paper, 0.5)
}

func (b basins) lostColor() render.Color { return b.Theme.Map.Undefined }

func (b basins) divergedColor() render.Color { return render.Mix(b.Theme.Warn, b.Theme.Muted, 0.55) }

func (b basins) rankColor(rank int) render.Color {
	return render.Mix(b.Theme.Paper, b.Theme.Runs[0], 0.08+0.62*float64(rank)/(study.Ranks-1))
}

func (b basins) tints() []render.Color {
	t := b.Theme
	tint := func(color render.Color, strength float64) render.Color { return render.Mix(t.Paper, color, strength) }
	return []render.Color{
		tint(t.Runs[4], 0.3), tint(t.Runs[0], 0.3), tint(t.Muted, 0.24), tint(t.Runs[4], 0.13),
		tint(render.Mix(t.Runs[0], t.Muted, 0.5), 0.45), tint(t.Runs[0], 0.14),
	}
}

// palette gives each local minimum the tint that is farthest from being used already.
func (b basins) palette() *palette {
	painted.Lock()
	defer painted.Unlock()
	if p := painted.palette; p != nil && p.watershed == b.watershed && p.theme == b.Theme.Name {
		return p
	}
	p, tints := &palette{watershed: b.watershed, theme: b.Theme.Name}, b.tints()
	painted.palette = p
	if b.watershed == nil {
		return p
	}
	users := make([][][]float64, len(tints))
	for i, m := range b.watershed.Minima {
		if i < b.watershed.Globals {
			p.minima, p.basins = append(p.minima, b.globalColor(i)), append(p.basins, b.nearlyColor(b.globalColor(i)))
			continue
		}
		best, farthest := 0, -1.0
		for tint := range tints {
			if _, distance := goal.Nearest(users[tint], m.X); distance > farthest {
				best, farthest = tint, distance
			}
		}
		users[best] = append(users[best], m.X)
		p.minima, p.basins = append(p.minima, tints[best]), append(p.basins, tints[best])
	}
	return p
}

// rankName describes a rank of f − f*, which spans half a decade.
func (b basins) rankName(rank int) string {
	for _, m := range b.maps {
		if m.First == nil {
			continue
		}
		if rank == study.Ranks-1 {
			return "f − f* ≥ " + plot.Number(m.First.Typical, 2)
		}
		return "f − f* < " + plot.Number(m.First.RankTop(rank), 2)
	}
	return ""
}

func (b basins) keys() []plot.Key {
	swatch := func(text string, color render.Color) plot.Key {
		return plot.Key{
			Text: text, Dot: render.Dot{Shape: render.Square, Radius: 0.33 * b.size, Fill: color, Edge: b.Theme.Grid},
		}
	}
	keys := []plot.Key{swatch("arrived", b.globalColor(0))}
	if first := b.maps[0].First; (b.watershed != nil && b.watershed.Globals > 1) ||
		(first != nil && len(first.Goal.Points) > 1) {
		keys[0].Text = "strong colours: arrived"
	}
	if b.Plan.Landscape().Dim > 2 {
		for rank := range study.Ranks {
			keys = append(keys, swatch(b.rankName(rank), b.rankColor(rank)))
		}
	} else {
		keys = append(keys, swatch("in the global basin, not yet there", b.nearlyColor(b.globalColor(0))))
		if b.watershed != nil && len(b.watershed.Minima) > b.watershed.Globals {
			keys = append(keys, swatch("faint: in a local minimum's basin", b.tints()[0]))
		}
	}
	lost, diverged := false, false
	for run := range b.maps {
		if p := b.painting(run); p != nil {
			lost, diverged = lost || p.lost, diverged || p.diverged
		}
	}
	if lost && b.watershed != nil {
		keys = append(keys, swatch("in no basin here", b.lostColor()))
	}
	if diverged {
		keys = append(keys, swatch("diverged", b.divergedColor()))
	}
	return keys
}
