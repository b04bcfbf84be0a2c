package scene

import (
	"slices"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/tune"
)

// recipeKeys decide how a run works. A suggested run is taken whole or not at
// all, so that one such key never drags in the others.
var recipeKeys = append([]string{"sigma", "nu"}, methodKeys...)

var methodKeys = []string{"method", "rule", "search", "norm", "metric"}

func (p *Plan) problem(v values, l *landscape.Landscape) tune.Problem {
	return tune.Problem{
		Landscape: l, Start: p.common["start"].numbers, Batch: v.whole("batch"),
		Raw: p.common.is("standardize", "false"),
	}
}

// suggestions returns values for the keys that a run may have left open.
func suggestions(v values, problem tune.Problem) map[string]string {
	keys := keysOf(suggestion(v, problem))
	isAuto := keys["sigma"] == "auto" || v.is("sigma", "auto")
	if batch := tune.AutoBatch(problem.Landscape); isAuto && batch > 0 && !v.given("batch", "budget") {
		keys["batch"], problem.Batch = Format(float64(batch)), batch
	}
	if v.given(paceKeys...) {
		delete(keys, "schedule")
	}
	if v.given("tolerance") && !isAuto {
		delete(keys, "batch") // a tolerance needs a gradient without noise
	}
	if slices.ContainsFunc(aboutOf(v).Constants, func(c optim.Constant) bool { return c.Temperature }) {
		keys["constants"] = "T=" + Format(tune.Temperature(problem))
	}
	if budget := tune.Budget(problem); budget > 0 {
		keys["budget"] = Format(float64(budget))
	}
	return keys
}

func suggestion(v values, problem tune.Problem) tune.Suggestion {
	if !v.given(recipeKeys...) {
		s := tune.Default(problem)
		pacesItself := v.given(paceKeys...)
		if !pacesItself {
			s.Auto = s.Auto || v.given("budget")
			return s
		}
		if !s.Auto && s.Method == "" {
			return s
		}
	}
	if v.is("sigma", "auto") {
		return tune.Suggestion{}
	}
	if !v.given(methodKeys...) {
		if s := tune.Default(problem); s.Adaptable {
			return s
		}
	}
	s := tune.For(problem, scalingOf(v))
	s.Widths, s.Estimator = nil, ""
	if v.given("norm", "metric") {
		s.Method = "steepest"
	}
	if v.given("sigma", "nu") {
		s.Tolerance = nil // it is meant for a gradient without noise
	}
	return s
}

// scalingOf is what the rate means in the method that a run names or implies.
func scalingOf(v values) optim.Scaling {
	if v.given("norm", "metric") {
		return optim.BySearch
	}
	scaling := aboutOf(v).Scaling
	if searchOf(v).Searches() && scaling != optim.ByUnit {
		return optim.BySearch
	}
	return scaling
}

// keysOf writes a suggestion as the texts of settings.
func keysOf(s tune.Suggestion) map[string]string {
	if s.Auto {
		return map[string]string{"sigma": "auto"}
	}
	keys := map[string]string{
		"method": s.Method, "estimator": s.Estimator, "sigma": Format(s.Widths...), "schedule": s.Schedule,
	}
	numbers := map[string]float64{
		"steps": float64(s.Steps), "rate": s.Rate, "mu": s.Mu, "momentum": s.Momentum, "batch": float64(s.Batch),
	}
	for key, number := range numbers {
		if number > 0 {
			keys[key] = Format(number)
		}
	}
	if s.Eps > 0 {
		keys["constants"] = "eps=" + Format(s.Eps)
	}
	if s.Tolerance != nil {
		keys["tolerance"] = Format(*s.Tolerance)
	}
	return keys
}
