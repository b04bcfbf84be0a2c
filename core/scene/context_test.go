package scene_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func tableOf(rows, salt int) string {
	var text strings.Builder
	text.WriteString("a,b,y\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d,%d,%d\n", i, i*i%7, i%5+salt)
	}
	return text.String()
}

func TestACompileStopsAnywhereAndSpoilsNoOther(t *testing.T) {
	const keys = "&method=momentum&runs=2&run2.sigma=0.1"
	for turns := 0; ; turns++ {
		// The table is a new one each time, so that no result is known.
		s := parse(t, "data="+url.QueryEscape(tableOf(5, turns))+keys)
		plan, err := scene.Compile(s.WithContext(&countdown{t.Context(), turns}))
		if err == nil {
			if turns < 20 {
				t.Errorf("the context is asked only %d times", turns)
			}
			if _, err := scene.Compile(plan.With("ridge", "2")); err != nil {
				t.Errorf("the plan has kept the context: %v", err)
			}
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d turns: %v", turns, err)
		}
		if _, err := scene.Compile(s); err != nil {
			t.Fatalf("after a stop at turn %d: %v", turns, err)
		}
	}
}

func TestAnEditStopsReadingItsData(t *testing.T) {
	plan, err := scene.Compile(scene.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	ctx := &countdown{t.Context(), 10}
	plan.WithContext(ctx).Scene.WithData("t", tableOf(1000, 0))
	if ctx.left >= 0 || ctx.left < -20 {
		t.Errorf("of 1,000 rows, each of which asks, the context was asked %d times after its end", -ctx.left)
	}
}
