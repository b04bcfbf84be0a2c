// Package svg is the Canvas that writes SVG, for papers and slides. Text stays
// text, and lines, marks and contours are vectors. Only colour fields and
// meshes are embedded as pictures.
package svg

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"mlsgd/render"
	"mlsgd/render/raster"
)

// Write writes what draw paints as a document of a size in CSS pixels. Embedded
// pictures get scale pixels to a CSS pixel.
func Write(w io.Writer, width, height, scale float64, title string, draw func(render.Canvas)) error {
	page := render.Rect{W: width, H: height}
	d := &document{out: bufio.NewWriter(w), scale: scale, clip: page, page: page, marks: map[render.Dot]int{}}
	d.tracer.Exact = true
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" `+
		`width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" stroke-linecap="round" stroke-linejoin="round" `+
		`font-family="Inter, 'Helvetica Neue', Arial, sans-serif" style="font-variant-numeric:tabular-nums" xml:space="preserve">`+
		"\n<title>%[3]s</title>\n", number(width), number(height), d.escape(title))
	draw(canvas{d, page})
	d.enter(page)
	d.printf("</svg>\n")
	return errors.Join(d.err, d.out.Flush())
}

type document struct {
	out        *bufio.Writer
	err        error // the first
	scale      float64
	page, clip render.Rect
	clips      int
	marks      map[render.Dot]int
	tracer     raster.Tracer
}

func (d *document) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *document) printf(format string, args ...any) {
	if d.err == nil {
		_, d.err = fmt.Fprintf(d.out, format, args...)
	}
}

func (d *document) escape(text string) string {
	var b strings.Builder
	d.check(xml.EscapeText(&b, []byte(text)))
	return b.String()
}

// enter closes the group of the last clip and opens that of the next.
func (d *document) enter(clip render.Rect) {
	if clip == d.clip {
		return
	}
	if d.clip != d.page {
		d.printf("</g>\n")
	}
	if d.clip = clip; clip != d.page {
		d.clips++
		d.printf("<clipPath id=\"clip%d\"><rect %s/></clipPath>\n<g clip-path=\"url(#clip%[1]d)\">\n", d.clips, box(clip))
	}
}

// canvas is a document under one clip.
type canvas struct {
	*document
	area render.Rect
}

func (c canvas) Clip(r render.Rect) render.Canvas {
	if r = c.area.Intersect(r); r.Empty() {
		r = render.Rect{}
	}
	return canvas{c.document, r}
}

// element writes an element under this canvas's clip.
func (c canvas) element(format string, args ...any) {
	c.enter(c.area)
	c.printf(format+"\n", args...)
}

// fine is how many of the tracer's pixels make one CSS pixel: enough to zoom in on.
const fine = 8

func (c canvas) Fill(polygon []render.Point, color render.Color) {
	if polygon = c.tracer.Polygon(raster.Over(c.area, fine), polygon); polygon != nil && color.A > 0 {
		c.element(`<path d="%sZ" %s/>`, appendPath(nil, polygon, fine), paint("fill", color))
	}
}

func (c canvas) Stroke(line []render.Point, s render.Stroke) {
	dashes := ""
	if len(s.Dash) > 0 {
		lengths := make([]string, len(s.Dash))
		for i, length := range s.Dash {
			lengths[i] = number(length)
		}
		dashes = ` stroke-dasharray="` + strings.Join(lengths, " ") + `"`
	}
	s.Dash = nil
	var path []byte
	c.tracer.Lines(raster.Over(c.area, fine), line, s, func(piece []render.Point, _ float64) { path = appendPath(path, piece, fine) })
	if path != nil {
		c.element(`<path d="%s" fill="none" %s%s/>`, path, pen(s.Color, s.Width), dashes)
	}
}

func (c canvas) Text(s string, at render.Point, t render.TextStyle) {
	if s == "" || !at.Finite() || !(t.Size > 0) {
		return
	}
	drop := render.BaselineDrop * t.Size
	look := fmt.Sprintf(`x="%s" y="%s"`, number(at.X), number(at.Y+drop))
	if t.Vertical {
		look = fmt.Sprintf(`transform="translate(%s %s) rotate(-90)"`, number(at.X+drop), number(at.Y))
	}
	look += ` font-size="` + number(t.Size) + `"` + [...]string{"", ` text-anchor="middle"`, ` text-anchor="end"`}[t.Align]
	if t.Bold {
		look += ` font-weight="600"`
	}
	// Not every converter to PDF knows paint-order, so the halo is a copy.
	if t.Halo.A > 0 {
		c.element(`<text %s fill="none" %s aria-hidden="true">%s</text>`, look, pen(t.Halo, 2*t.HaloWidth()), c.escape(s))
	}
	c.element(`<text %s %s>%s</text>`, look, paint("fill", t.Color), c.escape(s))
}

func number(x float64) string { return string(appendNumber(nil, x)) }

func appendNumber(b []byte, x float64) []byte {
	return strconv.AppendFloat(b, math.Round(x*100)/100, 'f', -1, 64)
}

// appendPath adds a line whose points have scale units to a CSS pixel.
func appendPath(b []byte, points []render.Point, scale float64) []byte {
	before := byte('M')
	for _, p := range points {
		b = appendNumber(append(appendNumber(append(b, before), p.X/scale), ','), p.Y/scale)
		before = ' '
	}
	return b
}

func box(r render.Rect) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, number(r.X), number(r.Y), number(r.W), number(r.H))
}

func paint(part string, c render.Color) string {
	s := fmt.Sprintf(`%s="#%02x%02x%02x"`, part, c.R, c.G, c.B)
	if c.A < 255 {
		s += fmt.Sprintf(` %s-opacity="%.3g"`, part, float64(c.A)/255)
	}
	return s
}

func pen(c render.Color, width float64) string {
	return paint("stroke", c) + ` stroke-width="` + number(width) + `"`
}
