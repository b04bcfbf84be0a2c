package mark_test

import (
	"encoding/csv"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/mark"
	"mlsgd/core/scene"
)

const course = `{"lessons": [
	{"title": "No goal", "scene": {"preset": "stuck"}},
	{"name": "rate", "controls": "rate,steps", "goal": "f < 1e-6 and steps <= 10",
		"scene": {"formula": "a x^2", "start": 1,
		"particles": 1, "steps": 10, "focus": 1, "runs": [{"rate": 0.1}, {"rate": 0.5}]}},
	{"name": "rule", "controls": "rule", "goal": "f < 1e-6", "scene": {"formula": "x^2", "start": 1, "particles": 1,
		"steps": 10, "rate": 0.1}},
	{"name": "letter", "controls": "method,params.a", "goal": "share == 1", "scene": {"formula": "a x^2 + b y^2",
		"particles": 5, "steps": 10, "rate": 0.1}}]}`

func markAll(t *testing.T, links ...string) []mark.Mark {
	t.Helper()
	s, err := scene.FromJSON([]byte(course))
	if err != nil {
		t.Fatal(err)
	}
	marker, err := mark.New(s)
	if err != nil {
		t.Fatal(err)
	}
	marks, err := marker.All(t.Context(), links, nil)
	if err != nil {
		t.Fatal(err)
	}
	return marks
}

// carrying is the key by which a link holds the course, with one thing in it replaced.
func carrying(old, replacement string) string {
	lessons := strings.TrimSuffix(strings.TrimPrefix(course, `{"lessons": `), "}")
	return "&lessons=" + url.QueryEscape(strings.Replace(lessons, old, replacement, 1))
}

func TestAnswersThatAreMet(t *testing.T) {
	for _, m := range markAll(t,
		"https://example.org/?v=2&lesson=2&run1.rate=0.5", "lesson=rate&run1.rate=0.5&run1.steps=1&seed=1",
		"lesson=2&run1.rate=0.5&view=chart&theme=dark&focus=2&drop=3&moment=0&title=Mine&threads=1&guess=1",
		"course=week1.json&lesson=2&run1.rate=0.5", "lesson=2&run1.rate=0.5"+carrying("No goal", "A typo, since mended"),
		"lesson=3&rule=x=x-c*g&constants=c=0.5", "lesson=3&rule=x=x-g/2",
		"lesson=3&rule=x=x-grad(x-g/4)", "lesson=3&rule=u=where(k==0,x,u);x=u-grad(u)/2",
	) {
		if !m.Met {
			t.Errorf("%s: %s", m.Link, m.Reason)
		}
	}
}

func TestAnswersThatAreNot(t *testing.T) {
	cases := map[string]string{
		"lesson=2":                                           "f = 0.01153, steps = 10",
		"lesson=2&focus=2&drop=0":                            "f = 0.01153",
		"lesson=2&run1.rate=0.5&run1.steps=11":               "steps = 11",
		"lesson=2&run1.rate=1e99":                            "diverged",
		"lesson=2&run1.rate=0.5&run1.steps=9e8":              "too costly",
		"lesson=2&run1.rate=0.5&run2.rate=0.4":               "rate of run 2",
		"lesson=2&run1.rate=0.5&runs=1":                      "number of runs",
		"lesson=2&run1.rule=x=0":                             "changes rule",
		"lesson=2&run1.retune=1:0.5":                         "changes retune",
		"lesson=2&preset=stuck":                              "changes",
		"lesson=2&run1.rate=fast":                            "rate takes",
		"lesson=3&rule=x=0":                                  "problem is moved",
		"lesson=3&rule=x=x-rate*g-0.8x":                      "problem is moved",
		"lesson=3&rule=x=where(k==0,0,x-rate*g)":             "problem is moved",
		"lesson=3&rule=x=where(k==0,x-1,x)":                  "problem is moved",
		"lesson=3&rule=x=0&disguise=5":                       "changes disguise",
		"lesson=3&method=newton":                             "changes method",
		"lesson=3&rule=x=(":                                  "rule",
		"lesson=4&params=a=5,b=5":                            "changes params",
		"lesson=4&params=a=5":                                "share = ",
		"lesson=2" + carrying("f < 1e-6", "f < 1"):           "f = 0.01153",
		"lesson=2" + carrying(`"start": 1`, `"start": 0`):    "changes start",
		"lesson=2&start=0" + carrying("rate,steps", "start"): "changes start",
		"lesson=1":                "no goal",
		"lesson=9":                "broken link",
		"lesson=2&lessons.z=AAAA": "broken link",
		"https://example.org/":    "names no lesson",
	}
	for _, pair := range strings.Fields(
		"seed=2 particles=2 radius=9 below=9 tune=true start=0 params=a=0 formula=0*x box=0,1 bounded=true fair=true") {
		name, _, _ := strings.Cut(pair, "=")
		cases["lesson=2&run1.rate=0.5&"+pair] = "changes " + name
	}
	for link, reason := range cases {
		if m := markAll(t, link)[0]; m.Met || !strings.Contains(m.Reason, reason) {
			t.Errorf("%.80s: %v, %s", link, m.Met, m.Reason)
		}
	}
}

func TestTheCSVHasTheMeasuresAndOnlyText(t *testing.T) {
	marks := markAll(t, "lesson=2", "=HYPERLINK(\"a,b\")\n")
	if want := math.Pow(0.8, 20); math.Abs(*marks[0].Measures.F-want) > 1e-15 {
		t.Errorf("f is %v, not %v", *marks[0].Measures.F, want)
	}
	var out strings.Builder
	if err := mark.WriteCSV(&out, marks); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	if err != nil || strings.Join(rows[0], ",") != "link,lesson,met,reason,share,f,steps,evaluations" ||
		rows[1][1] != "rate" || rows[1][6] != "10" || rows[2][0][0] != '\'' || rows[2][2] != "false" {
		t.Error(rows, err)
	}
}

func TestLinksAsTheyAreCollected(t *testing.T) {
	const link = "https://example.org/?lesson=2&start=1,2"
	file := "\ufeff" + link + "\r\n\r\n  <" + link + ">\nAnn: " + link + "\n\"Lee, Bo\",\"" + link + "\",late\n" +
		"Cy\t" + link + "\t3\nDi;" + link + ";late\nEd " + link + " thanks\n"
	if got := mark.Links(file + "I forgot"); !slices.Equal(got, append(slices.Repeat([]string{link}, 7), "I forgot")) {
		t.Errorf("%q", got)
	}
}
