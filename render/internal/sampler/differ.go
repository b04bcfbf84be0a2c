package sampler

import (
	"image"
	"math"
)

// Differ finds the square tile in which two images of one size differ most,
// and gives the mean difference of a channel there, from 0 to 255.
func Differ(a, b image.Image, side int) (tile image.Point, by float64) {
	sums := map[image.Point]float64{}
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			ar, ag, ab, _ := a.At(x, y).RGBA()
			br, bg, bb, _ := b.At(x, y).RGBA()
			at := image.Pt(x/side*side, y/side*side)
			sums[at] += (math.Abs(float64(ar)-float64(br)) + math.Abs(float64(ag)-float64(bg)) + math.Abs(float64(ab)-float64(bb))) / (3 * 257)
			if mean := sums[at] / float64(side*side); mean > by {
				tile, by = at, mean
			}
		}
	}
	return tile, by
}
