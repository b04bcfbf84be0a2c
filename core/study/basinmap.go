package study

import (
	"fmt"
	"slices"
	"sync/atomic"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// BasinMap is a basin map as far as it has been computed.
type BasinMap struct {
	First    *Ends // the coarsest grid; nil before it has arrived
	Side     int   // of the finest grid that is complete
	Progress float64

	finest *grid
}

// grid is a complete grid of a map. Where it has run no start, it takes the outcome from the coarser one.
type grid struct {
	side    int
	tiles   []*Ends
	coarser *grid

	next atomic.Pointer[[]Tile] // the jobs of the finer grid, once they are known
	fine atomic.Pointer[grid]   // that grid, once they are done
}

// Basins returns as much of a run's basin map over the plan's window as there is, and needs only its coarsest grid.
// at is as in Tile.
func Basins(source jobs.Source, plan *scene.Plan, run, at int) (m BasinMap, fresh bool, err error) {
	job := Tile{Run: run, At: at, Window: plan.View.Window, Watershed: WatershedJobOf(plan)}
	first, fresh, err := jobs.Need[*Ends](source, job.slot(), job)
	if first == nil || err != nil || first.At != at {
		return BasinMap{}, false, err
	}
	first.grid.CompareAndSwap(nil, &grid{side: first.Side, tiles: []*Ends{first}})
	g := first.grid.Load()
	for g.fine.Load() != nil {
		g = g.fine.Load()
	}
	return g.asMap(first, 0), fresh, err
}

// FollowBasins is Basins that also needs the map's next few tiles.
func FollowBasins(source jobs.Source, plan *scene.Plan, run, at int) (BasinMap, error) {
	m, fresh, err := Basins(source, plan, run, at)
	var watershed *Watershed
	if fresh && err == nil && plan.Landscape().Dim == 2 && m.First.Complete < m.First.Finest {
		watershed, fresh, err = NeedWatershed(source, plan)
	}
	for fresh && err == nil && m.Progress < 1 {
		g := m.finest
		if g.next.Load() == nil {
			g.next.Store(new(m.finerTiles(watershed)))
		}
		wanted := *g.next.Load()
		var done []*Ends
		done, err = needTiles(source, wanted)
		if len(done) < len(wanted) {
			return g.asMap(m.First, float64(len(done))/float64(len(wanted))), err
		}
		g.fine.Store(&grid{side: 2 * g.side, tiles: done, coarser: g})
		m = g.fine.Load().asMap(m.First, 0)
	}
	return m, err
}

// needTiles returns those that are done. It needs only a few more, lest other jobs wait behind them all.
func needTiles(source jobs.Source, tiles []Tile) (done []*Ends, err error) {
	const underWay = 8
	for i, job := range tiles {
		if i-len(done) == underWay {
			break
		}
		tile, ready, err := jobs.Need[*Ends](source, job.slot(), job)
		if err != nil {
			return nil, err
		}
		if ready {
			done = append(done, tile)
		}
	}
	return done, nil
}

func (t Tile) slot() string {
	return fmt.Sprintf("basins/%d/%t/%d/%d", t.Run, t.At == WholeRun, t.Side, t.First)
}

// asMap gives the map that ends with this grid and has done a share of the next.
func (g *grid) asMap(first *Ends, share float64) BasinMap {
	dims := len(first.Window)
	here, next := float64(power(g.side, dims)), float64(power(2*g.side, dims))
	return BasinMap{first, g.side, (here + share*(next-here)) / float64(power(first.Finest, dims)), g}
}

// Grid gives the outcomes at a stop on the map's finest complete grid, in rows from the bottom.
func (m BasinMap) Grid(stop int) []Outcome { return m.finest.outcomes(stop, len(m.First.Window)) }

func (g *grid) outcomes(stop, dims int) []Outcome {
	all := make([]Outcome, power(g.side, dims))
	if g.coarser != nil {
		coarse := g.coarser.outcomes(stop, dims)
		for j := range len(all) / g.side {
			from, to := coarse[j/2*g.coarser.side:], all[j*g.side:][:g.side]
			for i := range to {
				to[i] = from[i/2]
			}
		}
	}
	for _, tile := range g.tiles {
		for k := 0; k < len(tile.Cells) && stop <= tile.LastStop; k++ {
			all[tile.Cells[k]] = tile.Outcomes[stop*len(tile.Cells)+k]
		}
	}
	return all
}

// finerTiles gives the jobs that double the map's side. Past its Complete side they run only the starts whose
// neighbours disagree, and each only as far as the last stop at which they do.
func (m BasinMap) finerTiles(watershed *Watershed) (tiles []Tile) {
	side, last := 2*m.Side, len(m.First.Stops)-1
	taken := make([]bool, power(m.Side, len(m.First.Window)))
	job := m.First.Tile
	job.Side, job.First, job.Cells = side, len(taken), nil
	for stop := last; stop >= 0 && slices.Contains(taken, false); stop-- {
		doubtful := slices.Repeat([]bool{true}, len(taken))
		if side > m.First.Complete {
			doubtful = borders(m.colours(stop, watershed), m.Side)
		}
		if side > m.First.Complete && side < m.First.Finest {
			// A margin costs little on a coarse grid, and finds the fringe that noise gives a border.
			doubtful = widened(doubtful, m.Side)
		}
		for square := range taken {
			if taken[square] || !doubtful[square] {
				continue
			}
			if len(tiles) == 0 || len(tiles[len(tiles)-1].Cells) >= m.First.PerTile {
				job.LastStop = stop
				tiles = append(tiles, job)
			}
			corner := int32(square/m.Side*2*side + square%m.Side*2)
			cells := []int32{corner + 1, corner + int32(side), corner + int32(side) + 1}[:2*len(m.First.Window)-1]
			tiles[len(tiles)-1].Cells = append(tiles[len(tiles)-1].Cells, cells...)
			taken[square], job.First = true, job.First+len(cells)
		}
	}
	return tiles
}
