package terrain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/study"
	"mlsgd/render"
)

// shape is a field as a surface: all that does not depend on the camera.
// Its samples run in rows that rise along the second coordinate.
type shape struct {
	w, h        int
	heightScale study.ColorScale
	height      float64   // over a unit square
	clearHeight float64   // up to which its walls hide next to nothing from the default camera
	levels      []float32 // of colour
	heights     []float32 // from 0 to 1, or NaN
	contours    []float32 // segments: u and v of one end, then of the other
}

// shapeOf makes a field's shape the first time it is asked for.
func (f *field) shapeOf(proportion float64) *shape {
	if f.shape != nil {
		return f.shape
	}
	s := &shape{
		w: f.W, h: f.H, heightScale: f.Scale.Heights(), levels: make([]float32, f.W*f.H), heights: make([]float32, f.W*f.H),
	}
	var table [258]float32
	for i := range table {
		table[i] = float32(s.heightScale.Level(f.Scale.Value(min(float64(i)/256, 1))))
	}
	for i := range s.levels {
		level := f.Level((f.H-1-i/f.W)*f.W + i%f.W)
		s.levels[i], s.heights[i] = level, level
		if defined(level) {
			k := int(level * 256)
			s.heights[i] = table[k] + (level*256-float32(k))*(table[k+1]-table[k])
		}
	}
	s.height = min(surfaceHeight, max(leastHeight, 0.85/s.steepness()))
	s.clearHeight = max(leastHeight, math.Tan(defaultPitch*math.Pi/180)/s.backSlope(floorSides(proportion)))
	s.traceContours()
	f.shape = s
	return s
}

// steepness is the mean slope over a unit square. A steep surface is drawn lower, or its spikes would
// hide every particle.
func (s *shape) steepness() float64 {
	var sum, count float64
	for n := s.w; n < len(s.heights); n++ {
		across, along := s.heights[n]-s.heights[n-1], s.heights[n]-s.heights[n-s.w]
		if n%s.w > 0 && defined(across+along) {
			sum += math.Hypot(float64(across)*float64(s.w-1), float64(along)*float64(s.h-1))
			count++
		}
	}
	return sum / max(count, 1)
}

// backSlope is how steeply nearly all of the ground falls away from the default camera, at a height of 1.
// Ground that falls more steeply than the line of sight is hidden.
func (s *shape) backSlope(sides [2]float64) float64 {
	sin, cos := math.Sincos(defaultYaw * math.Pi / 180)
	slopes := []float64{0}
	for n := s.w; n < len(s.heights); n++ {
		across, along := s.heights[n]-s.heights[n-1], s.heights[n]-s.heights[n-s.w]
		if n%s.w > 0 && defined(across+along) {
			rise := sin*float64(across)*float64(s.w-1)/sides[0] + cos*float64(along)*float64(s.h-1)/sides[1]
			slopes = append(slopes, max(-rise, 0))
		}
	}
	slices.Sort(slopes)
	return stat.Quantile(0.95, stat.Empirical, slopes, nil)
}

func defined(v float32) bool { return !math.IsNaN(float64(v)) }

// traceContours finds every other contour of the map, by marching squares.
func (s *shape) traceContours() {
	const bands = contourBands / 2
	corners := [5][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for j := range s.h - 1 {
		for i := range s.w - 1 {
			var at [5]float32
			for n, corner := range corners {
				at[n] = bands * s.levels[(j+corner[1])*s.w+i+corner[0]]
			}
			lo, hi := min(at[0], at[1], at[2], at[3]), max(at[0], at[1], at[2], at[3])
			if !defined(lo) {
				continue
			}
			for line := float32(int(lo) + 1); line <= hi && line < bands; line++ {
				for n, from := range corners[:4] {
					if to := corners[n+1]; (at[n] < line) != (at[n+1] < line) {
						t := (line - at[n]) / (at[n+1] - at[n])
						s.contours = append(s.contours,
							(float32(i+from[0])+t*float32(to[0]-from[0]))/float32(s.w-1),
							(float32(j+from[1])+t*float32(to[1]-from[1]))/float32(s.h-1))
					}
				}
			}
		}
	}
}

// mesh appends the lit triangles from far to near, which on a grid seen from afar hides all that should be hidden.
func (s *shape) mesh(buffer *scratch, k *camera, colors *render.ColorMap) []render.Vertex {
	corners := slices.Grow(buffer.corners[:0], s.w*s.h)[:s.w*s.h]
	lx, ly, lz := k.light()
	du, dv := 1/float64(s.w-1), 1/float64(s.h-1)
	for j := range s.h {
		below, above := max(j-1, 0), min(j+1, s.h-1)
		perRow := float32(k.height / (dv * k.sides[1] * float64(above-below)))
		for i := range s.w {
			n := j*s.w + i
			if !defined(s.heights[n]) {
				continue
			}
			left, right := max(i-1, 0), min(i+1, s.w-1)
			sx := (s.heights[j*s.w+right] - s.heights[j*s.w+left]) * float32(k.height/(du*k.sides[0]*float64(right-left)))
			sy := (s.heights[above*s.w+i] - s.heights[below*s.w+i]) * perRow
			facing := (lz - lx*sx - ly*sy) / float32(math.Sqrt(float64(1+sx*sx+sy*sy)))
			if !defined(facing) {
				facing = lz
			}
			p := k.at(float64(i)*du, float64(j)*dv, float64(s.heights[n]))
			corners[n] = render.Vertex{
				X: float32(p.X), Y: float32(p.Y), Color: lit(colors.Colors[surfaceColor(s.levels[n])], facing),
			}
		}
	}

	mesh := slices.Grow(buffer.mesh[:0], 6*s.w*s.h)
	for row := range s.h - 1 {
		for column := range s.w - 1 {
			i, j := farFirst(column, s.w-1, k.away[0]), farFirst(row, s.h-1, k.away[1])
			a, b, c, d := j*s.w+i, j*s.w+i+1, (j+1)*s.w+i+1, (j+1)*s.w+i
			if !defined(s.heights[a] + s.heights[b] + s.heights[c] + s.heights[d]) {
				continue
			}
			if k.away[0] > k.away[1] {
				b, d = d, b
			}
			mesh = append(mesh, corners[a], corners[d], corners[c], corners[a], corners[c], corners[b])
		}
	}
	buffer.corners, buffer.mesh = corners, mesh
	return mesh
}

// farFirst is the n-th of count indices, counted from the far end.
func farFirst(n, count int, away float64) int {
	if away > 0 {
		return count - 1 - n
	}
	return n
}

// surfaceColor skips the map's first colours, which would vanish against the paper.
func surfaceColor(level float32) int { return 24 + int(level*231) }

// lit shades a colour by the cosine between the surface's normal and the light.
func lit(c render.Color, facing float32) render.Color {
	bright := 0.78 + 0.27*facing
	gleam := max(facing-0.6, 0) * 40
	shade := func(v uint8) uint8 { return uint8(min(float32(v)*bright+gleam, 255)) }
	return render.Color{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: 255}
}

// occlusion is, for each sample, how far it lies below the sight line over the
// ridges in front of it. Each row from the near side inherits the line from the one before.
func (s *shape) occlusion(buffer *scratch, k *camera) []float32 {
	line := slices.Grow(buffer.shadow[:0], s.w*s.h)[:s.w*s.h]
	buffer.shadow = line
	// Sweep along the axis on which a sight line crosses more cells.
	counts, strides := [2]int{s.w, s.h}, [2]int{1, s.w}
	cells := [2]float64{k.away[0] * float64(s.w-1) / k.sides[0], k.away[1] * float64(s.h-1) / k.sides[1]}
	main, cross := 0, 1
	if math.Abs(cells[1]) > math.Abs(cells[0]) {
		main, cross = 1, 0
	}
	drop := float32(k.sin / max(k.cos, 1e-6) / math.Abs(cells[main]) / k.height)
	slant := -cells[cross] / math.Abs(cells[main])
	back := -int(math.Copysign(1, cells[main])) * strides[main]
	aside, share := int(math.Copysign(1, slant)), float32(math.Abs(slant))

	const open = -2 // lower than any ground
	for row := range counts[main] {
		first := farFirst(row, counts[main], -cells[main]) * strides[main]
		for column := range counts[cross] {
			n, sight := first+column*strides[cross], float32(open)
			if row > 0 && column+aside >= 0 && column+aside < counts[cross] {
				sight = (1-share)*line[n+back] + share*line[n+back+aside*strides[cross]] - drop
			}
			line[n] = sight
			if s.heights[n] > sight {
				line[n] = s.heights[n]
			}
		}
	}
	for n := range line {
		line[n] -= s.heights[n]
	}
	return line
}
