//go:build !js

package cli

import (
	"cmp"
	"context"
	"io"
	"strings"

	"mlsgd/core/scene"
)

var saveCommand = &command{
	name: "save", usage: "[keys | URL | scene.json] [-o FILE] [--link ADDRESS]",
	summary: "Check a scene and write it as a scene file or a link. Its data goes inside.",
	options: []option{
		{name: "output", short: "o", argument: "FILE", help: "Write to a file."},
		{name: "link", argument: "ADDRESS", help: "Write a link to the page at this address instead of JSON."},
	},
	do: save,
}

func save(ctx context.Context, c *call) error {
	if _, err := c.compile(); err != nil {
		return err
	}
	content := c.scene.JSON()
	if address := c.option("link"); address != "" {
		query, tooLong := c.scene.Link()
		if tooLong {
			return refuse("link", "the scene is too large for a link, which holds %s characters: save it as a file",
				scene.Count(scene.MaxLink))
		}
		page, _, _ := strings.Cut(address, "?")
		page, _, _ = strings.Cut(page, "#")
		content = []byte(page + "?" + query + "\n")
	}
	return c.output(ctx, cmp.Or(c.option("output"), "-"), func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
