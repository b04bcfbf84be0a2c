package views

import (
	"slices"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestTableHasEveryViewThatASceneCanName(t *testing.T) {
	const classifier = "landscape=moons&hidden=0" // which is offered every view
	var names, choices []string
	for _, v := range All {
		names = append(names, v.Name)
		height := v.Height(scenetest.Plan(t, classifier+"&view="+v.Name), 800)
		if !(height > 100) || v.Draw == nil {
			t.Errorf("%s has a height of %g, or cannot be drawn", v.Name, height)
		}
	}
	controls := scenetest.Plan(t, classifier).Controls()
	key := slices.IndexFunc(controls, func(c scene.Control) bool { return c.Key == "view" })
	for _, choice := range controls[key].Choices {
		choices = append(choices, choice.Value)
	}
	if !slices.Equal(names, choices) {
		t.Errorf("the table has %v, and the key view takes %v", names, choices)
	}
}
