// Package lessons has only tests. They hold the text of each built-in lesson to the picture beside it, solve its
// goal, and tune its losers to see whether its conclusion stands.
package lessons
