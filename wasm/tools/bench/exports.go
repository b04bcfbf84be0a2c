//go:build !js

package main

import (
	"encoding/json"
	"path/filepath"
	"time"
)

func benchExports(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	header("export, ms", "Go API and window", "command line", "page")
	all := []string{"png", "svg", "pdf", "gif", "csv"}
	for _, c := range []struct {
		name, words string
		formats     []string
	}{
		{"1,000 particles", layered + "steps=50 particles=1000", all},
		{"100,000 particles", layered + "steps=50 particles=100000", all},
		{"64 networks", "landscape=moons particles=64 steps=100", []string{"png", "pdf", "gif"}},
	} {
		s := sceneOf(c.words)
		if _, err := page.timed("show", s.Query()+"&moment=100"); err != nil {
			return err
		}
		for _, format := range c.formats {
			verb, flag := "render", "-o"
			if format == "csv" {
				verb, flag = "run", "--csv"
			}
			if err := timeRow(format+", "+c.name, 1,
				clocked(func() error { return exportInProcess(s, format) }),
				r.commandTime(s, verb, flag, filepath.Join(r.folder, "out."+format)),
				func() (time.Duration, error) { return page.timed("export", json.RawMessage(`{"format":"`+format+`"}`)) },
			); err != nil {
				return err
			}
		}
	}
	html := r.commandTime(sceneOf(layered), "render", "-o", filepath.Join(r.folder, "out.html"))
	return timeRow("html", 1, nil, html, nil)
}
