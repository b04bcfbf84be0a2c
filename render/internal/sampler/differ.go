package sampler

import (
	"image"
	"math"
)

// Differ finds the square tile whose mean colour differs most between two
// images of one size, and gives that difference in a channel, from 0 to 255.
func Differ(a, b image.Image, side int) (tile image.Point, by float64) {
	for top := 0; top+side <= a.Bounds().Dy(); top += side {
		for left := 0; left+side <= a.Bounds().Dx(); left += side {
			var red, green, blue float64
			for i := range side * side {
				ar, ag, ab, _ := a.At(left+i%side, top+i/side).RGBA()
				br, bg, bb, _ := b.At(left+i%side, top+i/side).RGBA()
				red, green, blue = red+float64(ar)-float64(br), green+float64(ag)-float64(bg), blue+float64(ab)-float64(bb)
			}
			if d := max(math.Abs(red), math.Abs(green), math.Abs(blue)) / 257 / float64(side*side); d > by {
				tile, by = image.Pt(left, top), d
			}
		}
	}
	return tile, by
}
