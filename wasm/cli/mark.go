//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"mlsgd/core/mark"
	"mlsgd/core/scene"
	"mlsgd/wasm/files"
)

var markCommand = &command{
	name: "mark", usage: "course.json LINK|FILE... [-o FILE]", sceneless: true, takesWords: true,
	summary: "Mark students' links by the goals of a course. It runs each again, and prints a CSV of link, lesson, met, " +
		"reason and the measures. A file holds one link on each line.",
	options: []option{{name: "output", short: "o", argument: "FILE", help: "Write the CSV to a file."}},
	do:      markLinks,
}

func markLinks(ctx context.Context, c *call) error {
	if len(c.words) < 2 {
		return refuse("", "mark needs a course and links, as in mlsgd mark course.json links.txt")
	}
	if err := c.openFile(c.words[0]); err != nil {
		return err
	}
	marker, err := mark.New(c.scene)
	if err != nil {
		return refuse("lessons", "%s: %v", c.words[0], err)
	}
	output := cmp.Or(c.option("output"), "-")
	var links []string
	for _, word := range c.words {
		if isSameFile(word, output) {
			return refuse("output", "%s is read by mark: write to another file", output)
		}
	}
	for _, word := range c.words[1:] {
		more, err := linksIn(word)
		if err != nil {
			return err
		}
		links = append(links, more...)
	}
	progress, finish := c.progress()
	marks, err := marker.All(ctx, links, progress)
	finish()
	if err != nil {
		return err
	}
	return c.output(ctx, output, func(w io.Writer) error { return mark.WriteCSV(w, marks) })
}

// linksIn returns an argument that is a link, or else the links in the file that it names.
func linksIn(word string) ([]string, error) {
	_, missing := os.Stat(word)
	looksLikeFile := strings.Contains(word, ".") && !strings.ContainsAny(word, "=?") && !strings.Contains(word, "://")
	if missing != nil && !looksLikeFile {
		return []string{word}, nil
	}
	text, err := files.Read(word, scene.MaxFile)
	if err != nil {
		return nil, refuse("", "%v", err)
	}
	links := mark.Links(text)
	if links == nil {
		return nil, refuse("", "%s holds no links", word)
	}
	return links, nil
}
