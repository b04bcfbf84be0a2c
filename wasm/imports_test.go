//go:build !js

package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are the project's packages, lowest first. A package belongs to the first that it lies under.
var layers = []string{
	"core/cooperate", "core/numeric",
	"core/recent", "core/formula", "core/simd", "core/dataset", "core/optim/marquardt",
	"core/landscape", "core/smoothing", "core/fit", "core/optim", "core/goal", "core/swarm", "core/tune",
	"core/scene", "core/jobs", "core/playback", "core", "render", "wasm",
}

// fenced are libraries, and the only packages that may import them.
var fenced = map[string][]string{
	"github.com/hajimehoshi/ebiten": {"render/live", "wasm/app/window"},
	"github.com/fogleman/gg":        {"render/still"},
	"github.com/tetratelabs/wazero": {"core/simd"},
	"syscall/js": {
		"core/cooperate", "core/simd", "render", "wasm/app/window", "wasm/worker", "wasm/worker/port",
	},
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(pkg+"/", layer+"/") })
}

func TestImportsRunOneWay(t *testing.T) {
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".", "./worker")
		if target == nil {
			list.Args = list.Args[:len(list.Args)-1] // the worker exists only in the browser
		}
		list.Env = append(os.Environ(), target...)
		output, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(output)) {
			if words, ours := strings.CutPrefix(line, "mlsgd/"); ours {
				checkImports(t, strings.Fields(words)[0], strings.Fields(words)[1:])
			}
		}
	}
}

func checkImports(t *testing.T, pkg string, imports []string) {
	for _, imported := range imports {
		if other, ours := strings.CutPrefix(imported, "mlsgd/"); ours && layerOf(other) > layerOf(pkg) {
			t.Errorf("%s imports %s, which lies above it", pkg, other)
		}
		for library, allowed := range fenced {
			if strings.HasPrefix(imported, library) && !slices.Contains(allowed, pkg) {
				t.Errorf("%s imports %s, which only %v may", pkg, imported, allowed)
			}
		}
	}
}
