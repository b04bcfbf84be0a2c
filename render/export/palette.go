package export

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

const (
	// paletteSize leaves one entry for transparency.
	paletteSize = 255
	// unnoticed is the error in a channel that is not worth repainting a pixel for.
	unnoticed = 2
)

// quantiser turns pictures into GIF frames. The zero value is ready.
type quantiser struct {
	bins    []bin // by the top six bits of red, green and blue
	used    []*bin
	changed []int32 // offsets of pixels
}

// bin is the changed pixels of nearly one colour.
type bin struct {
	count int
	sum   [3]int
	index uint8 // in the palette
}

func (b *bin) mean(channel int) float64 { return float64(b.sum[channel]) / float64(b.count) }

func (q *quantiser) binOf(pixel []uint8) *bin {
	return &q.bins[int(pixel[0]>>2)<<12|int(pixel[1]>>2)<<6|int(pixel[2]>>2)]
}

// changes returns the frame that brings shown nearer to picture, or nil if it
// cannot, and paints it on shown. A pixel that one palette served badly is thus
// mended by the next, and moving marks leave no ghosts. Both images have their
// corner at (0, 0).
func (q *quantiser) changes(picture, shown *image.RGBA) *image.Paletted {
	q.collect(picture, shown)
	if len(q.changed) == 0 {
		return nil
	}
	palette := choosePalette(q.used)
	place := func(at int32) image.Point { return image.Pt(int(at)%picture.Stride/4, int(at)/picture.Stride) }
	var bounds image.Rectangle
	q.changed = slices.DeleteFunc(q.changed, func(at int32) bool {
		now, was := picture.Pix[at:], shown.Pix[at:]
		c := palette[q.binOf(now).index].(color.RGBA)
		nearest := []uint8{c.R, c.G, c.B, c.A}
		if distance(now, nearest)+1 >= distance(now, was) {
			return true
		}
		copy(was, nearest)
		bounds = bounds.Union(image.Rectangle{place(at), place(at).Add(image.Pt(1, 1))})
		return false
	})
	if bounds.Empty() {
		return nil
	}
	frame := image.NewPaletted(bounds, palette)
	for _, at := range q.changed {
		frame.SetColorIndex(place(at).X, place(at).Y, q.binOf(picture.Pix[at:]).index)
	}
	return frame
}

// collect finds the pixels that look wrong, and bins the colours that they should have.
func (q *quantiser) collect(picture, shown *image.RGBA) {
	if q.bins == nil {
		q.bins = make([]bin, 1<<18)
	}
	for _, b := range q.used {
		*b = bin{}
	}
	q.used, q.changed = q.used[:0], q.changed[:0]
	for at := 0; at < len(picture.Pix); at += 4 {
		if now := picture.Pix[at : at+4]; distance(now, shown.Pix[at:at+4]) > unnoticed {
			b := q.binOf(now)
			if b.count == 0 {
				q.used = append(q.used, b)
			}
			b.count++
			b.sum = [3]int{b.sum[0] + int(now[0]), b.sum[1] + int(now[1]), b.sum[2] + int(now[2])}
			q.changed = append(q.changed, int32(at))
		}
	}
}

// distance is the largest difference of two pixels in a channel.
func distance(a, b []uint8) (most int) {
	for channel := range 4 {
		d := int(a[channel]) - int(b[channel])
		most = max(most, d, -d)
	}
	return most
}

// cluster is bins that share an entry of the palette.
type cluster struct {
	bins    []*bin
	channel int     // in which they differ most
	middle  float64 // their mean in it
	spread  float64 // their sum of squares about that
}

// newCluster weighs a bin by the root of its count, so that small marks keep
// their colours beside large fields.
func newCluster(bins []*bin) cluster {
	var weight float64
	var sum, squares [3]float64
	for _, b := range bins {
		w := math.Sqrt(float64(b.count))
		weight += w
		for channel := range sum {
			x := b.mean(channel)
			sum[channel], squares[channel] = sum[channel]+w*x, squares[channel]+w*x*x
		}
	}
	c := cluster{bins: bins}
	for channel := range sum {
		if spread := squares[channel] - sum[channel]*sum[channel]/weight; spread > c.spread {
			c.channel, c.middle, c.spread = channel, sum[channel]/weight, spread
		}
	}
	return c
}

// choosePalette splits the most varied cluster until the palette is full, and
// tells each bin its entry. Entry 0 is transparent.
func choosePalette(bins []*bin) color.Palette {
	clusters := []cluster{newCluster(bins)}
	for len(clusters) < paletteSize {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		c, below := clusters[0], 0
		for i, b := range c.bins {
			if b.mean(c.channel) < c.middle {
				c.bins[i], c.bins[below] = c.bins[below], b
				below++
			}
		}
		if below == 0 || below == len(c.bins) {
			break
		}
		clusters[0] = newCluster(c.bins[:below])
		clusters = append(clusters, newCluster(c.bins[below:]))
	}
	palette := color.Palette{color.RGBA{}}
	for _, c := range clusters {
		var all bin
		for _, b := range c.bins {
			b.index = uint8(len(palette))
			all.count, all.sum = all.count+b.count, [3]int{all.sum[0] + b.sum[0], all.sum[1] + b.sum[1], all.sum[2] + b.sum[2]}
		}
		palette = append(palette, color.RGBA{
			R: uint8(all.mean(0) + 0.5), G: uint8(all.mean(1) + 0.5), B: uint8(all.mean(2) + 0.5), A: 255,
		})
	}
	return palette
}
