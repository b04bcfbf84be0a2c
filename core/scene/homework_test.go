package scene_test

import (
	"reflect"
	"testing"

	"mlsgd/core/scene"
)

func TestMarkingRunsOnlyWhatTheVerdictDependsOn(t *testing.T) {
	const runs = `"particles": 20, "steps": 50, "rate": 0.01, "runs": [{"sigma": 0}, {"sigma": 1}]`
	for place, others := range map[string]int{`"landscape": "ackley"`: 0, `"formula": "x^2 + sin(5x)"`: 20} {
		s := parse(t, `{"lessons": [{"controls": "rate", "goal": "share > 0.5", "scene": {`+place+","+runs+`}}]}`)
		whole, err := scene.Compile(s)
		if err != nil {
			t.Fatal(err)
		}
		homework, _ := whole.Homework(0)
		admitted, err := homework.Admit(s)
		if err != nil {
			t.Fatal(err)
		}
		measure := func(p *scene.Plan) (*scene.Report, error) { return p.Run(t.Context()) }
		report, err := measure(admitted)
		if err != nil || report.Runs[0].Particles != others {
			t.Fatalf("%s: %+v, %v", place, report, err)
		}
		got, _ := homework.Judge(admitted, measure)
		want, _ := homework.Judge(whole, measure)
		if got.Measures == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the verdict is %+v, and with all runs %+v", place, got, want)
		}
	}
}
