//go:build !js

package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	_ "image/gif"
	_ "image/png"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

type outcome struct {
	status         int
	stdout, stderr string
	opened         *scene.Scene
}

func mlsgd(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	var o outcome
	o.status = Main(args, &stdout, &stderr, func(s scene.Scene) error {
		o.opened = &s
		return nil
	})
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

// succeed runs a command line whose words hold no spaces.
func succeed(t *testing.T, line string) outcome {
	t.Helper()
	o := mlsgd(strings.Fields(line)...)
	if o.status != 0 {
		t.Fatalf("mlsgd %s: status %d: %s", line, o.status, o.stderr)
	}
	return o
}

func decode[T any](t *testing.T, text string) (result T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return result
}

func rowsOf(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRunPrintsATableOrJSON(t *testing.T) {
	table := succeed(t, "run --particles 50").stdout
	for _, want := range []string{"SGD", "ML-SGD", "10,000", "95% interval", "within 0.1"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	report := decode[struct {
		Seconds *float64
		Runs    []map[string]any
	}](t, succeed(t, "run --json --particles 50").stdout)
	for _, key := range []string{"label", "share", "evaluations", "diverged", "digest", "best"} {
		if report.Seconds == nil || len(report.Runs) != 2 || report.Runs[1][key] == nil {
			t.Fatalf("no %s in %+v", key, report)
		}
	}
}

func TestEveryWayToGiveASceneRunsTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	const flags = "--landscape ackley --box -2,3 --sigma 1,0 --steps 20 --run2.rate 0.02 --particles 30"
	succeed(t, "save -o s.json "+flags)
	link := strings.TrimSpace(succeed(t, "save s.json --link https://example.org/mlsgd/").stdout)
	digest := func(args string) string {
		return decode[scene.Report](t, succeed(t, "run --json "+args).stdout).Runs[1].Digest
	}
	copied := func(args string) string {
		return strings.NewReplacer("mlsgd run", "", `"`, "").Replace(succeed(t, args).opened.CommandLine())
	}
	want := digest(flags)
	for _, args := range []string{
		"s.json", link, "s.json --threads 1", "--seed 1 --fair false s.json",
		"landscape=ackley box=-2,3 --sigma=1,0 steps=20 run2.rate=0.02 particles=30",
		copied("s.json"), copied(`s.json --title \$5%`),
	} {
		if got := digest(args); got != want {
			t.Errorf("%s: digest %s, want %s", args, got, want)
		}
	}
	if digest("--rate 0.03 s.json") == want {
		t.Error("a flag did not override the file's run")
	}
}

func TestVersionNamesThePlatform(t *testing.T) {
	if got := succeed(t, "--version").stdout; !strings.HasPrefix(got, "mlsgd ") || !strings.Contains(got, runtime.GOOS) {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatWouldBeGarbledIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", "Temp\xe9rature,y\n1,2\n3,5\n")
	if o := mlsgd("run", "a.csv"); o.status != badInput || !strings.Contains(o.stderr, "CSV UTF-8") {
		t.Errorf("got %+v", o)
	}
}

func TestRunListsItsSliders(t *testing.T) {
	got := succeed(t, "run --formula a*x^2+freq*x --params a=2 --particles 1 --steps 1 --sigma 0").stderr
	if !strings.Contains(got, "a=2, freq=1") {
		t.Errorf("got %q", got)
	}
}

func TestShardsTogetherAreTheWholeRun(t *testing.T) {
	const run = "run --particles 11 --steps 20 --csv -"
	whole := rowsOf(t, succeed(t, run).stdout)
	if got := strings.Join(whole[0], ","); got != "run,particle,x1,x2,f,status" || len(whole) != 23 {
		t.Fatalf("header %s, %d rows", got, len(whole))
	}
	for _, n := range []int{3, 16} {
		var parts [][]string
		for i := 1; i <= n; i++ {
			parts = append(parts, rowsOf(t, succeed(t, fmt.Sprintf("%s --shard %d/%d", run, i, n)).stdout)[1:]...)
		}
		slices.SortStableFunc(parts, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
		if !slices.EqualFunc(parts, whole[1:], slices.Equal) {
			t.Errorf("%d shards gave %v, want %v", n, parts, whole[1:])
		}
	}
}

func TestTrace(t *testing.T) {
	rows := rowsOf(t, succeed(t, "trace --formula x^2 --start -8 --rate 0.25 --steps 2").stdout)
	if got, want := fmt.Sprint(rows), "[[step x1 f] [0 -8 64] [1 -4 16] [2 -2 4]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	end := rowsOf(t, succeed(t, "run --particles 9 --steps 20 --csv -").stdout)[9+1+7]
	path := rowsOf(t, succeed(t, "trace --particles 9 --steps 20 --particle 7").stdout)
	if last := path[len(path)-1]; !slices.Equal(last[1:], end[2:5]) {
		t.Errorf("the trace ends at %v, and the swarm's particle at %v", last, end)
	}
	dropped := rowsOf(t, succeed(t, "trace --particles 9 --steps 2 --drop 0.5,-1 --particle 9").stdout)
	if start := dropped[1][1:3]; !slices.Equal(start, []string{"0.5", "-1"}) {
		t.Errorf("the dropped particle starts at %v", start)
	}
}

func TestEval(t *testing.T) {
	for line, want := range map[string][]float64{
		"eval --formula x^2+3y --at -1,2":               {7, -2, 3},
		"eval --formula x^2+3y --sigma 0.5 --at -1,2":   {7.25, -2, 3},
		"eval --formula -x^2 --nu 2 --at -1":            {-2, 2},
		"eval --landscape rastrigin --dim 3 --at 0,0,0": {0, 0, 0, 0},
	} {
		result := decode[struct {
			Value    float64
			Gradient []float64
		}](t, succeed(t, line).stdout)
		if !slices.EqualFunc(append([]float64{result.Value}, result.Gradient...), want,
			func(a, b float64) bool { return math.Abs(a-b) < 1e-8 }) {
			t.Errorf("%s: got %+v, want %v", line, result, want)
		}
	}
	if o := succeed(t, "eval --formula log(x) --at -1"); !strings.Contains(o.stdout, `"value": null`) ||
		!strings.Contains(o.stderr, "undefined") {
		t.Errorf("log(-1) gave %+v", o)
	}
}

func TestFitReportsInTheDataUnitsAndNotesSkippedRows(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", "name;area;price\r\na;1000;2005\r\nb;2000;4005\r\nc;n/a;1\r\nd;3500,5;7006\r\ne;4000;8005\r\n")
	o := succeed(t, "run --data a.csv --json")
	if fit := decode[scene.Report](t, o.stdout).Runs[0].Fit; math.Abs(fit["intercept"]-5) > 1e-6 ||
		math.Abs(fit["area"]-2) > 1e-6 {
		t.Errorf("fit %v, want 5 + 2 area", fit)
	}
	if !strings.Contains(o.stderr, "name") || !strings.Contains(o.stderr, "4") {
		t.Errorf("the column and row left out are not in %q", o.stderr)
	}
	if table := succeed(t, "run a.csv").stdout; !strings.Contains(table, "intercept") {
		t.Errorf("no coefficients in\n%s", table)
	}
}

func TestRenderWritesEachFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	const render = "render --particles 20 --steps 10 --width 400 --height 240 --scale 1.5 --title <script> "
	for _, args := range []string{"-o a.png", "--frames 2 -o a.GIF"} {
		succeed(t, render+args)
		_, path, _ := strings.Cut(args, "-o ")
		config, format, err := image.DecodeConfig(strings.NewReader(readFile(t, path)))
		if err != nil || config.Width != 600 || config.Height != 360 || !strings.EqualFold("a."+format, path) {
			t.Errorf("%s is a %s of %d × %d, %v", path, format, config.Width, config.Height, err)
		}
	}
	svg := succeed(t, render+"--format svg -o -").stdout
	if err := xml.Unmarshal([]byte(svg), &struct{}{}); err != nil || !strings.Contains(svg, "&lt;script&gt;") {
		t.Errorf("the SVG does not hold its title as text: %v", err)
	}
}

func TestBadInputHasStatus2AndNamesItsCause(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "broken.json", "{\n\"rate\": 1,\n}")
	writeFile(t, "empty.csv", "")
	writeFile(t, "a.csv", "x,y\n1,2\n2,3\n4,4\n")
	writeFile(t, "course.json", `{"lessons": [{"scene": {}}, {"scene": {"rate": -1}}]}`)
	for line, says := range map[string]string{
		"run --rat 1":                    "did you mean rate?",
		"run --jsno":                     "did you mean json?",
		"run --sigma -1":                 "sigma takes",
		"run --rate fast":                "rate takes a number above 0",
		"run --rate":                     "needs a value",
		"run --rate --json":              "needs a value",
		"run --formula x^2+*y":           "\n  x^2+*y\n      ^",
		"run --formula x^2 + y^2":        "quotes",
		"run figure-4":                   "--preset figure-4",
		"run --shard 0/4":                "from 1 to N",
		"run --json --csv -":             "both",
		"run --data none.csv":            "none.csv",
		"run --data empty.csv":           "empty",
		"run --data a.csv --csv ./a.csv": "is the data file",
		"run none.json":                  "none.json",
		"run broken.json":                "line 3",
		"run -o a.png":                   "flag of mlsgd",
		"runn":                           "unknown command",
		"--particles 1e8":                "for a picture",
		"eval":                           "at takes",
		"eval --at 1":                    "2 numbers",
		"render":                         "-o figure.png",
		"render -o a.jpg":                ".png",
		"render -o a.png --width 1e7":    "width",
		"render -o a.png --scale big":    "scale takes",
		"presets --rate 1":               "no flag",
		"lessons course.json":            "lesson 2: rate takes",
		"eval --landscape levy --dim 3 --nu 1 --at 1,1,1": "quadrature",
	} {
		if o := mlsgd(strings.Fields(line)...); o.status != badInput || !strings.Contains(o.stderr, says) ||
			o.stdout != "" || o.opened != nil {
			t.Errorf("mlsgd %s: %+v, want status 2 and %q", line, o, says)
		}
	}
	if o := mlsgd("run", "--particles", "1", "--csv", "no/such/folder.csv"); o.status != failed ||
		!strings.Contains(o.stderr, "no/such/folder.csv") {
		t.Errorf("writing into no folder gave %+v", o)
	}
}

func TestHelpListsEveryCommandFlagAndKey(t *testing.T) {
	overview := succeed(t, "--help").stdout
	for _, c := range commands {
		help := succeed(t, c.name+" --help").stdout
		if !strings.Contains(overview, "\n  "+c.name+" ") || help != succeed(t, "help "+c.name).stdout {
			t.Errorf("%s is missing from the help", c.name)
		}
		for _, o := range c.options {
			if _, err := scene.SettingOf(o.name); err == nil || !strings.Contains(help, "--"+o.name) {
				t.Errorf("%s --%s is undocumented or hides a key", c.name, o.name)
			}
		}
	}
	keys := succeed(t, "keys").stdout
	for _, s := range scene.Settings() {
		if !strings.Contains(keys, "\n  --"+s.Key+" ") || !slices.Contains(strings.Fields(overview), "--"+s.Key) {
			t.Errorf("--%s is missing from the help", s.Key)
		}
	}
}

func TestPresetsBeginTheirLines(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(succeed(t, "presets").stdout), "\n")
	if !slices.EqualFunc(lines, scene.Presets(),
		func(line string, p scene.Preset) bool { return strings.HasPrefix(line, p.Name+" ") }) {
		t.Errorf("got %q", lines)
	}
}

func TestDoubtfulResultsAreNoted(t *testing.T) {
	for line, want := range map[string]string{
		"run --landscape quadratic --rate 5 --steps 1000 --particles 4": "f blew up",
		"run --landscape line --steps 2 --particles 1":                  "more steps go further",
	} {
		if got := succeed(t, line).stderr; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if got := succeed(t, "run --landscape line").stderr; got != "" {
		t.Errorf("a good fit has the note %q", got)
	}
}
