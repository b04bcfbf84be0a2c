package export

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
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
	changed []change
	// fine holds, for each pixel, a colour that what is shown is known to pass for, or else 0.
	fine []pixel
}

// pixel is red, green, blue and alpha, from the lowest byte up.
type pixel uint32

func pixelAt(m *image.RGBA, i int) pixel { return pixel(binary.LittleEndian.Uint32(m.Pix[4*i:])) }

func (p pixel) channel(c int) int { return int(uint8(p >> (8 * c))) }

// change is a pixel that looks wrong, and the bin of the colour that it should have.
type change struct {
	x, y, bin int32
}

// bin is the changed pixels of nearly one colour.
type bin struct {
	count int
	sum   [3]int
	index uint8 // in the palette
}

func (b *bin) mean(channel int) float64 { return float64(b.sum[channel]) / float64(b.count) }

// changes returns the frame that brings shown nearer to picture, or nil if it
// cannot, and paints it on shown. A pixel that one palette served badly is thus
// mended by the next, and moving marks leave no ghosts. Both images have their
// corner at (0, 0), and nothing else may paint on shown.
func (q *quantiser) changes(picture, shown *image.RGBA) *image.Paletted {
	q.collect(picture, shown)
	if len(q.changed) == 0 {
		return nil
	}
	palette := choosePalette(q.used)
	var entries [paletteSize + 1]pixel
	for i, entry := range palette {
		c := entry.(color.RGBA)
		entries[i] = pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | pixel(c.A)<<24
	}
	width, painted := picture.Rect.Dx(), q.changed[:0]
	left, right := width, 0
	for _, c := range q.changed {
		i := int(c.y)*width + int(c.x)
		now, nearest := pixelAt(picture, i), entries[q.bins[c.bin].index]
		if distance(now, nearest)+1 < distance(now, pixelAt(shown, i)) {
			binary.LittleEndian.PutUint32(shown.Pix[4*i:], uint32(nearest))
			painted = append(painted, c)
			left, right = min(left, int(c.x)), max(right, int(c.x)+1)
		}
	}
	if len(painted) == 0 {
		return nil
	}
	frame := image.NewPaletted(image.Rect(left, int(painted[0].y), right, int(painted[len(painted)-1].y)+1), palette)
	for _, c := range painted {
		frame.Pix[frame.PixOffset(int(c.x), int(c.y))] = q.bins[c.bin].index
	}
	return frame
}

// collect finds the pixels that look wrong, from the top down, and bins the colours that they should have.
func (q *quantiser) collect(picture, shown *image.RGBA) {
	if q.bins == nil {
		q.bins, q.fine = make([]bin, 1<<18), make([]pixel, len(picture.Pix)/4)
	}
	for _, b := range q.used {
		*b = bin{}
	}
	q.used, q.changed = q.used[:0], q.changed[:0]
	for i, fine := range q.fine {
		now := pixelAt(picture, i)
		if now == fine {
			continue
		}
		q.fine[i] = now
		if distance(now, pixelAt(shown, i)) > unnoticed {
			q.fine[i] = 0
			q.add(i%picture.Rect.Dx(), i/picture.Rect.Dx(), now)
		}
	}
}

func (q *quantiser) add(x, y int, wanted pixel) {
	red, green, blue := wanted.channel(0), wanted.channel(1), wanted.channel(2)
	index := red>>2<<12 | green>>2<<6 | blue>>2
	b := &q.bins[index]
	if b.count == 0 {
		q.used = append(q.used, b)
	}
	b.count++
	b.sum = [3]int{b.sum[0] + red, b.sum[1] + green, b.sum[2] + blue}
	q.changed = append(q.changed, change{int32(x), int32(y), int32(index)})
}

// distance is the largest difference of two pixels in a channel.
func distance(a, b pixel) int {
	red, green := a.channel(0)-b.channel(0), a.channel(1)-b.channel(1)
	blue, alpha := a.channel(2)-b.channel(2), a.channel(3)-b.channel(3)
	return max(red, -red, green, -green, blue, -blue, alpha, -alpha)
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
		widest := 0
		for i := range clusters {
			if clusters[i].spread > clusters[widest].spread {
				widest = i
			}
		}
		c, below := clusters[widest], 0
		for i, b := range c.bins {
			if b.mean(c.channel) < c.middle {
				c.bins[i], c.bins[below] = c.bins[below], b
				below++
			}
		}
		if below == 0 || below == len(c.bins) {
			break
		}
		clusters[widest] = newCluster(c.bins[:below])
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
