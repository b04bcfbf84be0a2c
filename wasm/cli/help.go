//go:build !js

package cli

import (
	"context"
	"io"
	"iter"
	"strings"

	"mlsgd/core/scene"
)

const examples = `
Examples:
  mlsgd --lesson 1
  mlsgd run --formula "x^2 + 10x sin(x)" --box -50,50
  mlsgd run --landscape rosenbrock --run1.method momentum --run2.method adam
  mlsgd run --data houses.csv
  mlsgd render --preset figure-4 -o slides.gif
  mlsgd --version
`

var keysCommand = &command{
	name: "keys", summary: "Explain every key of a scene: what it takes, and its default.", sceneless: true,
	do: func(_ context.Context, c *call) error {
		var out strings.Builder
		out.WriteString("A key marked * can be set for one run, as in --run2.rate 0.01.\n")
		for group, settings := range groups() {
			out.WriteString("\n" + group + ":\n")
			for _, s := range settings {
				flag, text := "--"+s.Key, s.Help+" Takes "+s.Takes()+"."
				if s.PerRun {
					flag += " *"
				}
				if fallback := s.Default + s.Otherwise; fallback != "" {
					text += " Default: " + fallback + "."
				}
				out.WriteString(entry(flag, text))
			}
		}
		return c.print(out.String())
	},
}

// writeHelp describes a command and its flags, and names the keys of a scene.
func writeHelp(w io.Writer, c *command) error {
	var out strings.Builder
	out.WriteString("Usage: " + strings.Join(strings.Fields("mlsgd "+c.name+" "+c.usage), " ") + "\n\n" + wrap(c.summary,
		0))
	if c == window {
		out.WriteString("\nCommands, each with its own --help:\n")
		for _, other := range commands {
			first, _, _ := strings.Cut(other.summary, ". ")
			out.WriteString(entry(other.name, strings.TrimSuffix(first, ".")+"."))
		}
	}
	if len(c.options) > 0 {
		out.WriteString("\nFlags:\n")
	}
	for _, o := range c.options {
		flag := "--" + o.name + " " + o.argument
		if o.short != "" {
			flag = "-" + o.short + ", " + flag
		}
		out.WriteString(entry(flag, o.help))
	}
	if !c.sceneless {
		out.WriteString("\nKeys, which override a link or a scene file, and which mlsgd keys explains:\n")
		for group, settings := range groups() {
			flags := ""
			for _, s := range settings {
				flags += " --" + s.Key
			}
			out.WriteString(entry(group, flags))
		}
	}
	if c == window {
		out.WriteString(examples)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// groups yields the table of settings, a group at a time.
func groups() iter.Seq2[string, []scene.Setting] {
	return func(yield func(string, []scene.Setting) bool) {
		settings, first := scene.Settings(), 0
		for i, s := range settings {
			if i+1 == len(settings) || settings[i+1].Group != s.Group {
				if !yield(s.Group, settings[first:i+1]) {
					return
				}
				first = i + 1
			}
		}
	}
}

// entry sets text beside a name.
func entry(name, text string) string {
	const indent = 22
	name = "  " + name
	if len(name) >= indent {
		return name + "\n" + wrap(text, indent)
	}
	return name + wrap(text, indent)[len(name):]
}

// wrap breaks text into indented lines that fit a terminal.
func wrap(text string, indent int) string {
	const width = 100
	margin := strings.Repeat(" ", indent)
	out, line := "", ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && indent+len([]rune(line+" "+word)) > width {
			out, line = out+margin+line+"\n", ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	return out + margin + line + "\n"
}
