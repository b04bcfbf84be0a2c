package scene

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/optim/schedule"
	"mlsgd/core/scene/verdict"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/settings.md")

const generatedFrom = "<!-- The rest is generated from the table: go test ./core/scene -run SettingsPage -update -->\n"

func TestSettingsPageIsCurrent(t *testing.T) {
	const path = "../../docs/settings.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), "\r\n", "\n")
	introduction, _, _ := strings.Cut(text, generatedFrom)
	want := introduction + generatedFrom + settingsTables() + limitsTable()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if text != want {
		t.Error("docs/settings.md is out of date: go test ./core/scene -run SettingsPage -update")
	}
}

func settingsTables() string {
	var out strings.Builder
	group, escape := "", strings.NewReplacer("*", `\*`, "|", `\|`).Replace
	for _, s := range table {
		if s.Group != group {
			group = s.Group
			fmt.Fprintf(&out, "\n## %s\n\n| key | meaning | takes | default |\n|---|---|---|---|\n", group)
		}
		key, fallback := "`"+s.Key+"`", s.Otherwise
		if s.PerRun {
			key += " †"
		}
		if s.Default != "" {
			fallback = "`" + s.Default + "`"
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", key, escape(s.Help), escape(s.Takes()), fallback)
	}
	return out.String()
}

func limitsTable() string {
	out := "\n## Limits\n\n" +
		"Besides each key's own range above. A scene past a limit is refused before any work is done.\n\n" +
		"| what | at most |\n|---|---|\n"
	for _, limit := range []struct {
		what string
		most int
	}{
		{"particles × dimensions", MaxCoordinates},
		{"runs × particles × (dimensions + 2), in the page, the window or a picture", MaxLiveCoordinates},
		{"numbers that their methods remember there, such as a matrix for each particle of `bfgs`", MaxLiveState},
		{"steps of a run, over all its layers", MaxSteps},
		{"characters of a formula", formula.MaxLength},
		{"brackets, functions and powers inside one another", formula.MaxNesting},
		{"operations of a formula, with its sums written out", formula.MaxOperations},
		{"those of a schedule or a goal", min(schedule.MaxOperations, verdict.MaxOperations)},
		{"parameters of a model", landscape.MaxParameters},
		{"bytes of data", dataset.MaxBytes},
		{"rows of data", dataset.MaxRows},
		{"columns of data", dataset.MaxColumns},
		{"bytes of a title or label", maxLabel},
		{"lessons in a sequence", MaxLessons},
		{"bytes of a sequence of lessons", maxLessons},
		{"bytes that a compressed value in a link unpacks to", MaxInflated},
		{"characters of a link that mlsgd writes", MaxLink},
		{"bytes of a scene file", MaxFile},
	} {
		out += fmt.Sprintf("| %s | %s |\n", limit.what, Count(limit.most))
	}
	return out
}
