package ui

import (
	"math"

	"mlsgd/render"
)

// Icon is a drawing on a grid of 24×24: polygons and lines, as x and y in turn.
type Icon struct {
	fills, lines [][]float64
}

// The icons.
var (
	Play    = &Icon{fills: [][]float64{{8, 4.5, 8, 19.5, 20, 12}}}
	Pause   = &Icon{fills: [][]float64{{6, 5, 10, 5, 10, 19, 6, 19}, {14, 5, 18, 5, 18, 19, 14, 19}}}
	Step    = &Icon{lines: [][]float64{{6.5, 6.5, 6.5, 17.5, 14.5, 12, 6.5, 6.5}, {18, 6.5, 18, 17.5}}}
	Restart = &Icon{lines: [][]float64{arc(12, 12, 7, -158, 168), {5, 5, 5, 9.5, 9.5, 9.5}}}
	Share   = &Icon{lines: [][]float64{{12, 14, 12, 4}, {8.5, 7.5, 12, 4, 15.5, 7.5}, {6, 12, 6, 19, 18, 19, 18, 12}}}
	More    = &Icon{fills: [][]float64{arc(5.5, 12, 1.7, 0, 360), arc(12, 12, 1.7, 0, 360), arc(18.5, 12, 1.7, 0, 360)}}
	Cross   = &Icon{lines: [][]float64{{7, 7, 17, 17}, {17, 7, 7, 17}}}
	Plus    = &Icon{lines: [][]float64{{12, 6, 12, 18}, {6, 12, 18, 12}}}
	Check   = &Icon{lines: [][]float64{{6, 12.5, 10, 16.5, 18, 7.5}}}
	Down    = &Icon{lines: [][]float64{{7.5, 10, 12, 14.5, 16.5, 10}}}
	Up      = &Icon{lines: [][]float64{{7.5, 14, 12, 9.5, 16.5, 14}}}
	Folder  = &Icon{lines: [][]float64{{4, 6, 10, 6, 12, 8.5, 20, 8.5, 20, 18, 4, 18, 4, 6}}}
	File    = &Icon{lines: [][]float64{
		{6.5, 4, 13.5, 4, 18, 8.5, 18, 20, 6.5, 20, 6.5, 4}, {13.5, 4, 13.5, 8.5, 18, 8.5},
	}}
	Copy     = &Icon{lines: [][]float64{{9, 9, 19, 9, 19, 19, 9, 19, 9, 9}, {5, 15, 5, 5, 15, 5}}}
	Settings = &Icon{lines: [][]float64{
		{4, 8, 12, 8}, {17, 8, 20, 8}, {4, 16, 7, 16}, {12, 16, 20, 16}, arc(14.5, 8, 2.4, 0, 360), arc(9.5, 16, 2.4, 0, 360),
	}}
	Logo = &Icon{
		fills: [][]float64{arc(12, 14.5, 3.8, 0, 360)},
		lines: [][]float64{{2, 4, 3.2, 10.2, 4.9, 15, 7, 18.5, 9.4, 20.6, 12, 21.3,
			14.6, 20.6, 17, 18.5, 19.1, 15, 20.8, 10.2, 22, 4}},
	}
)

// arc runs clockwise between two angles in degrees.
func arc(x, y, radius, from, to float64) (points []float64) {
	const steps = 16
	for i := range steps + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/steps) * math.Pi / 180)
		points = append(points, x+radius*cos, y+radius*sin)
	}
	return points
}

// Icon draws an icon about a point.
func (u *UI) Icon(icon *Icon, centre render.Point, c render.Color) {
	const size = 20.0
	place := func(xy []float64) (points []render.Point) {
		for ; len(xy) > 0; xy = xy[2:] {
			points = append(points, render.Point{X: centre.X + (xy[0]-12)*size/24, Y: centre.Y + (xy[1]-12)*size/24})
		}
		return points
	}
	for _, polygon := range icon.fills {
		u.Canvas.Fill(place(polygon), c)
	}
	for _, line := range icon.lines {
		u.Canvas.Stroke(place(line), render.Stroke{Color: c, Width: 1.45})
	}
}
