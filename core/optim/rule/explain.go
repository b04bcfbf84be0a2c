package rule

import (
	"slices"

	"mlsgd/core/formula"
)

// Explanation is what a rule computed in a step of one particle. A value is a vector, or one number where the rule
// gives all coordinates the same, as a norm does.
type Explanation struct {
	Before map[string][]float64 // the inputs, the constants and the state
	Values [][]float64          // of each statement
	Move   []float64
	// Subtracts is set where the rule has the form x = x − …. Move is then exact even if it is too small to change x.
	Subtracts bool
}

// Explain is Apply for one particle that also says how the step went.
func (r *Rule) Explain(w *Workspace, s *Step) (Explanation, error) {
	if err := r.runStages(w, s); err != nil {
		return Explanation{}, err
	}
	shown := r.shown()
	values := slices.Collect(slices.Chunk(make([]float64, len(shown)*len(s.X)), len(s.X)))
	if err := w.run(r.explained(), s, values, false); err != nil {
		return Explanation{}, err
	}
	e := Explanation{Before: map[string][]float64{}, Move: values[0], Subtracts: r.subtracts()}
	vector := r.vectors()
	for i := 1; i < len(shown); i++ {
		if !vector[shown[i]] {
			values[i] = values[i][:1]
		}
	}
	e.Values, values = values[1:][:len(r.Statements)], values[1+len(r.Statements):]
	for i, name := range slices.Concat(inputNames, r.State) {
		e.Before[name] = values[i]
	}
	for _, c := range r.Constants {
		e.Before[c.Name] = []float64{c.Value}
	}
	return e, r.update(w, s)
}

func (r *Rule) subtracts() bool {
	return r.next[0].Op() == formula.OpSub && r.next[0].Arg(0) == position
}

// shown lists what Explain computes: the move, the statements, the inputs and the state.
func (r *Rule) shown() []formula.Expr {
	move := formula.Sub(r.next[0], position)
	if r.subtracts() {
		move = formula.Neg(r.next[0].Arg(1))
	}
	shown := append([]formula.Expr{move}, r.values()...)
	for _, name := range inputNames {
		shown = append(shown, inputs[name])
	}
	return append(shown, r.state...)
}

// vectors marks the expressions that may differ from one coordinate to the next.
func (r *Rule) vectors() map[formula.Expr]bool {
	vector := map[formula.Expr]bool{position: true, gradient: true, inputs["noise"]: true}
	for _, s := range r.stages {
		vector[s.result] = s.function == "grad"
	}
	order := formula.Order(r.shown()...)
	for range len(r.state) + 1 { // each round may find one more name of the state to be a vector
		for _, e := range order {
			vector[e] = vector[e] || vector[e.Arg(0)] || vector[e.Arg(1)] || vector[e.Arg(2)]
		}
		for i, column := range r.state {
			vector[column] = vector[r.next[1+i]]
		}
	}
	return vector
}
