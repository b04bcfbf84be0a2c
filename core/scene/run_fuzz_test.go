package scene_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"mlsgd/core/scene"
)

// edgeValues are typed into controls that offer no choices.
var edgeValues = []string{"", "0", "1", "2", "0.5", "0.999", "1e-300", "1e100", "-1", "3,1", "true", "auto", "all"}

// runEdited makes an edit for each two bytes, as a user might in the controls, and runs what is left.
func runEdited(t *testing.T, keys map[string]string, edits []byte) {
	const mostEdits, mostWork = 4, 1e6
	s, _ := scene.FromKeys(keys) // the keys are known
	plan, err := scene.Compile(s)
	if err != nil {
		return
	}
	for edit := range slices.Chunk(edits[:min(len(edits)/2, mostEdits)*2], 2) {
		controls := plan.Controls()
		c := controls[int(edit[0])%len(controls)]
		value := edgeValues[int(edit[1])%len(edgeValues)]
		if len(c.Choices) > 0 {
			value = c.Choices[int(edit[1])%len(c.Choices)].Value
		}
		if next, err := scene.Compile(plan.With(c.Key, value)); err == nil {
			plan = next
		}
	}
	if plan.Runs[0].StepWork() > mostWork {
		return
	}
	// What takes longer is cut short, so that the target stays quick.
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	report, err := plan.Run(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return
	}
	if _, unwritable := json.Marshal(report); err != nil || unwritable != nil {
		t.Fatalf("%s: %v, %v", plan.Scene.Query(), err, unwritable)
	}
	for _, run := range report.Runs {
		if !(run.Share >= 0 && run.Share <= 1) || run.Particles != plan.Runs[0].Particles {
			t.Errorf("%s: %+v", plan.Scene.Query(), run)
		}
	}
}

func FuzzNetwork(f *testing.F) {
	f.Add("u,v,y\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n2,2,a\n", "2", []byte{})
	f.Add("x,y\n1,2\n2,3\n4,4.5\n5,1\n1e90,0\n", "3,1", []byte{4, 1, 9, 4})
	f.Fuzz(func(t *testing.T, data, hidden string, edits []byte) {
		runEdited(t, map[string]string{"data": data, "hidden": hidden, "particles": "2", "steps": "3"}, edits)
	})
}

func FuzzTuning(f *testing.F) {
	f.Add("x^2 + sin(5x)", "v = mu*v + g; x = x - rate*v", []byte{})
	f.Add("abs(x) + log(y)", "", []byte{12, 7, 8, 3})
	f.Fuzz(func(t *testing.T, formula, rule string, edits []byte) {
		runEdited(t, map[string]string{
			"formula": formula, "rule": rule, "tune": "true", "sigma": "0", "particles": "2", "budget": "4",
		}, edits)
	})
}
