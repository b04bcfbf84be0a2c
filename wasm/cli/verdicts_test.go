//go:build !js

package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"mlsgd/core/goal"
	"mlsgd/core/scene"
)

// verdict is a scene with what is known to be right about it. What is left out is not checked.
type verdict struct {
	About     string
	Scene     map[string]any
	CSV       string
	BestF     *float64    `json:"best_f"`
	MedianF   *float64    `json:"median_f"`
	Within    float64     // of a value of f, in place of 1e-5 of it
	Share     *[2]float64 // ranges of the part of the swarm
	Diverged  *[2]float64
	Cause     goal.Cause
	Refused   bool
	NeverSays string `json:"never_says"`
}

func TestVerdictsAreRight(t *testing.T) { checkVerdicts(t, "testdata/verdicts.json") }

// The minima are the published ones.
func TestPublicBenchmarks(t *testing.T) { checkVerdicts(t, "testdata/benchmarks.json") }

func TestQuestionsAndCauses(t *testing.T) { checkVerdicts(t, "testdata/questions.json") }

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
	if v.BestF != nil && (got.Best == nil || !v.isNear(got.Best.F, *v.BestF)) {
		t.Errorf("%v: best %+v, want %v", v.Scene, got.Best, *v.BestF)
	}
	inRange := func(name string, part float64, want *[2]float64) {
		if want != nil && (part < want[0] || part > want[1]) {
			t.Errorf("%v: %v %s, want %v", v.Scene, part, name, *want)
		}
	}
	inRange("arrived", got.Share, v.Share)
	inRange("diverged", float64(got.Diverged)/float64(got.Particles), v.Diverged)
	if v.Cause != "" && got.Cause != v.Cause {
		t.Errorf("%v: the cause is %q, want %q", v.Scene, got.Cause, v.Cause)
	}
	if v.MedianF != nil && (got.Median == nil || !v.isNear(*got.Median, *v.MedianF)) {
		t.Errorf("%v: the median is not %v: %s", v.Scene, *v.MedianF, o.stdout)
	}
	if v.NeverSays != "" && strings.Contains(o.stdout+o.stderr, v.NeverSays) {
		t.Errorf("%v says: %s", v.Scene, o.stderr)
	}
}

func (v verdict) isNear(f, want float64) bool {
	return math.Abs(f-want) <= max(v.Within, 1e-5*math.Abs(want), 1e-12)
}
