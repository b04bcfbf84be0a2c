package app

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

const few = "particles=20&"

func TestSceneTakesTenSecondsAndIsAnnounced(t *testing.T) {
	u := start(t, few)
	u.wait(5 * time.Second)
	if s := u.State(); !s.Playing || s.Moment < s.Length*47/100 || s.Moment > s.Length/2 ||
		strings.Contains(s.Query, "moment") {
		t.Errorf("after 5 s: moment %d of %d, playing %v, query %s", s.Moment, s.Length, s.Playing, s.Query)
	}
	u.wait(5300 * time.Millisecond)
	s := u.State()
	if !s.Finished || s.Playing || !strings.HasPrefix(s.Announcement, "Finished. ") ||
		!strings.Contains(s.Announcement, "100% arrived") {
		t.Errorf("after 10.3 s: moment %d, %q", s.Moment, s.Announcement)
	}
	u.rest()
	if u.send("play", "", ""); u.State().Moment != 0 || u.Idle() {
		t.Error("play at the end does not start again")
	}
}

func TestFewStepsCanBeFollowed(t *testing.T) {
	for _, link := range []string{"landscape=quadratic&sigma=0&rate=0.01&steps=8",
		"landscape=quadratic&search=exact&steps=5000"} {
		u := start(t, few+link)
		u.wait(2 * time.Second)
		if s := u.State(); s.Moment < 3 || s.Moment > 8 {
			t.Errorf("%s: %d steps in 2 s", link, s.Moment)
		}
	}
}

func TestHiddenTabSkipsNothing(t *testing.T) {
	u := start(t, few)
	u.wait(time.Second)
	u.now = u.now.Add(time.Hour)
	u.wait(time.Second)
	if s := u.State(); s.Moment > s.Length/4 {
		t.Errorf("at moment %d", s.Moment)
	}
}

func TestSwarmThatAllDivergesEndsAndSaysSo(t *testing.T) {
	u := start(t, few+"rate=1000")
	u.wait(time.Second)
	if s := u.State(); !s.Finished || !strings.Contains(s.Announcement, "20 diverged") {
		t.Errorf("moment %d, %q", s.Moment, s.Announcement)
	}
	if _, err := u.rest().Changes(nil); err != nil || u.State().Problem != nil {
		t.Error(err, u.State().Problem)
	}
}

func TestLinkOfAPausedSceneOpensOnTheSameParticles(t *testing.T) {
	u := start(t, few)
	u.wait(2 * time.Second)
	key, _ := u.control("rate")
	u.send("set", key, "0.001")
	u.wait(time.Second)
	for _, do := range []string{"drop", "pause", "step", "step", "back"} {
		u.send(do, "", "")
	}
	paused := u.rest()
	other := start(t, paused.Query)
	if s := other.rest(); s.Moment != paused.Moment || s.Playing || s.Query != paused.Query {
		t.Fatalf("%s opens as %s", paused.Query, s.Query)
	}
	got, want := other.shown.Picture.Runs[1], u.shown.Picture.Runs[1]
	if !slices.Equal(got.Blocks[0].X, want.Blocks[0].X) || !slices.Equal(got.Dropped.X, want.Dropped.X) {
		t.Error("the particles differ")
	}
}

func TestRateChangedOnTheWay(t *testing.T) {
	u := start(t, few)
	u.send("seek", "", "200")
	u.send("play", "", "")
	key, _ := u.control("rate")
	for _, rate := range []string{"0.0007", "0.0009"} {
		u.send("adjust", key, rate)
		u.wait(time.Second)
	}
	u.send("set", key, "0.001")
	if marks := u.State().Retunes; len(marks) != 1 || marks[0] != (Retune{200, 0.001}) {
		t.Errorf("the timeline is marked at %v", marks)
	}
	if _, shown := u.control("rate"); u.plan.Value("retune") != "200:0.001" || shown != "0.001" ||
		u.State().Moment < 350 {
		t.Errorf("retune %s, control %s, moment %d", u.plan.Value("retune"), shown, u.State().Moment)
	}
	for _, c := range []Command{{"set", "run1.samples", "3"}, {Do: "addRun"}, {Do: "restart"}} {
		u.send(c.Do, c.Key, c.Value)
		if u.plan.Value("run2.retune") != "200:0.001" || u.plan.Value("run2.rate") != "0.0005" ||
			u.State().Moment != 0 {
			t.Errorf("after %v: %s", c, u.State().Query)
		}
	}
	u.send("seek", "", "100")
	u.send("set", key, "0.002")
	if got := u.plan.Value("run2.retune"); got != "100:0.002,200:0.001" {
		t.Errorf("an earlier change of rate left %s", got)
	}
}

func TestWhichChangesKeepTheMoment(t *testing.T) {
	u := start(t, few)
	u.wait(time.Second)
	moment := u.State().Moment
	for key, value := range map[string]string{"theme": "dark", "smooth": "0.3", "window": "-1,1", "view": "surface",
		"label": "A"} {
		if u.send("set", key, value); u.State().Moment != moment || !u.State().Playing {
			t.Errorf("%s moved the moment from %d to %d", key, moment, u.State().Moment)
		}
	}
	if u.send("set", "seed", "2"); u.State().Moment != 0 || !u.State().Playing {
		t.Error("a new seed does not play from the start")
	}
	u.send("seek", "", "123")
	if u.send("set", "seed", "3"); u.rest().Moment != 123 {
		t.Error("a paused picture does not stay at its moment")
	}
}

func TestMeasureHoldsTheSceneAndCanBeCancelled(t *testing.T) {
	u := start(t, few)
	u.wait(time.Second)
	before := u.State()
	begun, done := make(chan bool, 1000), make(chan error)
	work := u.Measure([]byte(`{"steps": 1e8, "particles": 8}`), func(float64) { begun <- true })
	go func() {
		_, err := work()
		done <- err
	}()
	for u.State().Progress == nil {
		<-begun
	}
	u.wait(time.Second)
	if s := u.State(); s.Moment > before.Moment+5 || s.Query != before.Query {
		t.Errorf("moment %d, query %s", s.Moment, s.Query)
	}
	u.send("cancel", "", "")
	if err := <-done; !errors.Is(err, ErrCancelled) {
		t.Error(err)
	}
	u.wait(time.Second)
	if s := u.State(); s.Moment < before.Moment+50 || s.Progress != nil {
		t.Errorf("afterwards: moment %d, progress %v", s.Moment, s.Progress)
	}
}

func TestTimelineShowsTheWidths(t *testing.T) {
	s := start(t, few+"landscape=rastrigin&nu=5,50&steps=100,300").State()
	if l := s.Layers; len(l) != 2 || l[0].To != 100 || l[1].From != 100 || l[1].To != 400 || l[1].Label != "σ = 0.2" {
		t.Errorf("%+v", l)
	}
	l := start(t, few+"landscape=rastrigin&sigma=auto&budget=2000&moment=2000").rest().Layers
	if len(l) < 3 || !l[0].Auto || l[0].Sigma <= l[len(l)-1].Sigma {
		t.Errorf("%+v", l)
	}
}

func TestEndlessSeekShowsProgressAndCanBeCancelled(t *testing.T) {
	u := start(t, few+"steps=400000000&moment=800000000")
	for deadline := time.Now().Add(time.Minute); u.State().Progress == nil; time.Sleep(5 * time.Millisecond) {
		if u.Tick(time.Now()); time.Now().After(deadline) {
			t.Fatal("no progress is shown")
		}
	}
	u.send("cancel", "", "")
	if s := u.rest(); s.Moment == 0 || s.Moment > s.Length/2 || s.Progress != nil {
		t.Errorf("moment %d, progress %v", s.Moment, s.Progress)
	}
}
