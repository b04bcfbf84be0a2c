//go:build !js

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// The paper's Figure 4(d). A sample is one perturbed gradient.
const (
	headlineScene   = "landscape=rastrigin-himmelblau nu=5,50 steps=500 samples=10 batch=1 rate=0.0005 particles=8192"
	headlineSamples = 8192 * 2 * 500 * 10
)

func benchHeadline(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	speed := func(t timer) float64 {
		took, failed := t.least(4)
		err = errors.Join(err, failed)
		return headlineSamples / took.Seconds() / 1e6
	}
	on := func(threads int, more string) string {
		return fmt.Sprint(headlineScene, " threads=", threads, " ", more)
	}
	inPage, native := speed(page.run(sceneOf(on(1, "")))), speed(runInProcess(sceneOf(on(1, ""))))
	everyCore := speed(runInProcess(sceneOf(on(0, ""))))

	header("Figure 4(d)", "M samples/s", "ratio")
	show := func(name string, speed, against float64, of string) {
		row(name, fmt.Sprintf("%.1f", speed), fmt.Sprintf("%.2f× %s", speed/against, of))
	}
	show("Chromium, 1 thread", inPage, native, "native")
	show("Chromium, 2 threads", speed(page.run(sceneOf(on(2, "")))), inPage, "1 thread")
	show("Chromium, 1 thread, Adam", speed(page.run(sceneOf(on(1, "method=adam")))), inPage, "SGD")
	show("native, 1 thread", native, inPage, "Chromium")
	show("native, 2 threads", speed(runInProcess(sceneOf(on(2, "")))), native, "1 thread")
	show("native, 1 thread, Adam", speed(runInProcess(sceneOf(on(1, "method=adam")))), native, "SGD")
	const typed = "formula=(20+x^2-10cos(2πx)+y^2-10cos(2πy))+(((x+3)^2+(y+2)-11)^2+((x+3)+(y+2)^2-7)^2) box=-2,2"
	_, settings, _ := strings.Cut(on(1, typed), " ")
	show("native, 1 thread, typed as a formula", speed(runInProcess(sceneOf(settings))), native, "built in")
	if err != nil || *baselines == "" {
		return err
	}

	javascript, err := javascriptBaseline(page)
	if err != nil {
		return err
	}
	row("JavaScript baseline in Chromium", fmt.Sprintf("%.1f", javascript), fmt.Sprintf("mlsgd on 1 thread is %.1f×", inPage/javascript))
	return pythonBaselines(func(name string, speed float64) {
		row(fmt.Sprintf("%s baseline, %d cores", name, runtime.NumCPU()), fmt.Sprintf("%.1f", speed), fmt.Sprintf("mlsgd on those cores is %.1f×", everyCore/speed))
	})
}

func javascriptBaseline(page *figure) (speed float64, err error) {
	source, err := os.ReadFile(filepath.Join(*baselines, "mlsgd.js"))
	if err != nil {
		return 0, err
	}
	err = page.Eval("(() => {"+string(source)+"\nreturn Math.max(...[0, 1, 2, 3].map(() => mlsgdBaseline().samplesPerSecond)) / 1e6})()", &speed)
	return speed, err
}

func pythonBaselines(each func(name string, speed float64)) error {
	words := append(strings.Fields(*python), filepath.Join(*baselines, "mlsgd.py"))
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("the Python baselines (see -python): %w", err)
	}
	for line := range strings.Lines(string(output)) {
		var name string
		var speed float64
		if _, err := fmt.Sscan(line, &name, &speed); err != nil {
			return fmt.Errorf("the Python baselines printed %q: %w", line, err)
		}
		each(name, speed)
	}
	return nil
}
