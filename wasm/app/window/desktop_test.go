//go:build !js

package window

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestKeysHaveTheBrowsersNames(t *testing.T) {
	for key, want := range map[ebiten.Key]string{
		ebiten.KeyArrowLeft: "ArrowLeft", ebiten.KeyNumpadEnter: "Enter", ebiten.KeyPageDown: "PageDown", ebiten.KeyZ: "", ebiten.KeyShift: "",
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
	if _, _, err := readFirst(fstest.MapFS{"folder/a.csv": {}}); err == nil || !strings.Contains(err.Error(), "folder is not a file") {
		t.Errorf("a folder gives %v", err)
	}
}

func TestScreenIsNeverEmptyNorTooLarge(t *testing.T) {
	for _, c := range [][5]float64{{0, 0, 0, 1, 1}, {390, 844, 3, 1170, 2532}, {1024, 16384, 2, 512, maxPixels}} {
		if w, h := new(display).resize(c[0], c[1], c[2]); w != c[3] || h != c[4] {
			t.Errorf("%v×%v at ratio %v gives %v×%v", c[0], c[1], c[2], w, h)
		}
	}
}
