//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version names this build by the tag or commit that the Go toolchain stamped on it.
func version() string {
	stamped := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return fmt.Sprintf("mlsgd %s %s %s/%s\n", cmp.Or(stamped, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
