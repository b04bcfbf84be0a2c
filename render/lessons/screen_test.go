package lessons

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/playback"
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/figure"
	"mlsgd/render/internal/record"
	"mlsgd/render/view"
)

// screen is the text in a plan's picture, with a line for each piece, in the order of drawing.
type screen struct {
	*testing.T
	text string
}

// draw plays a plan to its moment, or to its end.
func draw(t *testing.T, plan *scene.Plan) screen {
	t.Helper()
	runs, err := playback.Snapshots(t.Context(), plan, plan.View.Moment)
	if err != nil {
		t.Fatal(err)
	}
	const width = 1440
	canvas := new(record.Canvas)
	figure.Draw(canvas, render.Rect{W: width, H: figure.Height(plan, width)}, &view.Frame{
		Plan: plan, Runs: runs, Results: jobstest.Now(plan), Theme: render.ThemeNamed(plan.View.Theme), Scale: 1,
	})
	var lines []string
	for _, piece := range canvas.Texts {
		lines = append(lines, strings.ReplaceAll(piece.Text, "\u00a0", " "))
	}
	return screen{t, strings.Join(lines, "\n")}
}

// all returns the first group of every match of a pattern, in which ^ and $ are the ends of a piece.
func (s screen) all(pattern string) (found []string) {
	s.Helper()
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(s.text, -1) {
		found = append(found, match[1])
	}
	if found == nil {
		s.Fatalf("nothing matches %s in the picture:\n%s", pattern, s.text)
	}
	return found
}

func (s screen) find(pattern string) string {
	s.Helper()
	return s.all(pattern)[0]
}

const percent = `[<>]?[\d.]+%`

// shares are those above the panels, by run.
func (s screen) shares() []string {
	s.Helper()
	return s.all(`^(` + percent + `) arrived$`)
}

// values are those of lone particles, by run, as in "f = 0.5".
func (s screen) values() []string {
	s.Helper()
	return s.all(`^((?:f|loss) = [^ ]+)$`)
}

// lineEnd is the share in the name of a chart's line.
func (s screen) lineEnd(label string) string {
	s.Helper()
	return s.find(`^` + regexp.QuoteMeta(label) + ` · (` + percent + `)`)
}

// spent is the number of evaluations under every panel, which must be the same for all.
func (s screen) spent() string {
	s.Helper()
	counts := slices.Compact(s.all(`· ([\d,]+) (?:gradients|evaluations)`))
	if len(counts) > 1 {
		s.Errorf("the runs spend %v", counts)
	}
	return counts[0]
}
