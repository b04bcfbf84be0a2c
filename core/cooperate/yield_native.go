//go:build !js

package cooperate

// Yield gives way to the interface if that is due.
func Yield() {}

// YieldAfter is Yield for a tight loop, which has just handled so many small items.
func YieldAfter(int) {}
