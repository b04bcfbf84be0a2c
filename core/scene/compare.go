package scene

import (
	"slices"
	"strconv"
)

// AddRun returns the scene with one more run, which has only the shared keys
// and what the landscape suggests, and is in focus.
func (s Scene) AddRun() Scene {
	flat, err := s.flattened()
	if err != nil {
		return s
	}
	count := strconv.Itoa(flat.runCount() + 1)
	return s.set("runs", count).set("focus", "")
}

// AddRun is Scene.AddRun, except that beside an automatic run the new one is plain descent. A second
// automatic run would repeat the first, and offer no method to choose.
func (p *Plan) AddRun() Scene {
	next := p.Scene.AddRun()
	if slices.ContainsFunc(p.perRun, isAutomatic) {
		return next.set(KeyOf(len(p.Runs), "sigma"), "0")
	}
	return next
}

// CopyRun returns the scene with a copy of a run, counted from 0, added last
// and in focus.
func (s Scene) CopyRun(run int) Scene {
	flat, err := s.flattened()
	if err != nil || run < 0 || run >= flat.runCount() {
		return s
	}
	next := s.AddRun()
	for key, text := range flat.keys {
		if from, name := splitKey(key); from == run && name != "label" && flat.runCount() < MaxRuns {
			next.put(KeyOf(flat.runCount(), name), text)
		}
	}
	return next
}

// RemoveRun returns the scene without a run, counted from 0. The only run stays.
func (s Scene) RemoveRun(run int) Scene {
	flat := s.spelledOut()
	count := flat.runCount()
	if count == 1 || run < 0 || run >= count {
		return s
	}
	common, own := Scene{}.clone(), Scene{}.clone()
	for key, text := range flat.keys {
		switch from, name := splitKey(key); {
		case from == shared:
			common.put(key, text)
		case from == run:
		case count == 2:
			own.put(name, text)
		case from > run:
			own.put(KeyOf(from-1, name), text)
		default:
			own.put(key, text)
		}
	}
	next := common.under(own).set("runs", "").set("focus", "")
	if count > 2 {
		next.put("runs", strconv.Itoa(count-1))
	}
	return next
}

// AddLayer returns the scene with one more layer in a run: a narrower one, put
// before a last unsmoothed layer. An automatic run gets layers of its own.
func (p *Plan) AddLayer(run int) Scene {
	if !p.Runs[run].Uses("sigma") {
		return p.withAuto(p.owner(run), "false")
	}
	widths, sources := p.layers(run)
	at := len(widths)
	if widths[at-1] == 0 {
		at--
	}
	sigma := usualWidths(p.Landscape())[0]
	if at > 0 {
		sigma = rounded(widths[at-1] / 3)
	}
	return p.withLayers(run, slices.Insert(widths, at, sigma), slices.Insert(sources, at, min(at, len(sources)-1)))
}

// RemoveLayer returns the scene without a layer of a run. Removing the only
// one leaves plain descent.
func (p *Plan) RemoveLayer(run, layer int) Scene {
	widths, sources := p.layers(run)
	if layer < 0 || layer >= len(widths) {
		return p.Scene
	}
	if len(widths) == 1 {
		return p.withLayers(run, []float64{0}, sources)
	}
	return p.withLayers(run, slices.Delete(widths, layer, layer+1), slices.Delete(sources, layer, layer+1))
}

// SetLayer returns the scene with another width, as the user typed it, for one
// layer of a run.
func (p *Plan) SetLayer(run, layer int, sigma string) Scene {
	widths, sources := p.layers(run)
	width, ok := parseNumber(sigma)
	if !ok || layer < 0 || layer >= len(widths) {
		// For Compile to refuse: by itself, "0,5" would pass as two layers.
		return p.Scene.set(p.keyFor(run, "sigma"), "layer "+strconv.Itoa(layer+1)+": "+sigma)
	}
	widths[layer] = width
	return p.withLayers(run, widths, sources)
}

// owner returns the run under whose keys a run's settings go: the only run has the shared ones.
func (p *Plan) owner(run int) int {
	if len(p.perRun) == 1 {
		return shared
	}
	return run
}

func (p *Plan) keyFor(run int, name string) string { return KeyOf(p.owner(run), name) }

// layers returns a run's widths, and the layers' numbers from 0.
func (p *Plan) layers(run int) (widths []float64, sources []int) {
	for i, sigma := range p.perRun[run]["sigma"].numbers {
		widths, sources = append(widths, sigma), append(sources, i)
	}
	return widths, sources
}

// withLayers writes layers back. They stay in ν if they were and all the widths
// are old ones; otherwise those that came from ν are rounded. Each layer
// takes its steps, rate and so on from the old layer that is its source.
func (p *Plan) withLayers(run int, widths []float64, sources []int) Scene {
	v := p.perRun[run]
	name, written := "sigma", slices.Clone(widths)
	if v.given("nu") {
		var nus []float64
		for i, sigma := range widths {
			if old := slices.Index(v["sigma"].numbers, sigma); old >= 0 {
				nus, written[i] = append(nus, v["nu"].numbers[old]), rounded(sigma)
			}
		}
		if len(nus) == len(widths) {
			name, written = "nu", nus
		}
	}
	text := Format(written...)
	s := p.readyFor(run, name, text).set(p.keyFor(run, name), text)
	s = s.withSuggested(p.owner(run), "steps", v)
	for _, setting := range table {
		old := v[setting.Key].numbers
		if !setting.kind.perLayer || len(old) < 2 || setting.Key == "sigma" || setting.Key == "nu" {
			continue
		}
		var numbers []float64
		for _, source := range sources {
			numbers = append(numbers, old[source])
		}
		s = s.set(p.keyFor(run, setting.Key), Format(numbers...))
	}
	return s.refitted(p.keyFor(run, name))
}
