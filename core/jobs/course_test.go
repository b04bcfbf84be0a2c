package jobs_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"mlsgd/core/jobs/jobstest"
	"mlsgd/core/scene"
	"mlsgd/core/scene/scenetest"
)

func TestAWorkerFindsTheMistakeInACourse(t *testing.T) {
	pool, _ := jobstest.Remotes(t, 100)
	check := func(rate string) error {
		lessons := `[{"scene": {}}, {"scene": {"rate": ` + rate + `}}]`
		return pool.CheckLessons(t.Context(), scenetest.Plan(t, "lessons="+url.QueryEscape(lessons)))
	}
	if err := check("0.1"); err != nil {
		t.Error(err)
	}
	mistake, found := errors.AsType[*scene.Error](check("-1"))
	if !found || !strings.HasPrefix(mistake.Message, "lesson 2: rate") {
		t.Errorf("the mistake is %v", mistake)
	}
}
