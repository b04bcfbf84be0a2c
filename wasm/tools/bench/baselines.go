//go:build !js

package main

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// baselines are the same algorithms as others would write them. Each also runs by itself.
//
//go:embed baselines
var baselines embed.FS

// javascriptBaseline is the best of four calls of a file's function in the page, in M samples/s.
func javascriptBaseline(page *figure, file, function string) (speed float64, err error) {
	source, err := baselines.ReadFile("baselines/" + file)
	if err != nil {
		return 0, err
	}
	const script = "(() => {%s\nreturn Math.max(...[0, 1, 2, 3].map(() => %s().samplesPerSecond)) / 1e6})()"
	err = page.Eval(fmt.Sprintf(script, source, function), &speed)
	return speed, err
}

func pythonCommand(args ...string) *exec.Cmd {
	words := append(strings.Fields(*python), args...)
	return exec.Command(words[0], words[1:]...)
}

// pythonBaseline runs a file that needs some modules, and reads a name and a speed from each line that it prints.
func pythonBaseline(file, modules string, each func(name string, speed float64), args ...string) error {
	if err := pythonCommand("-c", "import "+modules).Run(); err != nil {
		fmt.Printf("\nLeft out %s: %s cannot import %s (%v). See -python.\n", file, *python, modules, err)
		return nil
	}
	source, err := baselines.ReadFile("baselines/" + file)
	if err != nil {
		return err
	}
	cmd := pythonCommand(append([]string{"-"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(source), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for line := range strings.Lines(string(output)) {
		var name string
		var speed float64
		if _, err := fmt.Sscan(line, &name, &speed); err != nil {
			return fmt.Errorf("%s printed %q: %w", file, line, err)
		}
		each(name, speed)
	}
	return nil
}
