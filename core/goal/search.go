package goal

import (
	"math"
	"slices"

	"mlsgd/core/landscape"
)

// MostPoints is how many equal minimisers a search lists.
const MostPoints = 32

// countless is how many equal minimisers suggest a ring or a valley of them.
const countless = 8

// Candidate is a place where a search ended.
type Candidate struct {
	X       []float64
	F       float64
	Escaped bool // it was still falling, far from the box
}

// A Searcher looks for low points, only in the box if bounded, and lists them lowest first.
type Searcher interface {
	// Explore also reports whether f was seen to deepen without end outside the box.
	Explore(l *landscape.Landscape, box landscape.Box, bounded bool) (found []Candidate, endless bool, err error)
	Refine(l *landscape.Landscape, box landscape.Box, bounded bool, from []Candidate) ([]Candidate, error)
}

type search struct {
	Searcher
	landscape *landscape.Landscape
	box       landscape.Box
	radius    float64 // the user's; 0: none
}

func none() Goal { return Goal{Value: math.NaN()} }

func (s search) inBox() (Goal, error) {
	found, _, err := s.candidates(true)
	if err != nil || len(found) == 0 {
		return none(), err
	}
	return s.goalAt(found, s.box)
}

func (s search) everywhere() (g Goal, endless bool, err error) {
	found, endless, err := s.candidates(false)
	if err != nil || endless || len(found) == 0 {
		return none(), endless, err
	}
	endless, err = fallsOutward(s.landscape, s.box, found[0])
	if err != nil || endless {
		return none(), endless, err
	}
	g, err = s.goalAt(found, nil)
	return g, false, err
}

func (s search) candidates(bounded bool) (found []Candidate, endless bool, err error) {
	found, endless, err = s.Explore(s.landscape, s.box, bounded)
	if err != nil || endless || len(found) == 0 || found[0].Escaped {
		return nil, endless || len(found) > 0, err
	}
	found, err = s.Refine(s.landscape, s.box, bounded, apart(found, s.landscape.Radius))
	if len(found) > 0 && found[0].Escaped {
		return nil, true, err
	}
	return found, false, err
}

// goalAt makes a goal of the lowest candidate and of those that are as low.
func (s search) goalAt(found []Candidate, within landscape.Box) (Goal, error) {
	best := found[0]
	pole, err := isPole(s.landscape, best)
	if err != nil || pole {
		return none(), err
	}
	basin, err := s.measureBasin(best, within)
	g := Goal{Value: best.F, Within: within, Radius: basin.radius, Slack: basin.slack}
	var outside [][]float64
	for _, c := range apart(found, g.Radius) {
		switch {
		case c.Escaped || c.F > g.Value+g.Slack:
		case s.box.Contains(c.X):
			g.Points = append(g.Points, c.X)
		default:
			outside = append(outside, c.X)
		}
	}
	g.Points = append(g.Points, outside...)
	if len(g.Points) >= countless {
		g.Slack = max(g.Slack, basin.wideSlack)
	}
	return g, err
}

// apart drops each candidate that is within the radius of an earlier one.
func apart(found []Candidate, radius float64) (kept []Candidate) {
	for _, c := range found {
		crowded := slices.ContainsFunc(kept, func(earlier Candidate) bool {
			return squaredDistance(c.X, earlier.X) <= radius*radius
		})
		if !crowded && len(kept) < MostPoints {
			kept = append(kept, c)
		}
	}
	return kept
}
