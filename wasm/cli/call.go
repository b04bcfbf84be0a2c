//go:build !js

package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"mlsgd/core/scene"
	"mlsgd/wasm/files"
)

// call is one use of a command: what was given, and where to write.
type call struct {
	command        *command
	scene          scene.Scene
	options        map[string][]string // every value of each of the command's own flags
	words          []string            // the arguments of a command that takes words
	dataFile       string
	stdout, stderr io.Writer
}

// option returns the last value given for one of the command's flags, or "".
// A switch that is on has the value "true".
func (c *call) option(name string) string {
	if given := c.options[name]; len(given) > 0 {
		return given[len(given)-1]
	}
	return ""
}

// compile compiles the scene and passes on what the user should know about it.
func (c *call) compile() (*scene.Plan, error) {
	plan, err := scene.Compile(c.scene)
	if err != nil {
		return nil, err
	}
	for _, note := range append(plan.Unused(), plan.Notes...) {
		c.note("note: %s", printable(note))
	}
	c.noteSliders(plan)
	return plan, nil
}

// noteSliders lists the letters of a typed formula, since a slip of the pen becomes one too.
func (c *call) noteSliders(plan *scene.Plan) {
	l := plan.Landscape()
	if l.Name != "" || len(l.Params) == 0 {
		return
	}
	var sliders []string
	for _, letter := range l.Params {
		sliders = append(sliders, letter.Name+"="+scene.Format(letter.Value))
	}
	c.note("note: the formula's sliders, which --params sets: %s", printable(strings.Join(sliders, ", ")))
}

// note writes a line to standard error. If that fails, there is nowhere to say so.
func (c *call) note(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, "mlsgd: "+format+"\n", args...)
}

// printable keeps the user's text from moving a terminal's cursor.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// pointAt returns the lines that show where in a formula an error is.
func (c *call) pointAt(bad *scene.Error) string {
	const context = 36
	text := []rune(printable(c.scene.Get(bad.Key)))
	if bad.Position < 0 || bad.Position > len(text) || len(text) == 0 {
		return ""
	}
	from := max(bad.Position-context, 0)
	return fmt.Sprintf("\n  %s\n  %*s^", string(text[from:min(bad.Position+context, len(text))]), bad.Position-from, "")
}

// output streams to a file, which is replaced only when all went well, or to
// standard output for the path "-".
func (c *call) output(ctx context.Context, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(c.stdout)
	}
	if isSameFile(path, c.dataFile) {
		return refuse("data", "%s is the data file: write to another", path)
	}
	return files.Write(ctx, path, write)
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

func (c *call) printJSON(result any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func (c *call) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// columns lays rows out as a table, each column as wide as its longest cell.
func columns(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += fmt.Sprintf("%-*s  ", widths[i], printable(cell))
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}
