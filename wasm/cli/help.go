//go:build !js

package cli

import (
	"io"
	"strings"

	"mlsgd/core/scene"
)

// writeHelp describes a command, its flags and the keys of the table.
func writeHelp(w io.Writer, c *command) error {
	var out strings.Builder
	out.WriteString("Usage: " + strings.Join(strings.Fields("mlsgd "+c.name+" "+c.usage), " ") + "\n\n" + wrap(c.summary, 0))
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
		out.WriteString("\n" + wrap("A scene is given as --key value, as a link or as a scene file; flags override the other two. "+
			"A key marked * can be set for one run, as in --run2.rate 0.01.", 0))
		writeKeys(&out)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writeKeys(out *strings.Builder) {
	group := ""
	for _, s := range scene.Settings() {
		if s.Group != group {
			group = s.Group
			out.WriteString("\n" + group + ":\n")
		}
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
