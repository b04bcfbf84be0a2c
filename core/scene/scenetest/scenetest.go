// Package scenetest makes plans for other packages' tests.
package scenetest

import (
	"testing"

	"mlsgd/core/scene"
)

// Plan compiles a query, or fails the test.
func Plan(t testing.TB, query string) *scene.Plan {
	t.Helper()
	s, err := scene.FromQuery(query)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scene.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}
