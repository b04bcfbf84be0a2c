// Package cooperate lets long computations share a page's one thread with its interface.
//
// Go cannot preempt a goroutine in WebAssembly, so a loop whose length the user's input decides calls
// [Yield] or [YieldAfter]. Elsewhere, and in a Web Worker, they do nothing.
package cooperate
