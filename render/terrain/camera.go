package terrain

import (
	"math"

	"mlsgd/render"
)

const (
	// The range of the height of a surface whose floor is a unit square.
	leastHeight, surfaceHeight = 0.18, 0.5
	// The angles of the scene's default orbit, in degrees.
	defaultYaw, defaultPitch = -30, 48
)

// floorSides are the sides of a floor whose width over its depth is proportion, the longer being 1.
func floorSides(proportion float64) [2]float64 {
	return [2]float64{min(proportion, 1), min(1/proportion, 1)}
}

// camera looks from afar at a box whose points are (u, v, z), each from 0 to 1.
type camera struct {
	origin, u, v render.Point // the pixel of the corner at 0, and the floor's two sides
	rise         float64      // pixels from z = 0 up to z = 1
	sides        [2]float64   // of the floor, the longer being 1
	height       float64      // in units of the longer side
	away         [2]float64   // the level unit vector that points away from the eye
	sin, cos     float64      // of the pitch
}

// newCamera fits the box into rect at any yaw. proportion is the floor's width over its depth.
// The camera stays above the floor.
func newCamera(rect render.Rect, orbit [3]float64, proportion float64, s *shape) camera {
	sinYaw, cosYaw := math.Sincos(orbit[0] * math.Pi / 180)
	k := camera{height: s.height, sides: floorSides(proportion), away: [2]float64{sinYaw, cosYaw}}
	k.sin, k.cos = math.Sincos(max(orbit[1], 0) * math.Pi / 180)
	diagonal, tallest := math.Hypot(k.sides[0], k.sides[1]), 0.85*surfaceHeight
	if rect.H > rect.W { // the surface rises into the room that a tall place has to spare
		more := min(1+2*(rect.H/rect.W-1), 1.8)
		k.height, tallest = more*s.height, more*tallest
	}
	k.height = min(k.height, s.clearHeight)
	scale := orbit[2] * min(rect.W/diagonal, rect.H/(diagonal*k.sin+tallest*k.cos))
	k.u = render.Point{X: scale * k.sides[0] * cosYaw, Y: -scale * k.sides[0] * sinYaw * k.sin}
	k.v = render.Point{X: -scale * k.sides[1] * sinYaw, Y: -scale * k.sides[1] * cosYaw * k.sin}
	k.rise = scale * k.height * k.cos
	// Zooming in closes on the low ground, where the particles are.
	middle, centre := k.at(0.5, 0.5, 0.46/max(orbit[2], 1)), rect.Center()
	k.origin = render.Point{X: centre.X - middle.X, Y: centre.Y - middle.Y}
	return k
}

func (k *camera) at(u, v, z float64) render.Point {
	return render.Point{X: k.origin.X + u*k.u.X + v*k.v.X, Y: k.origin.Y + u*k.u.Y + v*k.v.Y - z*k.rise}
}

// light is the unit vector towards a lamp above the viewer's left shoulder.
func (k *camera) light() (x, y, z float32) {
	const left, behind, up = 0.55, 0.25, 0.797
	return float32(-left*k.away[1] - behind*k.away[0]), float32(left*k.away[0] - behind*k.away[1]), up
}
