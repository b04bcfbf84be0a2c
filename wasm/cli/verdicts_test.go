//go:build !js

package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

// verdict is a scene with what is known to be right about it. What is left out is not checked.
type verdict struct {
	About     string
	Scene     map[string]any
	CSV       string
	BestF     *float64    `json:"best_f"`
	Within    float64     // of BestF, in place of 1e-5 of it
	Share     *[2]float64 // ranges of the part of the swarm
	Diverged  *[2]float64
	Refused   bool
	NeverSays string `json:"never_says"`
}

func TestVerdictsAreRight(t *testing.T) { checkVerdicts(t, "testdata/verdicts.json") }

func checkVerdicts(t *testing.T, path string) {
	if testing.Short() {
		t.Skip("runs whole swarms")
	}
	for i, v := range decode[struct{ Cases []verdict }](t, readFile(t, path)).Cases {
		t.Run(fmt.Sprint(i, " ", v.About), v.check)
	}
}

func (v verdict) check(t *testing.T) {
	args := []string{"run", "--json", "--particles=100"}
	for key, value := range v.Scene {
		args = append(args, fmt.Sprintf("--%s=%v", key, value))
	}
	if v.CSV != "" {
		path := filepath.Join(t.TempDir(), "data.csv")
		writeFile(t, path, v.CSV)
		args = append(args, "--data="+path)
	}
	o := mlsgd(args...)
	if v.Refused && o.status == badInput {
		return
	}
	if v.Refused || o.status != 0 {
		t.Fatalf("%v: status %d: %s", v.Scene, o.status, o.stderr)
	}
	got := decode[scene.Report](t, o.stdout).Runs[0]
	if v.BestF != nil && (got.Best == nil || !v.isBest(got.Best.F)) {
		t.Errorf("%v: best %+v, want %v", v.Scene, got.Best, *v.BestF)
	}
	inRange := func(name string, part float64, want *[2]float64) {
		if want != nil && (part < want[0] || part > want[1]) {
			t.Errorf("%v: %v %s, want %v", v.Scene, part, name, *want)
		}
	}
	inRange("arrived", got.Share, v.Share)
	inRange("diverged", float64(got.Diverged)/float64(got.Particles), v.Diverged)
	if v.NeverSays != "" && strings.Contains(o.stdout+o.stderr, v.NeverSays) {
		t.Errorf("%v says: %s", v.Scene, o.stderr)
	}
}

func (v verdict) isBest(f float64) bool {
	return math.Abs(f-*v.BestF) <= max(v.Within, 1e-5*math.Abs(*v.BestF), 1e-12)
}
