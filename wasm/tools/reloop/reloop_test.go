package reloop

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func compile(t *testing.T) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./testdata/program")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func outputOf(t *testing.T, module []byte) string {
	t.Helper()
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer func() {
		if err := runtime.Close(t.Context()); err != nil {
			t.Error(err)
		}
	}()
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var output bytes.Buffer
	config := wazero.NewModuleConfig().WithStderr(&output)
	if _, err := runtime.InstantiateWithConfig(t.Context(), module, config); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	return output.String()
}

func TestARewrittenProgramDoesTheSame(t *testing.T) {
	original := compile(t)
	rewritten, err := Module(original)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outputOf(t, rewritten), outputOf(t, original); got != want || want == "" {
		t.Errorf("it prints %q, and printed %q", got, want)
	}
	if _, err := Module(original[:len(original)/2]); err == nil {
		t.Error("half a module was taken")
	}
}
