package scene_test

import (
	"math/rand/v2"
	"testing"

	"mlsgd/core/scene"
	editing "mlsgd/core/scene/edit"
)

// Random edits of every row of the table, with undo, reload and save between them.
func TestOneRuleForEditing(t *testing.T) {
	for seed, start := range []string{"", "preset=norms", "landscape=griewank", "landscape=line&runs=2",
		"lesson=layers"} {
		random := rand.New(rand.NewPCG(uint64(seed), 11))
		plan := compile(t, parse(t, start))
		var history editing.History
		var past []*scene.Plan
		for range editsInAWalk {
			key, text := scene.RandomEdit(t, random, plan)
			after := plan.With(key, text)
			scene.CheckEdit(t, plan, key, text, after)

			kept := []string{plan.Scene.Query(), string(plan.Scene.JSON())}[random.IntN(2)]
			if reopened, err := scene.Parse(kept); err != nil || !reopened.With(key, text).Equal(after) {
				t.Fatalf("%s=%q is another edit once %s is opened again (%v)", key, text, kept, err)
			}
			next, err := scene.Compile(after)
			if err != nil {
				continue
			}
			history.Record("", plan, plan.Scene)
			past, plan = append(past, plan), next

			for len(past) > 0 && random.IntN(5) == 0 {
				s, _ := history.Entry(history.Position() - 1)
				history.Go(history.Position()-1, plan.Scene)
				want := past[len(past)-1]
				past, plan = past[:len(past)-1], compile(t, s)
				if !s.Equal(want.Scene) || plan.RunKey != want.RunKey {
					t.Fatalf("undo gave %s, want %s", s.Query(), want.Scene.Query())
				}
			}
		}
	}
}

const editsInAWalk = 100
