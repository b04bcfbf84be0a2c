//go:build !linux && !js

package main

import "os"

func peakMemory(*os.ProcessState) string { return "–" }
