package scene

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"mlsgd/core/dataset"
	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/recent"
)

// keyedLandscape is a landscape with a short name for everything that made it.
type keyedLandscape struct {
	landscape *landscape.Landscape
	key       string
	sheet     *dataset.Sheet // the user's data, if that is what is fitted
}

// keyedSheet is a file's columns with a short name for its text.
type keyedSheet struct {
	sheet *dataset.Sheet
	key   string
}

// With these, editing a rate parses no formula and reads no CSV again.
var (
	knownSheets     = recent.Cache[string, keyedSheet]{Size: 1}
	knownLandscapes = recent.Cache[string, keyedLandscape]{Size: 4}
)

// buildLandscape makes the landscape that the shared settings describe.
func buildLandscape(ctx context.Context, v values) (keyedLandscape, error) {
	if err := ctx.Err(); err != nil {
		return keyedLandscape{}, err
	}
	var data keyedSheet
	if text := v["data"].text; text != "" {
		var err error
		if data, err = readSheet(ctx, text); err != nil {
			return keyedLandscape{}, err
		}
	}
	identity := data.key
	for _, setting := range landscapeSettings {
		if setting.Key != "data" && setting.Key != "dataname" {
			identity += "\x00" + v[setting.Key].text
		}
	}
	return knownLandscapes.Get(identity, func() (keyedLandscape, error) {
		l, err := newLandscape(ctx, v, data.sheet)
		if err != nil {
			return keyedLandscape{}, cmp.Or(ctx.Err(), landscapeError(err))
		}
		return keyedLandscape{l, hashOf(identity), data.sheet}, nil
	})
}

func readSheet(ctx context.Context, text string) (keyedSheet, error) {
	return knownSheets.Get(text, func() (keyedSheet, error) { return parseSheet(ctx, text) })
}

func parseSheet(ctx context.Context, text string) (keyedSheet, error) {
	if !strings.ContainsAny(text, "\r\n") {
		return keyedSheet{}, refuse("data",
			"data takes CSV text of several rows, not %s; only the command line reads a file by its name", quote(text))
	}
	parsed, err := dataset.ParseContext(ctx, text)
	if err != nil {
		return keyedSheet{}, cmp.Or[error](ctx.Err(), refuse("data", "data: %v", err))
	}
	return keyedSheet{parsed, hashOf(text)}, nil
}

func newLandscape(ctx context.Context, v values, sheet *dataset.Sheet) (*landscape.Landscape, error) {
	params, _ := parseLetters(v["params"].text)
	o := landscape.Options{
		Dim: v.whole("dim"), Box: boxOf(v["box"].numbers), Params: params,
		Shift: uint32(v.number("shift")), Rotate: uint32(v.number("rotate")),
		Lenient: v.is("syntax", "1"),
		Data: landscape.DataOptions{
			Target: v["target"].text, Model: v["model"].text, Raw: v.is("standardize", "false"),
			Loss: v["loss"].text, Positive: v["positive"].text,
			Ridge: v.number("ridge"), Holdout: v.number("holdout"),
			Hidden: hiddenOf(v["hidden"]), Activation: v["activation"].text, Lenient: v.is("syntax", "1"),
		},
	}
	var l *landscape.Landscape
	var err error
	switch {
	case sheet != nil:
		o.Data.Box = o.Box
		l, err = fitSheet(ctx, v, sheet, o.Data)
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
	result := refuse(key, "%s: %v", key, cause)
	var syntax *formula.Error
	if errors.As(err, &syntax) {
		result.Position = syntax.Position
	}
	return result
}
