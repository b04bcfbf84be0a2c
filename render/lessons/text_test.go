package lessons

import (
	"maps"
	"regexp"
	"strings"
	"testing"
)

// mathematics is left to the eye. A measured figure is never written in it.
var mathematics = regexp.MustCompile(`\$[^$]+\$`)

func TestEveryFigureIsTheOneDisplayed(t *testing.T) {
	checks := maps.Clone(smoothingChecks)
	maps.Copy(checks, descentChecks)
	maps.Copy(checks, learningChecks)
	eachLesson(t, func(r *reader) {
		if err := r.lesson.Check(); err != nil {
			r.Fatal(err)
		}
		check := checks[r.lesson.Name]
		if check == nil || r.lesson.Try == "" {
			r.Fatal("the lesson has no check, or nothing to try")
		}
		if testing.Short() && learningChecks[r.lesson.Name] != nil {
			r.Skip("networks take seconds to train")
		}
		check(r)
		if strings.ContainsAny(mathematics.ReplaceAllString(r.left, ""), "0123456789") {
			r.Errorf("a number is unchecked in %q", r.left)
		}
	})
}
