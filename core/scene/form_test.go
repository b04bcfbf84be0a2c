package scene_test

import (
	"strings"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestAMethodIsFollowedByWhatItNeeds(t *testing.T) {
	for query, want := range map[string]string{
		"method=sgd":       "auto method rate steps sigma rule search schedule",
		"method=adam":      "auto method rate steps sigma rule constants.b1 constants.b2 constants.eps schedule",
		"rule=x=x-rate*g":  "auto method rate steps sigma rule search schedule",
		"method=lbfgs":     "auto method steps sigma search",
		"method=steepest":  "auto method norm rate steps sigma search schedule",
		"method=cmaes":     "auto method budget",
		"sigma=auto":       "auto budget",
		"sigma=1,0&rate=1": "auto method rate steps sigma samples kernel rule search schedule",
	} {
		var names []string
		for _, c := range scenetest.Plan(t, "landscape=rastrigin&"+query).Controls() {
			if scene.IsOfOneRun(c.Group) && !c.Advanced {
				names = append(names, c.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s has %s, want %s", query, got, want)
		}
	}
}

func TestARareSettingIsListedOnceItIsGiven(t *testing.T) {
	for query, want := range map[string]string{
		"landscape=rastrigin&sigma=1,0":           "nu retune fair",
		"landscape=rastrigin&nu=5&fair=true":      "retune",
		"landscape=rastrigin&dim=1&runs=2&nu=5":   "rotate retune",
		"landscape=xor&method=adam&retune=10:0.1": "model nu fair",
	} {
		var names []string
		for _, c := range scenetest.Plan(t, query).Controls() {
			if c.Unlisted {
				names = append(names, c.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s leaves out %s, want %s", query, got, want)
		}
	}
}
