//go:build !js

package cli

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	// A command stands at the start of a line, or after parallel and its flags.
	commandLine = regexp.MustCompile(
		`(?m)^(?:\$ )?(?:(?:parallel|srun) .*?)?(?:(?:\./)?(?:dist/)?mlsgd|go run \./wasm)( .*)?$`)
	shellWord  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	quotedPart = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	// What parallel and Slurm replace with the number of a job.
	jobNumber = regexp.MustCompile(`\{\}|\$\{?SLURM_ARRAY_TASK_(ID|COUNT)\}?`)
)

// words splits a command as a shell would, up to a pipe, a redirection or a comment.
func words(line string) []string {
	var result []string
	for _, word := range shellWord.FindAllString(jobNumber.ReplaceAllString(line, "1"), -1) {
		if strings.ContainsAny(word[:1], "|>#&") || word == ":::" {
			break
		}
		result = append(result, quotedPart.ReplaceAllString(word, "$1$2"))
	}
	return result
}

// shrunk makes a command quick without changing which flags it has to accept.
func shrunk(args []string) []string {
	if len(args) == 0 || !slices.Contains([]string{"run", "render", "sweep"}, args[0]) {
		return args
	}
	if !slices.Contains(args, "--particle") {
		args = append(args, "--particles", "2")
	}
	for i := range len(args) - 1 {
		if args[i] == "--over" && slices.Contains(args, "--tune") {
			args[i+1], _, _ = strings.Cut(args[i+1], ",") // tuning does not shrink with the swarm
		}
	}
	if args[0] == "render" {
		args = append(args, "--frames", "2", "--scale", "0.5")
	}
	return args
}

// The tables that stand for a reader's own. The last column is the target.
const (
	numbersTable = "x,y\n0,0.1\n1,1.7\n2,1.8\n3,0.3\n4,-1.5\n5,-1.9\n"
	labelsTable  = "x,y\n0,A\n1,A\n2,B\n3,A\n4,C\n5,B\n6,C\n7,B\n8,C\n9,C\n"
)

// tableFor gives a table the class and the target that a command names.
func tableFor(args []string, table string) string {
	if at := slices.Index(args, "--positive"); at >= 0 && !strings.Contains(table, args[at+1]) {
		table = strings.ReplaceAll(labelsTable, "C", args[at+1])
	}
	if at := slices.Index(args, "--target"); at >= 0 && !strings.Contains(table, args[at+1]) {
		table = strings.Replace(table, "y", args[at+1], 1)
	}
	return table
}

// A file that a command reads but that no command made holds the page's last
// block of that language, or else a sample.
func supplyInputs(t *testing.T, args []string, samples map[string]string) {
	samples = maps.Clone(samples)
	samples["csv"] = tableFor(args, samples["csv"])
	for i, arg := range args {
		content, known := samples[strings.TrimPrefix(filepath.Ext(arg), ".")]
		isOutput := i > 0 && slices.Contains([]string{"-o", "--output", "--csv", "--chart"}, args[i-1])
		_, err := os.Stat(arg)
		needed := err != nil || i > 0 && args[i-1] == "--data"
		if needed && known && !isOutput && !strings.Contains(arg, "://") {
			writeFile(t, arg, content)
		}
		if isOutput {
			if err := os.MkdirAll(filepath.Dir(arg), 0o755); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheCommandsInTheDocsRun(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	readme, err := filepath.Glob("../../*.md")
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, page := range append(pages, readme...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text := strings.NewReplacer("\r\n", "\n", "\\\n", " ").Replace(readFile(t, page))
			samples := map[string]string{"csv": numbersTable, "json": `{"preset": "figure-4"}`}
			t.Chdir(t.TempDir())
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				if _, isSample := samples[block[1]]; isSample {
					samples[block[1]] = block[2]
				}
				for _, line := range commandLine.FindAllStringSubmatch(block[2], -1) {
					args := shrunk(words(line[1]))
					supplyInputs(t, args, samples)
					// Only a binary from build.sh carries the page that an HTML file needs.
					if o := mlsgd(args...); o.status != 0 && !strings.Contains(o.stderr, "built without the web page") {
						t.Errorf("%s: status %d: %s", line[0], o.status, o.stderr)
					}
					ran++
				}
			}
		})
	}
	if ran == 0 {
		t.Error("no command was found")
	}
}
