//go:build !js

package main

import (
	"errors"
	"fmt"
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
	speed := speedometer(headlineSamples, &err)
	on := func(threads int, more string) string {
		return fmt.Sprint(headlineScene, " threads=", threads, " ", more)
	}
	inPage, native := speed(page.run(sceneOf(on(1, "")))), speed(runInProcess(sceneOf(on(1, ""))))
	everyCore := speed(runInProcess(sceneOf(on(0, ""))))

	header("Figure 4(d)", "M samples/s", "ratio")
	show := func(name string, speed, against float64, of string) {
		speedRow(name, speed, fmt.Sprintf("%.2f× %s", speed/against, of))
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
	if err != nil {
		return err
	}

	for _, b := range []struct{ name, file, function string }{
		{"plain JavaScript", "mlsgd.js", "mlsgdBaseline"}, {"tuned JavaScript", "mlsgd_tuned.js", "mlsgdTuned"},
	} {
		speed, err := javascriptBaseline(page, b.file, b.function)
		if err != nil {
			return err
		}
		speedRow(b.name+" in Chromium", speed, fmt.Sprintf("mlsgd on 1 thread is %.1f×", inPage/speed))
	}
	return pythonBaseline("mlsgd.py", "numpy, numba, jax", func(name string, speed float64) {
		name = fmt.Sprintf("%s baseline, %d cores", name, runtime.NumCPU())
		speedRow(name, speed, fmt.Sprintf("mlsgd on those cores is %.1f×", everyCore/speed))
	})
}

// speedometer gives a function that times some work and returns millions of it a second. Failures gather in err.
func speedometer(work float64, err *error) func(timer) float64 {
	return func(t timer) float64 {
		took, failed := t.least(4)
		*err = errors.Join(*err, failed)
		return work / took.Seconds() / 1e6
	}
}

func speedRow(name string, speed float64, ratio string) { row(name, fmt.Sprintf("%.1f", speed), ratio) }
