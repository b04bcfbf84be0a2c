package optim_test

import (
	"strings"
	"testing"

	"mlsgd/core/optim"
	"mlsgd/core/scene"
)

func TestALongRuleCountsAsWork(t *testing.T) {
	work := func(key, value string) float64 {
		s, _ := scene.FromKeys(map[string]string{"landscape": "ackley", "sigma": "0", "rate": "0.1", key: value})
		plan, err := scene.Compile(s)
		if err != nil {
			t.Fatal(err)
		}
		return plan.Runs[0].StepWork()
	}
	plain := work("method", "sgd")
	long := "x = x - rate*g" + strings.Repeat("; x = sin(x*g + cos(x))/(2 + tanh(x - g)^2)", 30)
	if got := work("rule", long); got < 4*plain {
		t.Errorf("a step of 31 statements is taken for %v ns, and a plain one for %v", got, plain)
	}
	for _, m := range optim.Methods {
		o, _ := optim.New(m.Name, optim.Options{})
		if r := optim.RuleOf(o); r != nil && r.Operations() > 100 {
			t.Errorf("%s is dearer than the work allows for", m.Name)
		}
	}
}
