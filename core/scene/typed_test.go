package scene_test

import (
	"slices"
	"testing"

	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestAFormTakesThousandsCommasThatHaveOneReading(t *testing.T) {
	for _, c := range [][3]string{
		{"particles", "20,000", "20000"}, {"budget", "1,250,500", "1250500"}, {"run2.batch", "1,500", "1500"},
		{"steps", "1,500", "1500"}, {"steps", "20,000", "20000"}, {"steps", "1,500, 2,000", "1500, 2000"},
		{"steps", "100,1,000", "100,1000"}, {"box", "-1,000,1,000", "-1000,1000"},
		{"steps", "100,200"}, {"steps", "5,100,200"}, {"steps", "1, 500"}, {"steps", "1,5000"}, {"particles", "1,50"},
		{"box", "0,100"}, {"box", "1,500"}, {"sigma", "0.5,100"}, {"rate", "1,000"}, {"title", "1,000"},
	} {
		want := c[2]
		if want == "" {
			want = c[1]
		}
		if got := scene.Typed(c[0], c[1]); got != want {
			t.Errorf("%s=%s became %s, want %s", c[0], c[1], got, want)
		}
	}
}

func TestAFormShowsHowAListWasRead(t *testing.T) {
	for query, want := range map[string]string{
		"sigma=1,0&steps=12,500": "2 layers: 12, then 500", "sigma=1,0&steps=500": "", "": "",
	} {
		controls := scenetest.Plan(t, query).Controls()
		steps := controls[slices.IndexFunc(controls, func(c scene.Control) bool { return c.Name == "steps" })]
		if steps.Reading != want {
			t.Errorf("%s: got %q, want %q", query, steps.Reading, want)
		}
	}
}

func TestKeysFromJSONTakeObjectsListsAndNulls(t *testing.T) {
	keys, err := scene.KeysFromJSON([]byte(`{"params": {"a": 1, "b": 2.5}, "features": ["p, q", "r"], "rate": null}`))
	rate, cleared := keys["rate"]
	if err != nil || keys["params"] != "a=1,b=2.5" || keys["features"] != `"p, q",r` || !cleared || rate != "" {
		t.Errorf("got %q, %v", keys, err)
	}
}
