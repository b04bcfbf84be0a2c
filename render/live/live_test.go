package live

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"mlsgd/render"
	"mlsgd/render/internal/sampler"
	"mlsgd/render/still"
)

func TestShadersCompile(t *testing.T) {
	if _, err := New(); err != nil {
		t.Fatal(err)
	}
}

// ink is the sum over triangles of area times mean alpha.
func (b *batch) ink() (sum float64) {
	for i := 0; i < len(b.indices); i += 3 {
		p, q, r := b.vertices[b.indices[i]], b.vertices[b.indices[i+1]], b.vertices[b.indices[i+2]]
		area := math.Abs(float64((q.DstX-p.DstX)*(r.DstY-p.DstY)-(q.DstY-p.DstY)*(r.DstX-p.DstX))) / 2
		sum += area * float64(p.ColorA+q.ColorA+r.ColorA) / 3
	}
	return sum
}

func TestFillCoversThePolygonsArea(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		n, way, area := 3+random.IntN(30), float64(1-2*random.IntN(2)), 0.0
		polygon := make([]render.Point, n)
		for i := range polygon {
			sin, cos := math.Sincos(way * 2 * math.Pi * float64(i) / float64(n))
			radius := 100 + 100*random.Float64()
			polygon[i] = render.Point{X: radius * cos, Y: radius * sin}
		}
		for i, p := range polygon {
			area += way * (p.X*polygon[(i+1)%n].Y - polygon[(i+1)%n].X*p.Y) / 2
		}
		var b batch
		if b.fill(polygon, paint{1, 1, 1, 1}); math.Abs(b.ink()/area-1) > 0.003 {
			t.Fatalf("%d corners: ink %g for an area of %g", n, b.ink(), area)
		}
	}
}

func TestAMeshSharesVerticesButNotAcrossColours(t *testing.T) {
	v := func(x, y float32, alpha uint8) render.Vertex {
		return render.Vertex{X: x, Y: y, Color: render.Color{A: alpha}}
	}
	var b batch
	b.mesh([]render.Vertex{
		v(0, 0, 255), v(6, 0, 255), v(0, 6, 255), v(6, 0, 255), v(0, 6, 255), v(6, 6, 255),
		v(0, 0, 0), v(6, 0, 0), v(0, 6, 0), v(0, 0, 0), v(6, 0, 0), v(float32(math.NaN()), 0, 255),
	}, 1)
	if len(b.vertices) != 8 || b.ink() != 36 {
		t.Errorf("%d vertices, ink %g", len(b.vertices), b.ink())
	}
}

func TestCountSaturatesAndSkipsStrays(t *testing.T) {
	at := []render.Point{render.Break, {X: -1}, {X: 4}, {Y: math.Inf(1)}, {X: 0.5, Y: 1.5}}
	for range 1000 {
		at = append(at, render.Point{X: 3.5})
	}
	counts := []byte{9, 9, 9, 9, 9, 9, 9, 9}
	if count(counts, image.Pt(2, 1), at, render.Point{}, 1); string(counts) != string([]byte{0, 0, 1, 0, 0, 255, 0, 0}) {
		t.Fatal(counts)
	}
}

func BenchmarkCount(b *testing.B) {
	at, counts := make([]render.Point, 100_000), make([]byte, 4*300*300)
	for i := range at {
		at[i] = render.Point{X: 600 * rand.Float64(), Y: 600 * rand.Float64()}
	}
	for b.Loop() {
		count(counts, image.Pt(300, 300), at, render.Point{}, 1)
	}
}

var scales = []float64{1, 1.5, 2}

// shots names the folder into which this binary, run again on a display, draws.
const shots = "MLSGD_LIVE_SHOTS"

func TestMain(m *testing.M) {
	if folder := os.Getenv(shots); folder == "" {
		m.Run()
	} else if err := ebiten.RunGame(photographer(folder)); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

type photographer string

func (photographer) Layout(w, h int) (int, int) { return w, h }
func (photographer) Draw(*ebiten.Image)         {}

func (folder photographer) Update() error {
	r, err := New()
	if err != nil {
		return err
	}
	for _, scale := range scales {
		screen := ebiten.NewImage(int(sampler.Width*scale), int(sampler.Height*scale))
		r.Frame(screen, scale, func(c render.Canvas) {
			// Enough sizes to fill the atlas in mid-frame.
			for size := range 24 {
				c.Text("overflow", render.Point{X: 9, Y: 99}, render.TextStyle{Size: 60 + float64(size), Color: render.RGB(0)})
			}
			sampler.Draw(c)
		})
		shot := still.New(sampler.Width, sampler.Height, scale)
		screen.ReadPixels(shot.Pixels().Pix)
		if err := shot.SavePNG(filepath.Join(string(folder), fmt.Sprint(scale, ".png"))); err != nil {
			return err
		}
		if r.Frame(screen, scale, func(render.Canvas) {}); len(r.slots) > 0 || r.atlas.generation == 0 {
			return fmt.Errorf("%d slots outlive their frame; the atlas filled %d times", len(r.slots), r.atlas.generation)
		}
	}
	return ebiten.Termination
}

func TestLooksTheSameAsStill(t *testing.T) {
	if _, err := exec.LookPath("xvfb-run"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs xvfb-run, from the package xvfb")
	}
	folder := t.TempDir()
	child := exec.CommandContext(t.Context(), "xvfb-run", "-a", os.Args[0])
	child.Env = append(os.Environ(), shots+"="+folder)
	if out, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, scale := range scales {
		file, err := os.ReadFile(filepath.Join(folder, fmt.Sprint(scale, ".png")))
		if err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		want := still.New(sampler.Width, sampler.Height, scale)
		sampler.Draw(want)
		if tile, by := sampler.Differ(got, want.Pixels(), int(12*scale)); by > 12 {
			t.Errorf("at scale %g, the tile at %v differs by %.1f of 255", scale, tile, by)
		}
	}
}
