// Package pdf writes a picture as a PDF of one page, with its fonts embedded, for print.
package pdf

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"mlsgd/render"
	"mlsgd/render/vector"
)

// points is the length of a CSS pixel, which is 1/96 inch.
const points = 0.75

// Write writes what draw paints as a page of a size in CSS pixels. Embedded pictures get scale
// pixels to a CSS pixel.
func Write(w io.Writer, width, height, scale float64, title string, draw func(render.Canvas)) error {
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width * points, Ht: height * points}})
	// With no clock and no map order in it, a scene always gives the same file.
	file.SetCatalogSort(true)
	file.SetCreationDate(time.Unix(0, 0).UTC())
	file.SetModificationDate(time.Unix(0, 0).UTC())
	file.SetTitle(strings.Map(inBasicPlane, title), true)
	file.SetAutoPageBreak(false, 0)
	file.AddPage()
	file.SetLineCapStyle("round")
	file.SetLineJoinStyle("round")

	d, page := &document{file: file, fonts: map[string]bool{}}, render.Rect{W: width, H: height}
	d.beginClip(page)
	draw(vector.New(d, page, scale))
	file.ClipEnd()
	return file.Output(w)
}

// document is a vector.Document. The end of a clip resets all styles, so each element sets its own.
type document struct {
	file     *fpdf.Fpdf
	fonts    map[string]bool // embedded so far
	pictures int
}

func (d *document) beginClip(r render.Rect) {
	d.file.ClipRect(r.X*points, r.Y*points, r.W*points, r.H*points, false)
}

func (d *document) Clip(r render.Rect) {
	d.file.ClipEnd()
	d.beginClip(r)
}

func (d *document) setColor(c render.Color) {
	d.file.SetDrawColor(int(c.R), int(c.G), int(c.B))
	d.file.SetFillColor(int(c.R), int(c.G), int(c.B))
	d.file.SetTextColor(int(c.R), int(c.G), int(c.B))
	d.file.SetAlpha(float64(c.A)/255, "Normal")
}

func (d *document) setStroke(s render.Stroke) {
	d.setColor(s.Color)
	d.file.SetLineWidth(s.Width * points)
	var dash []float64
	for _, length := range s.Dash {
		dash = append(dash, length*points)
	}
	d.file.SetDashPattern(dash, 0)
}

// trace adds a line to the path, moved by an offset.
func (d *document) trace(line []render.Point, offset render.Point) {
	d.file.MoveTo((line[0].X+offset.X)*points, (line[0].Y+offset.Y)*points)
	for _, p := range line[1:] {
		d.file.LineTo((p.X+offset.X)*points, (p.Y+offset.Y)*points)
	}
}

func (d *document) Polygon(corners []render.Point, c render.Color) {
	d.setColor(c)
	d.trace(corners, render.Point{})
	d.file.DrawPath("F")
}

func (d *document) Lines(lines [][]render.Point, s render.Stroke) {
	d.setStroke(s)
	for _, line := range lines {
		d.trace(line, render.Point{})
	}
	d.file.DrawPath("D")
}

func (d *document) Marks(at []render.Point, dot render.Dot) {
	if dot.Edge.A == 0 {
		d.drawShapes(at, dot, dot.Fill, 0)
		return
	}
	for i := range at {
		d.drawShapes(at[i:i+1], dot, dot.Edge, dot.EdgeWidth())
		d.drawShapes(at[i:i+1], dot, dot.Fill, 0)
	}
}

// drawShapes paints a dot's shape at each point or, given a rim, a line that reaches so far beyond it.
func (d *document) drawShapes(at []render.Point, dot render.Dot, color render.Color, rim float64) {
	outline, width, style := dot.Shape.Outline(dot.Radius), 2*rim, "D"
	// A line of no length with round ends is a disc, in a tenth of the bytes of four curves.
	disc := dot.Shape == render.Circle && rim == 0
	switch {
	case disc:
		width = 2 * dot.Radius
	case dot.Shape == render.Ring:
		width += dot.RingWidth()
	case rim == 0:
		style = "F"
	}
	d.setStroke(render.Stroke{Color: color, Width: width})
	for _, p := range at {
		x, y := p.X*points, p.Y*points
		switch {
		case disc:
			d.file.Line(x, y, x, y)
		case outline == nil:
			d.file.Circle(x, y, dot.Radius*points, style)
		default:
			d.trace(outline, p)
			d.file.ClosePath()
			d.file.DrawPath(style)
		}
	}
}

func (d *document) Picture(r render.Rect, img image.Image) {
	var encoded bytes.Buffer
	d.file.SetError(png.Encode(&encoded, img))
	d.pictures++
	name, options := strconv.Itoa(d.pictures), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	d.file.RegisterImageOptionsReader(name, options, &encoded)
	d.file.SetAlpha(1, "Normal")
	d.file.ImageOptions(name, r.X*points, r.Y*points, r.W*points, r.H*points, false, options, 0, "")
}
