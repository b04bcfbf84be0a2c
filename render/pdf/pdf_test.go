package pdf

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/sampler"
	"mlsgd/render/still"
)

// poppler gives a picture's PDF to one of Poppler's programs, and returns what that prints.
func poppler(t *testing.T, draw func(render.Canvas), program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs ", program, ", from the package poppler-utils")
	}
	var file, complaints bytes.Buffer
	if err := Write(&file, sampler.Width, sampler.Height, 2, `a) Tj \ 𝔼 😀`, draw); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, args...)
	command.Stdin, command.Stderr = &file, &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatal(err, complaints.String())
	}
	return output
}

func TestPopplerPaintsWhatTheStillCanvasDoes(t *testing.T) {
	painted, err := png.Decode(bytes.NewReader(poppler(t, sampler.Draw, "pdftoppm", "-png", "-r", "192", "-")))
	if err != nil {
		t.Fatal(err)
	}
	want := still.New(sampler.Width, sampler.Height, 2)
	sampler.Draw(want)
	if tile, by := sampler.Differ(want.Pixels(), painted, 16); by > 25 {
		t.Errorf("the tile at %v differs by %.0f of 255", tile, by)
	}
}

func TestTextIsTextInEmbeddedFonts(t *testing.T) {
	texts := []string{`f(x) = 1\2) Tj`, "‖∇f‖ ≤ 10⁻³", "Скорость"}
	draw := func(c render.Canvas) {
		for i, text := range texts {
			style := render.TextStyle{Size: 13, Color: render.RGB(0), Bold: i == 0}
			c.Text(text, render.Point{X: 20, Y: 30 * float64(i+1)}, style)
		}
		c.Text("😀 \x00\xff", render.Point{X: 20, Y: 200}, render.TextStyle{Size: 13})
	}
	read := string(poppler(t, draw, "pdftotext", "-", "-"))
	for _, text := range texts {
		if !strings.Contains(read, text) {
			t.Errorf("%q is not in %q", text, read)
		}
	}
	fonts := string(poppler(t, draw, "pdffonts", "-"))
	if strings.Count(fonts, "Identity-H       yes") != 3 {
		t.Error(fonts)
	}
}

func TestSamePictureGivesTheSameFile(t *testing.T) {
	var files [2]bytes.Buffer
	for i := range files {
		if err := Write(&files[i], sampler.Width, sampler.Height, 1, "", sampler.Draw); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the files differ")
	}
}
