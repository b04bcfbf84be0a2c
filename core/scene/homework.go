package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"mlsgd/core/goal"
	"mlsgd/core/scene/verdict"
)

// An answer may cost this many times what the lesson's own scene does, or leastWork if that is more.
// Work is guessed from the formulas, in rough nanoseconds, so that the limit is the same on every machine.
const (
	workFactor = 20
	leastWork  = 1e9
	// stepOverhead is the cost of a step apart from its particles, counted in particles.
	stepOverhead = 100
)

// Homework is a lesson with a goal, as the lecturer set it.
type Homework struct {
	Lesson
	goal    verdict.Goal
	run     int   // that is judged
	opening Scene // the lesson as it opens
	// compiled is the opening's plan. It is made when first needed, so that getting a Homework is quick.
	compiled func() (*Plan, error)
}

// Homework returns a lesson of the plan's sequence, counted from 0, or why it is no homework.
func (p *Plan) Homework(index int) (*Homework, error) {
	lesson := p.lessons[index]
	if lesson.Goal == "" {
		return nil, errors.New("this lesson has no goal")
	}
	condition, err := verdict.ParseGoal(lesson.Goal)
	if err != nil {
		return nil, err
	}
	opening := p.LessonScene(index)
	compiled := sync.OnceValues(func() (*Plan, error) { return Compile(opening) })
	return &Homework{lesson, condition, lesson.Run(), opening, compiled}, nil
}

// Key is equal for two answers while their verdicts are.
func (h *Homework) Key(answer Scene) string {
	parts := []any{h.Goal, h.Controls, h.Scene.keys}
	for _, key := range answer.Keys() {
		if _, name := splitKey(key); table[positions[name]].Restarts {
			parts = append(parts, key, answer.keys[key])
		}
	}
	return hashOf(parts...)
}

// Admit compiles an answer, or says why it is not run: it changes more than the controls, or costs too much.
// The plan is to be run for Judge alone.
func (h *Homework) Admit(answer Scene) (*Plan, error) {
	if err := h.checkChanges(answer); err != nil {
		return nil, err
	}
	plan, err := Compile(answer.set("threads", ""))
	if err != nil {
		return nil, err
	}
	if plan.NeedsTuning {
		return nil, errors.New("it leaves its settings for tune to choose")
	}
	start, _ := h.compiled() // checkChanges has seen it compile
	if limit := max(workFactor*start.work(), leastWork); plan.work() > limit {
		return nil, fmt.Errorf("too costly to mark: it takes %.3g times the work allowed", plan.work()/limit)
	}
	// Only where the minimum was searched for can another run change the share, by finding a lower one.
	if run := plan.Runs[h.run]; !goal.CanDeepen(run.Landscape, run.Box, run.Question) {
		plan.judged = &h.run
	}
	return plan, nil
}

func (p *Plan) work() (total float64) {
	for _, run := range p.Runs {
		total += float64(float64(run.Particles+stepOverhead) * float64(run.Steps()) * run.StepWork())
	}
	return total
}

// Judge decides on an answer that was admitted, and leaves its running to measure. Where the student writes the rule,
// the goal must be met in disguise too.
func (h *Homework) Judge(answer *Plan, measure func(*Plan) (*Report, error)) (verdict.Verdict, error) {
	shown, err := h.judgeOnce(answer, measure)
	if err != nil || !shown.Met || !h.allows("rule") {
		return shown, err
	}
	disguised, err := answer.disguised()
	if err != nil {
		return verdict.Verdict{}, err
	}
	again, err := h.judgeOnce(disguised, measure)
	if err != nil || again.Met {
		return shown, err
	}
	again.Reason = "the rule must also work when the problem is moved, and there " + again.Reason
	return again, nil
}

func (h *Homework) judgeOnce(answer *Plan, measure func(*Plan) (*Report, error)) (verdict.Verdict, error) {
	report, err := measure(answer)
	if err != nil {
		return verdict.Verdict{}, err
	}
	r := report.Runs[h.run]
	m := verdict.Measures{Share: r.Share, Steps: answer.Runs[h.run].Steps(), Evaluations: r.Evaluations}
	if 2*r.Diverged < r.Particles { // the median of a few survivors would flatter the run
		m.F = r.Median
	}
	return h.goal.Judge(m)
}

// givenKeys reads what a scene and its lesson or preset say, without building anything.
func givenKeys(s Scene) (*Plan, error) {
	p := &Plan{Scene: s}
	return p, p.readKeys()
}

// valuesOf returns the shared values, or a run's.
func (p *Plan) valuesOf(run int) values {
	if run == shared {
		return p.common
	}
	return p.perRun[run]
}

// checkChanges names the first setting that an answer may not change, and does.
func (h *Homework) checkChanges(answer Scene) error {
	got, err := givenKeys(answer)
	if err != nil {
		return err
	}
	start, err := h.compiled()
	if err != nil {
		return err
	}
	set, _ := givenKeys(h.opening) // it has been compiled
	if len(got.perRun) != len(set.perRun) {
		return errors.New("it changes the number of runs")
	}
	var replayed *Plan
	for _, key := range h.changedKeys(got, set, start) {
		// The edit of a control can change other settings, as a new method takes back the old one's rate.
		if replayed == nil {
			replayed, _ = givenKeys(h.replay(got, set))
		}
		run, name := splitKey(key)
		if run < len(replayed.perRun) && sameValue(got.valuesOf(run)[name], replayed.valuesOf(run)[name]) {
			continue
		}
		if run != h.run && run != shared {
			return fmt.Errorf("it changes %s of run %d, and the controls are those of run %d", name, run+1, h.run+1)
		}
		return fmt.Errorf("it changes %s, which is not among the lesson's controls", name)
	}
	return nil
}

// changedKeys lists the settings that bear on a result, are no controls, and differ from the lesson's.
func (h *Homework) changedKeys(got, set, start *Plan) (keys []string) {
	for run := shared; run < len(set.perRun); run++ {
		for _, setting := range table {
			name := setting.Key
			if !setting.Restarts || setting.Group == GroupScene || name == "dataname" ||
				setting.PerRun == (run == shared) {
				continue
			}
			given, inForce := got.valuesOf(run)[name], start.valuesOf(run)[name]
			isControlled := run == shared || run == h.run
			switch {
			case sameValue(given, set.valuesOf(run)[name]):
			case isControlled && (h.allows(name) || h.onlyLettersDiffer(name, given, set.valuesOf(run)[name])):
			case run == shared && setting.Default != "" && sameValue(given, inForce):
			case isControlled && setting.kind.perLayer && h.allows("sigma") && repeats(given.numbers, inForce.numbers):
			default:
				keys = append(keys, KeyOf(run, name))
			}
		}
	}
	return keys
}

func sameValue(a, b value) bool {
	return a.text == b.text || len(a.numbers) > 0 && slices.Equal(a.numbers, b.numbers)
}

// repeats reports whether each layer has a number that one of the lesson's layers has, as a layer that is added does.
func repeats(numbers, of []float64) bool {
	return len(numbers) > 0 && every(numbers, func(x float64) bool { return slices.Contains(of, x) })
}

// onlyLettersDiffer reports whether two lists such as "a=1,b=2" differ only in controls such as "params.a".
func (h *Homework) onlyLettersDiffer(name string, a, b value) bool {
	if name != "params" && name != "constants" {
		return false
	}
	fixed := func(v value) map[string]float64 {
		letters, _ := parseLetters(v.text)
		maps.DeleteFunc(letters, func(letter string, _ float64) bool { return h.allows(name + "." + letter) })
		return letters
	}
	return maps.Equal(fixed(a), fixed(b))
}

// broughtBy lists, for a control, the other settings that it edits.
var broughtBy = map[string][]string{
	layersControl: {"sigma", "nu"}, autoSwitch: {"sigma", "nu"}, "sigma": {"nu"}, "nu": {"sigma"},
	"rule": {"constants", "momentum"},
}

func (l Lesson) allows(name string) bool {
	return slices.ContainsFunc(l.ControlNames(), func(control string) bool {
		return control == name || slices.Contains(broughtBy[control], name)
	})
}

// Offers reports whether the control of that name, such as "rate" or "params.a", is one of the lesson's.
func (l Lesson) Offers(name string) bool {
	setting, _, _ := strings.Cut(name, ".")
	return l.allows(name) || l.allows(setting)
}

// replay returns the lesson's scene after one edit of each control that an answer has changed.
func (h *Homework) replay(got, set *Plan) Scene {
	s := h.opening
	start, _ := h.compiled() // checkChanges has seen it compile
	for _, setting := range table {
		name, run, key := setting.Key, shared, setting.Key
		if setting.PerRun {
			run, key = h.run, start.Focused(h.run).focusedKey(name)
		}
		given, before := got.valuesOf(run)[name], set.valuesOf(run)[name]
		isControl := h.allows(name) || h.onlyLettersDiffer(name, given, before)
		if setting.Restarts && isControl && !sameValue(given, before) {
			s = s.With(key, given.text)
		}
	}
	return s
}

// Edited returns the scene after an edit of a key. An edit of a control can lose another setting for good, as going
// to another method and back does the rate. That would spoil the answer, so it is then made anew from the lesson.
func (h *Homework) Edited(before Scene, key string, after Scene) Scene {
	_, name := splitKey(key)
	if !h.Offers(name) || h.checkChanges(after) == nil || h.checkChanges(before) != nil {
		return after
	}
	got, err := givenKeys(after)
	set, _ := givenKeys(h.opening) // it has been compiled
	if err != nil || len(got.perRun) != len(set.perRun) {
		return after
	}
	s := h.replay(got, set)
	for key, text := range after.keys {
		if _, name := splitKey(key); !table[positions[name]].Restarts {
			s = s.set(key, text)
		}
	}
	return s
}
