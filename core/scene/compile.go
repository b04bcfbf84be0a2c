package scene

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	"mlsgd/core/cooperate"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
	"mlsgd/core/recent"
	"mlsgd/core/swarm"
	"mlsgd/core/tune"
)

// Compile checks a scene and turns it into runs. From weakest to strongest, a
// setting comes from the table's default, the landscape's suggestion, the
// preset, the scene's shared key, and the scene's key for that run. Any error
// is an *Error, or that of the scene's context. Compile is cheap enough to call on every keystroke.
func Compile(s Scene) (*Plan, error) {
	p, err := compile(s)
	if err == nil {
		p.Scene.ctx = nil // the plan outlives the work on it
	}
	return p, err
}

// compile is Compile for an edit, whose work goes on in the same context.
func compile(s Scene) (*Plan, error) {
	p, err := resolve(s)
	if err != nil {
		return nil, err
	}
	l := p.landscape
	p.Notes = slices.Clone(l.Notes)
	if err := p.checkSwarm(); err != nil {
		return nil, err
	}
	if err := p.compileRuns(l); err != nil {
		return nil, err
	}
	if err := p.compileView(); err != nil {
		return nil, err
	}
	p.Title, p.Threads, p.Labels, p.RunKey = p.common["title"].text, p.common.whole("threads"), p.labels(), p.runKey()
	p.Runs, err = knownRuns.Get(p.RunKey, func() ([]*swarm.Run, error) { return p.Runs, nil })
	return p, err
}

// resolve works out a scene's shared values and its landscape, but makes no runs. If only the
// landscape is refused, the plan with the keys comes back beside the error.
func resolve(s Scene) (*Plan, error) {
	p := &Plan{Scene: s}
	if err := p.readKeys(); err != nil {
		return nil, err
	}
	built, err := buildLandscape(s.context(), p.common)
	if err != nil {
		return p, err
	}
	p.landscape, p.sheet, p.LandscapeKey = built.landscape, built.sheet, built.key
	return p, p.completeShared(p.landscape)
}

// knownRuns lets a change of view keep what the runs have worked out, such as
// where the minimum is.
var knownRuns = recent.Cache[string, []*swarm.Run]{Size: 2}

// readKeys checks every key that the scene and its preset give, and sorts the
// values into the shared ones and each run's.
func (p *Plan) readKeys() (err error) {
	if p.lessons, err = p.Scene.Lessons(); err != nil {
		return err
	}
	if p.Lesson, err = p.Scene.OpenLesson(); err != nil {
		return err
	}
	flat, err := p.Scene.flattened()
	if err != nil {
		return err
	}
	p.common = values{}
	everyRun, own := values{}, map[int]values{}
	for _, key := range flat.Keys() {
		setting, run, err := lookup(key)
		if err != nil {
			return err
		}
		v, err := setting.read(key, flat.keys[key])
		if err != nil {
			return err
		}
		v.key = key
		into := p.common
		if run != shared {
			if own[run] == nil {
				own[run] = values{}
			}
			into = own[run]
		} else if setting.PerRun {
			into = everyRun
		}
		for name, other := range into {
			if rivals(name, setting.Key) {
				return refuse(key, "%s and %s replace each other: give only one", other.key, key)
			}
		}
		into[setting.Key] = v
	}
	count := flat.runCount()
	if p.common.given("runs") && p.Scene.keys["runs"] != "" && count > p.common.whole("runs") {
		return refuse("runs", "runs is %d, but there are keys for run %d", p.common.whole("runs"), count)
	}
	for run := range count {
		v := maps.Clone(everyRun)
		for name := range own[run] {
			maps.DeleteFunc(v, func(other string, _ value) bool { return rivals(name, other) })
		}
		maps.Copy(v, own[run])
		p.perRun = append(p.perRun, v)
	}
	return nil
}

// runCount returns how many runs the scene's own keys mention.
func (s Scene) runCount() int {
	count := 1
	if runs, ok := ParseList(s.keys["runs"]); ok && wholeBetween(1, MaxRuns)(runs[0]) {
		count = int(runs[0])
	}
	for key := range s.keys {
		run, _ := splitKey(key)
		count = max(count, run+1)
	}
	return count
}

// fill gives a setting a value unless it has one. The text is ours, so that
// failing to read it is a fault of the program, reported like any other.
func (v values) fill(name, text string, guessed bool) error {
	if _, has := v[name]; has || text == "" {
		return nil
	}
	read, err := table[positions[name]].read(name, text)
	read.guessed = guessed
	v[name] = read
	return err
}

// fillDefaults completes the shared settings or a run's from the table.
func (v values) fillDefaults(perRun bool) error {
	for _, setting := range table {
		if setting.PerRun == perRun {
			if err := v.fill(setting.Key, setting.Default, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// completeShared fills in the shared settings.
func (p *Plan) completeShared(l *landscape.Landscape) error {
	v := p.common
	if particles := tune.Particles(l); particles > 0 {
		if err := v.fill("particles", strconv.Itoa(particles), true); err != nil {
			return err
		}
	}
	if err := v.fillDefaults(false); err != nil {
		return err
	}
	if err := v.completeAccuracy(l); err != nil {
		return err
	}
	box := l.Box
	if !slices.ContainsFunc(box, func(r landscape.Range) bool { return r != box[0] }) {
		box = box[:1]
	}
	v.show("box", FormatBox(box))
	v.show("dim", strconv.Itoa(l.Dim))
	v.show("runs", strconv.Itoa(len(p.perRun)))
	if name := v["dataname"].text; name != "" && v.given("data") {
		v.show("title", l.Title+": "+name)
	}
	v.show("title", l.Title)
	if l.Data == nil {
		v.show("formula", l.Source)
	} else {
		v.show("target", l.Data.Table.Names[l.Data.Target])
		v.show("loss", l.Data.LossFunction.Name)
		v.show("positive", l.Data.Classes[1])
		if isNetwork(l) {
			v.show("hidden", formatHidden(l.Data.Network))
		} else if !l.Data.Linear {
			v.show("model", l.Source)
		}
	}
	p.NeedsTuning = v.on("tune")
	p.Fair = v.on("fair") || p.NeedsTuning
	return nil
}

// checkSwarm checks the particles and their start against the landscape.
func (p *Plan) checkSwarm() error {
	v, l := p.common, p.landscape
	if most := MaxCoordinates / l.Dim; v.whole("particles") > most {
		return refuse("particles", "particles takes at most %s in %d dimensions, not %s",
			Count(most), l.Dim,
			Count(v.whole("particles")))
	}
	if start := v["start"].numbers; start != nil && len(start) != l.Dim {
		return refuse("start", "start takes %s, one for each coordinate, not %d",
			numeric.Plural(l.Dim, "number"), len(start))
	}
	return nil
}

// show records what is in force for a setting that was left open.
func (v values) show(name, text string) {
	if _, has := v[name]; !has {
		v[name] = value{text: text}
	}
}

func (p *Plan) runKey() string {
	// Bounds that are left to us may come into force, so they differ from the same values given.
	parts := []any{p.LandscapeKey, p.common.given("bounded"), p.boxIsDomain()}
	for i, v := range slices.Concat([]values{p.common}, p.perRun) {
		for _, setting := range table {
			if setting.Restarts && setting.Group != GroupScene && setting.Group != GroupLandscape {
				parts = append(parts, i, v[setting.Key].text)
			}
		}
	}
	return hashOf(parts...)
}

func hashOf(parts ...any) string {
	h := fnv.New64a()
	for _, part := range parts {
		text, isText := part.(string) // which may be a whole file, and is not to be copied
		if !isText {
			text = fmt.Sprint(part)
		}
		for text != "" {
			n := min(len(text), 1<<16)
			cooperate.YieldAfter(n)
			h.Write([]byte(text[:n]))
			text = text[n:]
		}
		h.Write([]byte{0})
	}
	return strconv.FormatUint(h.Sum64(), 16)
}
