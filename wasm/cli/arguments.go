//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlsgd/core/dataset"
	"mlsgd/core/scene"
	"mlsgd/wasm/files"
)

// parse reads the arguments after the command. The flags are not a fixed set
// (there is --run2.rate), and a value may begin with a minus (--box -2,2), so
// the word after a flag is always its value unless the flag is a switch.
func (c *call) parse(args []string) error {
	c.options = map[string][]string{}
	keys := map[string]string{}
	for len(args) > 0 {
		word := args[0]
		args = args[1:]
		if !strings.HasPrefix(word, "-") {
			if err := c.open(word, keys); err != nil {
				return err
			}
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		own, isSwitch, err := c.flagNamed(name)
		switch {
		case err != nil:
			return err
		case joined:
		case isSwitch && (len(args) == 0 ||
			!slices.Contains([]string{"true", "false", "on", "off", "yes", "no", "1", "0"}, args[0])):
			value = "true"
		case len(args) > 0 && !c.isFlag(args[0]):
			value, args = args[0], args[1:]
		}
		if strings.TrimSpace(value) == "" {
			return refuse(name, "%s needs a value: %s", word, c.takes(name, own))
		}
		if own == nil {
			keys[name] = value
		} else if !isSwitch || !slices.Contains([]string{"false", "off", "no", "0"}, value) {
			c.options[own.name] = append(c.options[own.name], value)
		}
	}
	return c.override(keys)
}

// isFlag tells the next flag from a value that begins with minus signs.
func (c *call) isFlag(word string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
	_, _, err := c.flagNamed(name)
	return strings.HasPrefix(word, "--") && err == nil
}

// flagNamed finds a flag among the command's own, or else the scene's keys.
func (c *call) flagNamed(name string) (own *option, isSwitch bool, err error) {
	var names []string
	for i, o := range c.command.options {
		if name == o.name || name == o.short && name != "" {
			return &c.command.options[i], o.argument == "", nil
		}
		names = append(names, o.name)
	}
	if c.command.sceneless {
		return nil, false, refuse(name, "mlsgd %s takes no flag %q", c.command.name, name)
	}
	for _, other := range commands {
		if slices.ContainsFunc(other.options,
			func(o option) bool { return o.name == name || o.short == name && name != "" }) {
			return nil, false, refuse(name, "%s is a flag of mlsgd %s", name, other.name)
		}
	}
	setting, err := scene.SettingOf(name, names...)
	return nil, setting.IsSwitch(), err
}

func (c *call) takes(name string, own *option) string {
	if own != nil {
		return own.argument
	}
	setting, err := scene.SettingOf(name)
	if err != nil {
		return err.Error()
	}
	return setting.Takes()
}

// open reads an argument that is no flag: a scene file, a link, or key=value.
func (c *call) open(word string, keys map[string]string) error {
	if c.command.takesWords {
		c.words = append(c.words, word)
		return nil
	}
	_, missing := os.Stat(word)
	name, value, isPair := strings.Cut(word, "=")
	if _, err := scene.SettingOf(name); isPair && err == nil && missing != nil && !strings.Contains(value, "&") &&
		!c.command.sceneless {
		keys[name] = value
		return nil
	}
	switch {
	case c.command.sceneless:
		return refuse("", "mlsgd %s takes no argument %q", c.command.name, word)
	case missing == nil && strings.EqualFold(filepath.Ext(word), ".csv"):
		keys["data"] = word
		return nil
	case missing == nil || !isPair && !strings.Contains(word, "://") && strings.ContainsAny(word, `./\`) && word[0] != '{':
		return c.openFile(word)
	case !isPair && !strings.Contains(word, "://") && !strings.HasPrefix(word, "{"):
		return c.strayWord(word)
	}
	given, err := scene.Parse(word)
	c.scene = c.scene.Override(given)
	return err
}

func (c *call) openFile(path string) error {
	text, err := files.Read(path, scene.MaxFile)
	if err != nil {
		return refuse("", "%v", err)
	}
	given, err := scene.FromJSON([]byte(text))
	if err != nil {
		return refuse("", "%s: %v", path, err)
	}
	c.scene = c.scene.Override(given)
	return nil
}

func (c *call) strayWord(word string) error {
	if slices.ContainsFunc(scene.Presets(), func(p scene.Preset) bool { return p.Name == word }) {
		return refuse("preset", "give a preset as --preset %s", word)
	}
	if c.command != window {
		return refuse("", "%q is no flag, link or scene file; put a value that has spaces in quotes", word)
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.name)
	}
	return refuse("", "unknown command %q: it comes first and is one of %s", word, strings.Join(names, ", "))
}

// override lays the flags over what a link or a file gave.
func (c *call) override(keys map[string]string) error {
	if c.dataFile = keys["data"]; c.dataFile != "" {
		text, err := files.Read(c.dataFile, dataset.MaxBytes)
		if err != nil {
			return refuse("data", "data: %v", err)
		}
		if err := dataset.CheckFile(text); err != nil {
			return refuse("data", "data: %s: %v", c.dataFile, err)
		}
		if !strings.Contains(text, "\n") && !strings.Contains(text, "\r") {
			text += "\n" // or it would be taken for a file's name
		}
		keys["data"] = text
		if keys["dataname"] == "" {
			keys["dataname"] = filepath.Base(c.dataFile)
		}
	}
	flags, err := scene.FromKeys(keys)
	c.scene = c.scene.Override(flags)
	return err
}
