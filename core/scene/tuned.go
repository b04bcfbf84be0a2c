package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Tuning is what tuning did for a run.
type Tuning struct {
	// Chosen are the values, by setting. There are none if the run has nothing to tune.
	Chosen map[string]string `json:"chosen"`
	// Evaluations are those of all its trials together.
	Evaluations int64 `json:"evaluations"`
}

// record is the value of the key tuned, which tuning leaves in each run.
type record struct {
	evaluations int64
	fingerprint string   // of the run as it was left, so that an edit shows
	names       []string // of the settings that were chosen
}

func (r record) String() string {
	return strings.Join(append([]string{strconv.FormatInt(r.evaluations, 10), r.fingerprint}, r.names...), "-")
}

// parseRecord gives the zero record for any other text.
func parseRecord(text string) record {
	fields := strings.Split(text, "-")
	evaluations, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil || len(fields) < 2 {
		return record{}
	}
	return record{evaluations, fields[1], fields[2:]}
}

// fingerprint is equal while a run and its problem are, whatever the seed and the size of the swarm.
func (p *Plan) fingerprint(run int) string {
	const digits = 6
	parts := []any{p.LandscapeKey}
	for _, setting := range table {
		text := p.common[setting.Key].text + p.perRun[run][setting.Key].text
		decides := setting.Restarts && setting.Group != GroupScene && setting.Group != GroupLandscape
		if decides && setting.Key != "seed" && setting.Key != "particles" && setting.applies.met(p, run) {
			parts = append(parts, text)
		}
	}
	return fmt.Sprintf("%.*s", digits, hashOf(parts...))
}

// Tuning returns what tuning did for a run, or nil if it is not tuned or has been changed since.
func (p *Plan) Tuning(run int) *Tuning {
	v := p.perRun[run]
	r := parseRecord(v["tuned"].text)
	if r.fingerprint == "" || r.fingerprint != p.fingerprint(run) {
		return nil
	}
	t := &Tuning{Chosen: map[string]string{}, Evaluations: r.evaluations}
	for _, name := range r.names {
		t.Chosen[name] = v[name].text
	}
	return t
}

// Summary lists the chosen values in the order of the table, as in "rate=0.003 schedule=linear".
func (t *Tuning) Summary() string {
	var pairs []string
	for _, name := range (Scene{keys: t.Chosen}).Keys() {
		pairs = append(pairs, name+"="+t.Chosen[name])
	}
	return strings.Join(pairs, " ")
}

// withoutTuned takes out the values that an earlier tuning chose, so that they are chosen anew.
func (p *Plan) withoutTuned() Scene {
	s := p.Scene
	for run, v := range p.perRun {
		for _, name := range slices.Concat(parseRecord(v["tuned"].text).names, []string{"tuned"}) {
			s = s.set(KeyOf(run, name), "")
		}
	}
	return s
}
