package scene_test

import (
	"errors"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"mlsgd/core/scene"
)

func checkRoundTrips(t *testing.T, s scene.Scene) {
	t.Helper()
	for _, text := range []string{s.Query(), "https://example.org/a/b.html?" + s.Query() + "#top", string(s.JSON())} {
		if back, err := scene.Parse(text); err != nil || !back.Equal(s) {
			t.Fatalf("%q came back as %q, %v", text, back.Query(), err)
		}
	}
}

func TestAnyTextSurvivesLinksAndFiles(t *testing.T) {
	pieces := []string{"1", "0", "-", ".", "e", "+", " ", "&", "=", "#", "?", "%", "%2B", `"`, `\`, "'", "\n", "\r\n",
		"\x00", "\xff",
		"σ", "😀", "<script>", "true", "null", "[", "]", "{", "}", ",", ";", "x^2", "\u2028"}
	random, settings := rand.New(rand.NewPCG(3, 4)), scene.Settings()
	for range 2000 {
		keys := map[string]string{}
		for range random.IntN(6) {
			setting := settings[random.IntN(len(settings))]
			key := setting.Key
			if setting.PerRun && random.IntN(2) == 0 {
				key = scene.KeyOf(random.IntN(scene.MaxRuns), key)
			}
			for range 1 + random.IntN(4) {
				keys[key] += pieces[random.IntN(len(pieces))]
			}
		}
		s, err := scene.FromKeys(keys)
		if err != nil {
			t.Fatal(err)
		}
		checkRoundTrips(t, s)

		// The standard library must read our links as we do.
		theirs, err := url.ParseQuery(s.Query())
		for _, key := range s.Keys() {
			if err != nil || theirs.Get(key) != s.Get(key) {
				t.Fatalf("%s: net/url reads %s as %q, %v", s.Query(), key, theirs.Get(key), err)
			}
		}
	}
}

func TestLinksAreReadable(t *testing.T) {
	s := parse(t, `{"run2.nu": [5, 50], "box": "-2,2", "landscape": "ackley", "params": {"b": 2, "a": 1}}`)
	if got, want := s.Query(), "v=2&landscape=ackley&params=a=1,b=2&box=-2,2&run2.nu=5,50"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLinksAsPeoplePassThemOn(t *testing.T) {
	for link, formula := range map[string]string{
		"formula=x^2+y^2":                                          "x^2+y^2",
		"?formula=x%C2%B2%20+%20y&v=1":                             "x² + y",
		"formula=10x+sin%28x%29+%2B+1":                             "10x sin(x) + 1",
		" https://example.org/?v=1&amp;formula=x&utm_source=mail ": "x",
		"file:///lecture.html#formula=y":                           "y",
		"https://example.org/mlsgd/":                               "",
		"https://example.org/?controls=none&fair&formula=x#part-2": "x",
	} {
		if got := parse(t, link).Get("formula"); got != formula {
			t.Errorf("%s: the formula is %q, want %q", link, got, formula)
		}
	}
}

func TestDataGoesInALinkOnlyIfSmall(t *testing.T) {
	small := scene.Scene{}.WithData("few.csv", "x,y\n1,2\n2,5\n3,5\n")
	query, tooLong := small.Link()
	if tooLong || compile(t, parse(t, query)).Landscape().Data.Count != 3 {
		t.Errorf("link %q, too long: %v", query, tooLong)
	}
	rows, random := "x,y\n", rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		rows += scene.Format(float64(random.IntN(1000)), float64(random.IntN(1000))) + "\n"
	}
	large := small.WithData("many.csv", rows)
	if _, tooLong := large.Link(); !tooLong {
		t.Error("4,000 rows fit a link")
	}
	checkRoundTrips(t, large)
}

func TestUTF16DataSurvivesAFile(t *testing.T) {
	text := "\xff\xfe"
	for _, r := range "x\té\n1\t2\n2\t5\n3\t5\n" {
		text += string([]byte{byte(r), 0})
	}
	expect(t, parse(t, string(scene.Scene{}.WithData("excel.txt", text).JSON())), "target=é")
}

func TestFilesAsOtherProgramsWriteThem(t *testing.T) {
	for _, file := range []string{"\ufeff{\"v\": 1.0,\r\n\"seed\": 7}",
		"\xff\xfe{\x00\"\x00s\x00e\x00e\x00d\x00\"\x00:\x007\x00}\x00"} {
		if s, err := scene.FromJSON([]byte(file)); err != nil || s.Query() != "v=2&seed=7" {
			t.Errorf("%q: got %s, %v", file, s.Query(), err)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for keys, want := range map[string]string{
		`"title": "Ann's", "box": "-2,2", "seed": 3`: `--title "Ann's" --box "-2,2" --seed 3`,
		`"title": "Ann's $5", "box": "-2,2"`:         `"v=2&title=Ann%27s%20%245&box=-2,2"`,
	} {
		s := parse(t, `{"data": "x,y\n1,2\n", "dataname": "my data.csv", `+keys+"}")
		if got := s.CommandLine(); got != "mlsgd run "+want+` --data "my data.csv"` {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The files of testdata/v1 were saved by the first release. Never edit them:
// every later release must open them whole.
func TestVersionOneScenesOpenWhole(t *testing.T) {
	want := map[string]string{
		"comparison.json": "runs=3 title=Races run1.method=steepest run1.metric=1,10 run2.method=nesterov " +
			"run2.retune=20:0.01 run3.kernel=laplace run3.sigma=1..0.1:3,0 fair=true view=surface theme=dark moment=30 focus=2",
		"data.json":   "model=a*sin(b*t) target=height batch=2 sigma=auto budget=500 dataname=swing.csv",
		"course.json": "runs=4 particles=50 view=chart",
		"formula.link": "params=a=3 dim=3 slice=1,3 run1.search=backtracking run1.beta=0.5 " +
			"run2.schedule=decay run2.mu=2 run2.nu=5,50 view=step particle=7",
		"preset.link": "runs=6 landscape=x-sin-x seed=7 smooth=1.5 window=-10,10",
	}
	paths, err := filepath.Glob("testdata/v1/*")
	if err != nil || len(paths) != len(want) {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		checkRoundTrips(t, expect(t, parse(t, string(data)), want[filepath.Base(path)]).Scene)
	}
}

func checkAnyInput(t *testing.T, s scene.Scene, err error) {
	if err == nil {
		checkRoundTrips(t, s)
		var plan *scene.Plan
		if plan, err = scene.Compile(s); err == nil {
			plan.Controls()
			plan.StepOf(plan.View.Run, plan.Length()/2)
		}
	}
	var bad *scene.Error
	if err != nil && (!errors.As(err, &bad) || bad.Message == "") {
		t.Fatalf("the error %v is no refusal", err)
	}
}

func addFixtures(f *testing.F, pattern string) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
}

func FuzzLink(f *testing.F) {
	addFixtures(f, "testdata/v1/*.link")
	for _, preset := range scene.Presets() {
		f.Add(preset.Scene.Query())
	}
	f.Fuzz(func(t *testing.T, link string) {
		s, err := scene.FromQuery(link)
		checkAnyInput(t, s, err)
	})
}

func FuzzFile(f *testing.F) {
	addFixtures(f, "testdata/v1/*.json")
	f.Fuzz(func(t *testing.T, file string) {
		s, err := scene.FromJSON([]byte(file))
		checkAnyInput(t, s, err)
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("preset=figure-4", "landscape", "ackley")
	f.Add("formula=a*x^2&params=a=1", "formula", "b*y")
	f.Add("lesson=1", "run2.method", "newton")
	f.Add("landscape=line&runs=2", "run1.auto", "true")
	f.Fuzz(func(t *testing.T, link, key, value string) {
		if s, err := scene.FromQuery(link); err == nil {
			s = s.With(key, value).CopyRun(0).RemoveRun(1)
			if _, err := scene.Compile(s); err == nil {
				checkRoundTrips(t, s)
			}
		}
	})
}
