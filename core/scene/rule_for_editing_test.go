package scene

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// someTexts are tried as the value of any setting. A new row that takes none of them fails the test.
var someTexts = []string{
	"0", "1", "2", "3", "7", "0.01", "0.3", "true", "false", "auto", "1,0", "2,1,0", "5,6", "10,20,30", "-2,2", "1,1",
	"-1,1,0,2", "1,3", "20,30,1", "5:0.01", "a=2", "b=3,a=1", "y", "u", "u,t", "x^2 + a sin(3x)",
	"x1^2 + b x2^2 + x3^2",
	"sum(x_i^2)", "a*t + b", "x = x - rate*g", "t,u,y\n1,5,2\n2,3,4\n3,4,7\n4,1,8\n", "t,y\n1,2\n2,5\n3,7\n4,9\n",
}

// RandomEdit draws a row of the table, a run and a value that the row can read, or "".
func RandomEdit(t *testing.T, random *rand.Rand, p *Plan) (key, text string) {
	t.Helper()
	setting := table[random.IntN(len(table))]
	texts := choiceValues(setting.kind.choices)
	for _, text := range someTexts {
		if _, err := setting.read(setting.Key, text); err == nil {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 {
		t.Fatalf("%s takes none of someTexts: add one", setting.Key)
	}
	run := shared
	if setting.PerRun && random.IntN(3) > 0 {
		run = p.owner(random.IntN(len(p.Runs)))
	}
	if random.IntN(8) == 0 {
		return KeyOf(run, setting.Key), ""
	}
	return KeyOf(run, setting.Key), texts[random.IntN(len(texts))]
}

// CheckEdit holds an edit to the one rule: it changes what the user named, and of the rest only what a
// row says that it resets, or what no longer compiles.
func CheckEdit(t *testing.T, before *Plan, key, text string, after Scene) {
	t.Helper()
	_, name := splitKey(key)
	plan, err := Compile(after)
	if refusal, ok := errors.AsType[*Error](err); ok {
		checkRefusal(t, before, name, refusal, after)
		return
	}
	old, now := before.Scene.spelledOut(), after.spelledOut()
	for _, other := range old.Keys() {
		if old.Get(other) == now.Get(other) {
			continue
		}
		for run := range min(len(before.Runs), len(plan.Runs)) {
			owner, otherName := splitKey(other)
			own := KeyOf(run, otherName)
			if !table[positions[otherName]].PerRun {
				own = otherName
			}
			was := before.Value(own)
			if owner != shared && owner != run || was == plan.Value(own) || mayChange(before, key, run, otherName) {
				continue
			}
			if _, err := Compile(after.set(own, was)); err == nil && otherName != "drop" {
				t.Errorf("%s, then %s=%q: %s went from %q to %q", before.Scene.Query(), key, text, own, was,
					plan.Value(own))
			}
		}
	}
}

func mayChange(before *Plan, key string, run int, other string) bool {
	editedRun, name := splitKey(key)
	edited, reset := table[positions[name]], table[positions[other]].resetBy
	switch {
	case name == "preset" || name == "lesson" || name == "lessons" || other == "title" || other == "runs":
		return true
	case editedRun != shared && editedRun != run:
		return false
	case other == name || rivals(name, other):
		return true
	case name == "xkey" && other == "xvalues", name == "ykey" && other == "yvalues":
		return true // they were values of the old key
	case isPlace(name):
		return reset != never && reset != otherMethod || other == "batch" || other == "estimator"
	case edited.posesProblem:
		return reset == otherProblem || reset == otherTuning
	case name == "method" && (reset == otherMethod || other == "rate" || other == "retune"):
		return true
	}
	// A method or a rate of one's own is the end of automatic ones.
	byHand := slices.Contains(recipeKeys, name) || slices.Contains(paceKeys, name)
	return byHand && other == "sigma" && before.perRun[run].is("sigma", "auto")
}

// checkRefusal finds the rows that lack a fit: those that stand in the way of an edit of a row above them.
func checkRefusal(t *testing.T, before *Plan, edited string, refusal *Error, after Scene) {
	t.Helper()
	run, name := splitKey(refusal.Key)
	// These are not given up in silence: the user is told of the clash.
	stands := table[positions[name]].IsFormula() ||
		slices.Contains([]string{"method", "search", "schedule", "budget", "fair"}, name)
	if stands || positions[name] <= positions[edited] || edited == "preset" || edited == "lesson" {
		return
	}
	if _, err := Compile(after.without(run, name)); err == nil {
		t.Errorf("%s: the row of %s needs a fit, for an edit of %s: %v", before.Scene.Query(), name, edited, refusal)
	}
}

// never is the reset of a setting that no edit withdraws.
const never reset = 0
