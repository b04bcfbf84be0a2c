// Package svg writes a picture as SVG, for slides and the web.
package svg

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"mlsgd/render"
	"mlsgd/render/vector"
)

// Write writes what draw paints as a document of a size in CSS pixels. Embedded
// pictures get scale pixels to a CSS pixel.
func Write(w io.Writer, width, height, scale float64, title string, draw func(render.Canvas)) error {
	page := render.Rect{W: width, H: height}
	d := &document{out: bufio.NewWriter(w), page: page, marks: map[render.Dot]int{}}
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" `+
		`width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" stroke-linecap="round" stroke-linejoin="round" `+
		`font-family="Inter, 'Helvetica Neue', Arial, sans-serif" `+
		`style="font-variant-numeric:tabular-nums" xml:space="preserve">`+
		"\n<title>%[3]s</title>\n", number(width), number(height), d.escape(title))
	draw(vector.New(d, page, scale))
	d.Clip(page)
	d.printf("</svg>\n")
	return errors.Join(d.err, d.out.Flush())
}

type document struct {
	out     *bufio.Writer
	err     error // the first
	page    render.Rect
	clipped bool // a clip's group is open
	clips   int
	marks   map[render.Dot]int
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

func (d *document) element(format string, args ...any) { d.printf(format+"\n", args...) }

func (d *document) Clip(r render.Rect) {
	if d.clipped {
		d.element("</g>")
	}
	d.clipped = r != d.page
	if d.clipped {
		d.clips++
		d.element(`<clipPath id="clip%d"><rect %s/></clipPath>`, d.clips, box(r))
		d.element(`<g clip-path="url(#clip%d)">`, d.clips)
	}
}

func (d *document) Polygon(corners []render.Point, color render.Color) {
	d.element(`<path d="%sZ" %s/>`, appendPath(nil, corners), paint("fill", color))
}

func (d *document) Lines(lines [][]render.Point, s render.Stroke) {
	dashes := ""
	if len(s.Dash) > 0 {
		lengths := make([]string, len(s.Dash))
		for i, length := range s.Dash {
			lengths[i] = number(length)
		}
		dashes = ` stroke-dasharray="` + strings.Join(lengths, " ") + `"`
	}
	var path []byte
	for _, line := range lines {
		path = appendPath(path, line)
	}
	d.element(`<path d="%s" fill="none" %s%s/>`, path, pen(s.Color, s.Width), dashes)
}

func (d *document) Picture(r render.Rect, img image.Image) {
	var file bytes.Buffer
	d.check(png.Encode(&file, img))
	d.element(`<image %s preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`,
		box(r), base64.StdEncoding.EncodeToString(file.Bytes()))
}

func (d *document) Text(s string, at render.Point, t render.TextStyle) bool {
	drop := render.BaselineDrop * t.Size
	look := fmt.Sprintf(`x="%s" y="%s"`, number(at.X), number(at.Y+drop))
	if t.Vertical {
		look = fmt.Sprintf(`transform="translate(%s %s) rotate(-90)"`, number(at.X+drop), number(at.Y))
	}
	look += ` font-size="` + number(t.Size) + `"`
	look += [...]string{"", ` text-anchor="middle"`, ` text-anchor="end"`}[t.Align]
	if t.Bold {
		look += ` font-weight="600"`
	}
	// Not every converter to PDF knows paint-order, so the halo is a copy.
	if t.Halo.A > 0 {
		halo := pen(t.Halo, 2*t.HaloWidth())
		d.element(`<text %s fill="none" %s aria-hidden="true">%s</text>`, look, halo, d.escape(s))
	}
	d.element(`<text %s %s>%s</text>`, look, paint("fill", t.Color), d.escape(s))
	return true
}

func number(x float64) string { return string(appendNumber(nil, x)) }

func appendNumber(b []byte, x float64) []byte {
	return strconv.AppendFloat(b, math.Round(x*100)/100, 'f', -1, 64)
}

func appendPath(b []byte, points []render.Point) []byte {
	before := byte('M')
	for _, p := range points {
		b = appendNumber(append(appendNumber(append(b, before), p.X), ','), p.Y)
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
