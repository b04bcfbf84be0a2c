//go:build !js

package cli

import (
	"context"
	"strconv"

	"mlsgd/core/scene"
)

var presetsCommand = &command{
	name: "presets", summary: "List the names that --preset takes.", sceneless: true,
	do: func(_ context.Context, c *call) error {
		var rows [][]string
		for _, preset := range scene.Presets() {
			rows = append(rows, []string{preset.Name, preset.Title})
		}
		return c.print(columns(rows))
	},
}

var lessonsCommand = &command{
	name: "lessons", usage: "[scene.json]",
	summary: "List the lessons that --lesson takes. Given a file with its own sequence, check and list those.",
	do: func(_ context.Context, c *call) error {
		plan, err := c.compile()
		if err != nil {
			return err
		}
		var rows [][]string
		if err := plan.CheckLessons(); err != nil {
			return err
		}
		chapters := scene.Chapters(plan.Lessons())
		for i, lesson := range plan.Lessons() {
			rows = append(rows, []string{strconv.Itoa(i + 1), lesson.Name, lesson.Title, chapters[i], lesson.Goal})
		}
		return c.print(columns(rows))
	},
}
