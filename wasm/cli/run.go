//go:build !js

package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/scene"
	"mlsgd/core/swarm"
	"mlsgd/render/export"
)

var runCommand = &command{
	name: "run", usage: "[keys | URL | scene.json] [--json] [--csv FILE] [--shard I/N]",
	summary: "Run every particle to its end and print a table of results.",
	options: []option{
		{name: "json", help: "Print the results as JSON."},
		{name: "csv", argument: "FILE",
			help: "Write where each particle ended: run,particle,x1,..,xn,f,status. With - it replaces the table."},
		{name: "shard", argument: "I/N",
			help: "Run only the I-th of N equal ranges of particles, I from 1 to N. " +
				"The shards' rows together are the whole run's."},
	},
	do: run,
}

func run(ctx context.Context, c *call) error {
	path, asJSON := c.option("csv"), c.option("json") != ""
	if path == "-" && asJSON {
		return refuse("csv", "--csv - and --json both write to standard output: give --csv a file")
	}
	plan, err := c.compileTuned(ctx)
	if err != nil {
		return err
	}
	if l := plan.Landscape(); l.Data != nil && !l.Data.Linear && l.Data.Count > 5000 && plan.Runs[0].Batch == 0 {
		c.note("note: every step reads all %s rows; --batch 200 is quicker", scene.Count(l.Data.Count))
	}
	first, n, err := shard(c.option("shard"), plan.Runs[0].Particles)
	if err != nil {
		return err
	}
	var report *scene.Report
	if path == "" {
		report, err = c.runRange(ctx, plan, first, n, nil)
	} else {
		err = c.output(ctx, path, func(w io.Writer) error {
			positions := export.NewPositions(w, plan.Landscape())
			if report, err = c.runRange(ctx, plan, first, n, positions.Add); err != nil {
				return err
			}
			return positions.Flush()
		})
	}
	if err != nil {
		return err
	}
	if err := c.advise(ctx, plan, report); err != nil {
		return err
	}
	c.warnOfFits(report)
	switch {
	case path == "-":
		return nil
	case asJSON:
		return c.printJSON(report)
	}
	return c.printResults(plan, report)
}

func (c *call) runRange(
	ctx context.Context, plan *scene.Plan, first, n int, each func(int, *swarm.Block) error,
) (*scene.Report, error) {
	progress, finish := c.progress()
	defer finish()
	const parts = 1000
	return plan.RunRange(ctx, first, n, each, func(share float64) { progress(int(share*parts), parts) })
}

// advise says why few particles of a run arrived, and what may help.
func (c *call) advise(ctx context.Context, plan *scene.Plan, report *scene.Report) error {
	if err := plan.Diagnose(ctx, report); err != nil {
		return err
	}
	for i, r := range report.Runs {
		if what, remedy := plan.Advice(i, r.Cause); what != "" {
			c.note("note: %s: %s; %s", printable(r.Label), what, remedy)
		}
	}
	return nil
}

// shard returns the range of particles that "i/n" names; all of them for "".
func shard(text string, particles int) (first, count int, err error) {
	if text == "" {
		return 0, particles, nil
	}
	left, right, _ := strings.Cut(text, "/")
	i, leftErr := strconv.Atoi(left)
	n, rightErr := strconv.Atoi(right)
	if leftErr != nil || rightErr != nil || i < 1 || i > n || n > scene.MaxParticles {
		return 0, 0, refuse("shard", "shard takes I/N with I from 1 to N, such as 2/8, not %q", text)
	}
	first = (i - 1) * particles / n
	return first, i*particles/n - first, nil
}

func (c *call) printResults(plan *scene.Plan, report *scene.Report) error {
	goal, err := plan.Runs[0].Goal()
	if err != nil {
		return err
	}
	rows := [][]string{{"run", "arrived", "95% interval", "evaluations", "diverged", "median f", "best f", "at"}}
	for _, r := range report.Runs {
		row := []string{r.Label, fmt.Sprintf("%5.1f%%", 100*r.Share),
			fmt.Sprintf("%.1f–%.1f%%", 100*r.Interval[0], 100*r.Interval[1]),
			scene.Count(int(math.Round(r.Evaluations))), scene.Count(r.Diverged)}
		if r.Best != nil && r.Median != nil {
			row = append(row, fmt.Sprintf("%.6g", *r.Median), fmt.Sprintf("%.6g", r.Best.F), point(r.Best.X))
		}
		rows = append(rows, row)
	}
	return c.print(fmt.Sprintf("%s\n\n%s%s\nParticles: %s, in %.2f s. %s Evaluations are per particle.\n",
		printable(plan.Title), columns(rows), restartNotes(report)+fitTables(report)+tuningTable(report),
		scene.Count(report.Runs[0].Particles), report.Seconds, meaningOfArrived(goal, plan.Landscape())))
}

// restartNotes say how much of an automatic run's share is the work of smoothing.
func restartNotes(report *scene.Report) (notes string) {
	for _, r := range report.Runs {
		if r.BeforeRestarts != nil {
			notes += fmt.Sprintf("\n%s: %.1f%% had arrived before the restarts.\n", printable(r.Label), 100**r.BeforeRestarts)
		}
	}
	return notes
}

func meaningOfArrived(goal swarm.Goal, l *landscape.Landscape) string {
	var ways []string
	stated := goal.Stated(l)
	if stated != "" {
		ways = append(ways, stated)
	}
	if len(goal.Points) > 0 && goal.Radius > 0 {
		ways = append(ways, fmt.Sprintf("within %.3g of %s", goal.Radius, nameOfTarget(goal)))
		if !slices.ContainsFunc(goal.Points, l.Box.Contains) {
			ways[len(ways)-1] += ", which lies outside the box at " + point(goal.Points[0])
		}
		if !goal.Known && stated == "" {
			ways = append(ways, fmt.Sprintf("as low (f = %.6g)", goal.Value))
		}
	}
	if ways == nil {
		return "No minimum was found to arrive at."
	}
	return "Arrived: " + strings.Join(ways, ", or ") + "."
}

func nameOfTarget(goal swarm.Goal) string {
	switch {
	case goal.Known:
		return "a global minimiser"
	case goal.Within != nil:
		return "the best point found in the box"
	}
	return "the best minimum found"
}

// point writes the first few coordinates of x.
func point(x []float64) string {
	const most = 4
	var texts []string
	for _, coordinate := range x[:min(len(x), most)] {
		texts = append(texts, fmt.Sprintf("%.4g", coordinate))
	}
	if len(x) > most {
		texts = append(texts, "…")
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
