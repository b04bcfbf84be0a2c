package panel_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"mlsgd/core/scene"
	"mlsgd/wasm/app/window"
)

// onDisplay is set when this binary is run again under Xvfb, to be the window.
const onDisplay = "MLSGD_WINDOW_TEST"

func TestMain(m *testing.M) {
	if os.Getenv(onDisplay) == "" {
		m.Run()
		return
	}
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	go func() {
		defer stop()
		if err := work(ctx); err != nil {
			fmt.Println(err)
		}
	}()
	if err := window.Open(ctx, scene.Scene{}.With("particles", "50").With("moment", "7")); err != nil {
		fmt.Println(err)
	}
}

// work clicks on the second view and saves the scene from the keyboard. A busy
// machine can run its keys together, so it tries until the file is there.
func work(ctx context.Context) error {
	for ctx.Err() == nil {
		err := exec.CommandContext(ctx, "xdotool", "search", "--sync", "--name", "· mlsgd", "windowfocus", "--sync",
			"key", "--window", "0", "Escape", "sleep", "0.4",
			"mousemove", "--window", "%1", "205", "25", "sleep", "0.2", "click", "1", "sleep", "0.5",
			"key", "--window", "0", "ctrl+s", "sleep", "0.5", "key", "--window", "0", "Return", "sleep", "0.5").Run()
		if saved, globErr := filepath.Glob("*.json"); err != nil || globErr != nil || saved != nil {
			return errors.Join(err, globErr)
		}
	}
	return ctx.Err()
}

func TestTheRealWindow(t *testing.T) {
	for _, program := range []string{"xvfb-run", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
			t.Skip("needs " + program)
		}
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), "xvfb-run", "-a", "-s", "-screen 0 1280x600x24", self)
	child.Dir, child.Env = t.TempDir(), append(os.Environ(), onDisplay+"=1")
	out, err := child.CombinedOutput()
	saved, globErr := filepath.Glob(filepath.Join(child.Dir, "*.json"))
	if err != nil || globErr != nil || len(saved) != 1 {
		t.Fatalf("saved %v: %v %v\n%s", saved, err, globErr, out)
	}
	file, err := os.ReadFile(saved[0])
	if err != nil {
		t.Fatal(err)
	}
	if s, err := scene.FromJSON(file); err != nil || s.Get("view") != "surface" || s.Get("moment") != "7" {
		t.Errorf("%v\n%s", err, file)
	}
}
