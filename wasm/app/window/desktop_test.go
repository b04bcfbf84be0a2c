//go:build !js

package window

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestKeysHaveTheBrowsersNames(t *testing.T) {
	for key, want := range map[ebiten.Key]string{
		ebiten.KeyArrowLeft: "ArrowLeft", ebiten.KeyNumpadEnter: "Enter", ebiten.KeyPageDown: "PageDown",
		ebiten.KeyZ: "", ebiten.KeyShift: "",
	} {
		if got := keyName(key, false); got != want {
			t.Errorf("%v is named %q, want %q", key, got, want)
		}
	}
}

func TestDroppedFileIsReadButNotAFolder(t *testing.T) {
	name, content, err := readFirst(fstest.MapFS{"a.csv": {Data: []byte("1,2")}})
	if name != "a.csv" || string(content) != "1,2" || err != nil {
		t.Errorf("got %q, %q, %v", name, content, err)
	}
	_, _, err = readFirst(fstest.MapFS{"folder/a.csv": {}})
	if err == nil || !strings.Contains(err.Error(), "folder is not a file") {
		t.Errorf("a folder gives %v", err)
	}
}

func TestScreenIsNeverEmptyNorTooLarge(t *testing.T) {
	for _, c := range []struct {
		width, height, ratio float64
		limit                int
		wantW, wantH         float64
	}{
		{0, 0, 0, 4096, 1, 1},
		{390, 844, 3, 4096, 1170, 2532},
		{412, 2048, 2.625, 4096, 824, 4096},
		{1024, 16384, 2, 16384, 512, maxPixels},
	} {
		if w, h := new(display).resize(c.width, c.height, c.ratio, c.limit); w != c.wantW || h != c.wantH {
			t.Errorf("%+v gives %v×%v", c, w, h)
		}
	}
}

func TestColoursAreSRGB(t *testing.T) {
	if space := runOptions().ColorSpace; space != ebiten.ColorSpaceSRGB {
		t.Errorf("the colour space is %v", space)
	}
}

// This fails when an upgrade of Ebitengine changes the scale that wheelUnit undoes.
func TestATouchpadOnMacOSMovesPointForPoint(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/hajimehoshi/ebiten/v2")
	dir, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "internal/glfw/cocoa_window_darwin.go"))
	if err != nil {
		t.Fatal(err)
	}
	found := regexp.MustCompile(`hasPreciseScrollingDeltas\) \{[^}]*deltaY \*= ([\d.]+)`).FindSubmatch(source)
	if found == nil {
		t.Fatal("Ebitengine no longer scales a touchpad's deltas as it did")
	}
	factor, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil || factor*wheelUnit("darwin") != 1 {
		t.Errorf("a point of travel counts as %v pixels (%v)", factor*wheelUnit("darwin"), err)
	}
}
