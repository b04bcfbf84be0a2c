package scene

import (
	"errors"
	"strings"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/recent"
)

// ground is a landscape with a short name for everything that made it.
type ground struct {
	landscape *landscape.Landscape
	key       string
	sheet     *dataset.Sheet // the user's data, if that is what is fitted
}

type sheet struct {
	sheet *dataset.Sheet
	key   string
}

// With these, editing a rate parses no formula and reads no CSV again.
var (
	sheets  = recent.Cache[string, sheet]{Size: 1}
	grounds = recent.Cache[string, ground]{Size: 4}
)

// buildLandscape makes the landscape that the shared settings describe.
func buildLandscape(v values) (ground, error) {
	var data sheet
	if text := v["data"].text; text != "" {
		var err error
		if data, err = sheets.Get(text, func() (sheet, error) { return readSheet(text) }); err != nil {
			return ground{}, err
		}
	}
	identity := data.key
	for _, setting := range landscapeSettings {
		if setting.Key != "data" && setting.Key != "dataname" {
			identity += "\x00" + v[setting.Key].text
		}
	}
	return grounds.Get(identity, func() (ground, error) {
		l, err := newLandscape(v, data.sheet)
		if err != nil {
			return ground{}, landscapeError(err)
		}
		return ground{l, hashOf(identity), data.sheet}, nil
	})
}

func readSheet(text string) (sheet, error) {
	if !strings.ContainsAny(text, "\r\n") {
		return sheet{}, refuse("data",
			"data takes CSV text of several rows, not %s; only the command line reads a file by its name", quote(text))
	}
	parsed, err := dataset.Parse(text)
	if err != nil {
		return sheet{}, refuse("data", "data: %v", err)
	}
	return sheet{parsed, hashOf(text)}, nil
}

func newLandscape(v values, sheet *dataset.Sheet) (*landscape.Landscape, error) {
	params, _ := parseLetters(v["params"].text)
	o := landscape.Options{
		Dim: v.whole("dim"), Box: boxOf(v["box"].numbers), Params: params,
		Shift: uint32(v.number("shift")), Rotate: uint32(v.number("rotate")),
		Data: landscape.DataOptions{
			Target: v["target"].text, Model: v["model"].text, Raw: v.is("standardize", "false"),
			Loss: v["loss"].text, Positive: v["positive"].text, Ridge: v.number("ridge"), Holdout: v.number("holdout"),
			Hidden: hiddenOf(v["hidden"]), Activation: v["activation"].text,
		},
	}
	var l *landscape.Landscape
	var err error
	switch {
	case sheet != nil:
		o.Data.Box = o.Box
		l, err = fitSheet(v, sheet, o.Data)
	case v.given("formula"):
		l, err = landscape.FromFormula(v["formula"].text, o)
	default:
		l, err = landscape.Builtin(v["landscape"].text, o)
	}
	if err != nil {
		return nil, err
	}
	return l, checkFit(v, l)
}

// checkFit refuses settings that would otherwise be silently without effect.
func checkFit(v values, l *landscape.Landscape) error {
	for _, name := range []string{"model", "target", "loss", "positive", "ridge", "holdout", "hidden"} {
		if v.given(name) && l.Data == nil {
			return refuse(name, "%s needs data to fit", name)
		}
	}
	if v.given("activation") && !isNetwork(l) {
		return refuse("activation", "activation needs a network: give hidden too, such as hidden=8")
	}
	if v.given("features") && !v.given("data") {
		return refuse("features", "features needs data of your own")
	}
	for _, name := range []string{"shift", "rotate"} {
		if v.number(name) != 0 && (l.Name == "" || l.Data != nil) {
			return refuse(name, "%s takes a seed only for a built-in function", name)
		}
	}
	if v.given("params") && len(l.Params) == 0 {
		return refuse("params", "params takes the letters of a formula, and this landscape has none")
	}
	if v.given("dim") && v.whole("dim") != l.Dim {
		return refuse("dim", "dim takes only %d for this landscape, not %d", l.Dim, v.whole("dim"))
	}
	return nil
}

func landscapeError(err error) error {
	var ours *Error
	if errors.As(err, &ours) {
		return ours
	}
	key, cause := "landscape", err
	var bad *landscape.Error
	if errors.As(err, &bad) {
		key, cause = bad.Key, bad.Err
	}
	result := about(key, key, cause.Error())
	var syntax *formula.Error
	if errors.As(err, &syntax) {
		result.Position = syntax.Position
	}
	return result
}

// about makes another package's reason for refusing a setting into a message
// that begins with the key.
func about(key, name, reason string) *Error {
	if rest, named := strings.CutPrefix(reason, name); named && strings.IndexAny(rest, " :=") == 0 {
		return refuse(key, "%s%s", key, rest)
	}
	if strings.HasPrefix(reason, "takes ") || strings.HasPrefix(reason, "needs ") {
		return refuse(key, "%s %s", key, reason)
	}
	return refuse(key, "%s: %s", key, reason)
}
