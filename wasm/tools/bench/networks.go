//go:build !js

package main

import (
	"fmt"
	"runtime"
	"strconv"
)

// The work of baselines/network.py. A row gradient is one row's forward and backward pass for one particle.
const (
	networkScene     = "landscape=xor hidden=8,8 method=adam rate=0.03 batch=16 steps=500"
	networkParticles = 1024
	networkGradients = networkParticles * 500 * 16
)

func benchNetworks(r *rig) error {
	page, err := r.open(false)
	if err != nil {
		return err
	}
	defer page.Close()
	speed := speedometer(networkGradients, &err)
	words := fmt.Sprint(networkScene, " particles=", networkParticles)
	alone := sceneOf(words + " threads=1")
	native, inPage := speed(runInProcess(alone)), speed(page.run(alone))
	process := speed(r.commandTime(sceneOf(words), "run"))
	if err != nil {
		return err
	}
	header("2-8-8-1 networks", "M row gradients/s", "ratio")
	speedRow("native, 1 thread", native, "")
	speedRow("Chromium, 1 thread", inPage, fmt.Sprintf("%.2f× native", inPage/native))
	speedRow(fmt.Sprintf("mlsgd run, whole process, %d cores", runtime.NumCPU()), process, "")
	return pythonBaseline("network.py", "jax, optax", func(name string, speed float64) {
		speedRow(name+" baseline, the same cores", speed, fmt.Sprintf("mlsgd run is %.1f×", process/speed))
	}, strconv.Itoa(networkParticles))
}
