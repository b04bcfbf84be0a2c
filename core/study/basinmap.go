package study

import (
	"fmt"
	"strconv"

	"mlsgd/core/jobs"
	"mlsgd/core/scene"
)

// BasinMap is a basin map as far as it has been computed.
type BasinMap struct {
	Tiles    []*Ends // in order, with no gap; none before the first has arrived
	Side     int     // of the finest grid that they complete
	Progress float64
}

// FollowBasins returns a run's basin map over the plan's window, and needs its next few tiles.
// The map has stops along the whole run, unless at, as in Tile, names a step.
func FollowBasins(source jobs.Source, plan *scene.Plan, run, at int) (BasinMap, error) {
	const underWay = 3
	slot := fmt.Sprintf("basins/%d/%t/", run, at > 0)
	job := Tile{Run: run, At: at, Window: plan.View.Window, Watershed: WatershedJobOf(plan)}
	first, fresh, err := jobs.Need[*Ends](source, slot, job)
	if first == nil || err != nil || first.At != at {
		return BasinMap{}, err
	}
	m, dims := BasinMap{Tiles: []*Ends{first}, Side: first.Coarsest}, len(first.Window)
	done, waiting := first.Size, 0
	job.First = first.Size
	for side := 2 * first.Coarsest; fresh && side <= first.Finest && waiting == 0; side *= 2 {
		for end := power(side, dims); job.First < end && waiting < underWay; job.First += job.Size {
			job.Size = min(first.PerTile, end-job.First)
			tile, ready, err := jobs.Need[*Ends](source, slot+strconv.Itoa(job.First), job)
			switch {
			case err != nil:
				return m, err
			case !ready:
				waiting++
			case waiting == 0:
				m.Tiles, done = append(m.Tiles, tile), done+tile.Size
			}
		}
		if waiting == 0 {
			m.Side = side
		}
	}
	m.Progress = float64(done) / float64(power(first.Finest, dims))
	return m, nil
}

// Grid gives the outcomes at a stop on the map's finest complete grid, in rows from the bottom.
func (m BasinMap) Grid(stop int) []Outcome {
	dims := len(m.Tiles[0].Window)
	grid, stride := make([]Outcome, power(m.Side, dims)), FullSide[dims]/m.Side
	for _, tile := range m.Tiles {
		if tile.First >= len(grid) {
			break
		}
		for k, outcome := range tile.Outcomes[stop*tile.Size:][:tile.Size] {
			i, j := Cell(tile.First+k, dims)
			grid[j/stride*m.Side+i/stride] = outcome
		}
	}
	return grid
}
