package scene_test

import (
	"slices"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

func compileData(data, key, value string) (*scene.Plan, error) {
	s, err := scene.FromKeys(map[string]string{"data": data, key: value})
	if err != nil {
		return nil, err
	}
	return scene.Compile(s)
}

func TestFeaturesShowAndUndoAGuess(t *testing.T) {
	const data = "id,\"a, b\",c,y\n1,1,5,2\n2,2,3,5\n3,4,4,6\n4,7,1,9\n5,8,8,7\n"
	for features, want := range map[string]string{"": `"a, b",c`, `c, id`: "id,c", `"a, b"`: `"a, b"`} {
		plan, err := compileData(data, "features", features)
		if err != nil {
			t.Fatal(err)
		}
		controls := plan.Controls()
		c := controls[slices.IndexFunc(controls, func(c scene.Control) bool { return c.Key == "features" })]
		if c.Value != want || len(c.Choices) != 3 || plan.Landscape().Dim != len(c.Checked)+1 {
			t.Errorf("features=%s: got %+v in %d dimensions", features, c, plan.Landscape().Dim)
		}
	}
	_, err := compileData(data, "model", "k*id + m*c")
	if err == nil || !strings.Contains(err.Error(), "not among the features") {
		t.Errorf("a model of a column that is left out gave %v", err)
	}
}
