package jobs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"mlsgd/core/jobs"
	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func reportText(t *testing.T, report *scene.Report, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	report.Seconds = 0
	text, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestMeasureGivesTheCommandLinesReport(t *testing.T) {
	for _, query := range []string{
		"particles=9001&steps=20", "preset=figure-3&particles=1&steps=30", "landscape=line&batch=4&steps=50&particles=70",
		"landscape=ackley&dim=5&sigma=auto&budget=300&particles=100", "rate=1e6&particles=50",
	} {
		want, err := scenetest.Plan(t, query).Run(t.Context())
		for _, threads := range []int{1, 3} {
			pool, _ := jobstest.Remotes(t, 5)
			last := 0.0
			got, gotErr := pool.Measure(t.Context(), scenetest.Plan(t, fmt.Sprint(query, "&threads=", threads)),
				func(share float64) { last = share })
			if got, want := reportText(t, got, gotErr), reportText(t, want, err); got != want || last != 1 {
				t.Errorf("%s on %d threads, progress %v:\n got %s\nwant %s", query, threads, last, got, want)
			}
		}
	}
}

func TestDataCrossesOnlyWhenItChanges(t *testing.T) {
	var csv strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&csv, "%d,%d\n", i, i*i%97)
	}
	pool, sent := jobstest.Remotes(t, 0)
	base := scene.Scene{}.WithData("a.csv", csv.String())
	for _, s := range []scene.Scene{base, base.With("seed", "2"), base.With("theme", "dark")} {
		plan, err := scene.Compile(s)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := pool.Do(t.Context(), jobs.Request{Plan: plan, Job: jobs.Nap{}}); err != nil {
			t.Fatal(err)
		}
	}
	if n := int(sent.Load()); n < csv.Len() || n > csv.Len()+2000 {
		t.Errorf("%d bytes were sent for a CSV of %d", n, csv.Len())
	}
}

func TestExportSeesTheViewAndKeepsItsError(t *testing.T) {
	pool, _ := jobstest.Remotes(t, 0)
	for _, theme := range []string{"dark", "projector"} {
		share := 0.0
		file, err := pool.Do(t.Context(), jobs.Request{
			Lane: jobs.Exports, Plan: scenetest.Plan(t, "theme="+theme), Job: jobs.Export{},
			Progress: func(s float64) { share = s },
		})
		if err != nil || string(file.([]byte)) != theme || share != 0.5 {
			t.Errorf("got %s, %v, progress %v", file, err, share)
		}
	}
	_, err := pool.Do(t.Context(), jobs.Request{
		Lane: jobs.Exports, Plan: scenetest.Plan(t, ""), Job: jobs.Export{Options: "bad"},
	})
	if problem := new(scene.Error); !errors.As(err, &problem) || problem.Key != "format" {
		t.Errorf("got %#v", err)
	}
}

type unregistered struct{ jobs.Nap }

func TestJobThatCannotBeSentSpoilsNoOther(t *testing.T) {
	pool, _ := jobstest.Remotes(t, 0)
	plan := scenetest.Plan(t, "")
	for range 2 {
		if _, err := pool.Do(t.Context(), jobs.Request{Plan: plan, Job: unregistered{}}); err == nil {
			t.Error("an unregistered job was sent")
		}
		if got, err := pool.Do(t.Context(), jobs.Request{Plan: plan, Job: jobs.Nap{Value: 3}}); got != 3.0 || err != nil {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
