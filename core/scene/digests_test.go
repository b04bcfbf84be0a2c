package scene_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"mlsgd/core/scene/scenetest"
)

// A digest changes only on purpose, with a line in the changelog.
func TestPresetsKeepTheirDigests(t *testing.T) {
	text, err := os.ReadFile("testdata/digests.json")
	if err != nil {
		t.Fatal(err)
	}
	var pinned map[string][]string
	if err := json.Unmarshal(text, &pinned); err != nil {
		t.Fatal(err)
	}
	for preset, want := range pinned {
		report, err := scenetest.Plan(t, "particles=64&preset="+preset).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, run := range report.Runs {
			got = append(got, run.Digest)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: digests %q, want %q", preset, got, want)
		}
	}
}
