package scene

import (
	"math"
	"slices"
	"strings"
)

// Axis is a key of the scene and the values that a sweep gives it in turn.
type Axis struct {
	Key    string
	Values []string
}

// NewAxis reads up to most values for a key. Values that hold commas themselves go between semicolons, as in
// "1,0.5;auto". Between commas, "0.001..0.1:5" is five numbers with a constant ratio, and "0..1:5" five with a constant
// difference. A refusal is in the name of the setting blamed.
func NewAxis(key, list string, most int, blamed string) (Axis, error) {
	a := Axis{Key: strings.TrimSpace(key)}
	setting, err := sweptSetting(a.Key, blamed)
	if err != nil {
		return a, err
	}
	separator := ","
	if strings.Contains(list, ";") {
		separator = ";"
	}
	for item := range strings.SplitSeq(list, separator) {
		item = strings.TrimSpace(item)
		if series := parseSeries(item); series != nil && separator == "," {
			for _, x := range series {
				if strings.Contains(setting.Takes(), "whole number") {
					x = math.Round(x)
				}
				a.add(Format(x))
			}
		} else if item != "" {
			a.add(item)
		}
		if len(a.Values) > most {
			return a, refuse(blamed, "%s takes at most %s values", blamed, Count(most))
		}
	}
	if len(a.Values) == 0 {
		return a, refuse(blamed, "%s needs values for %s, such as 0.001,0.01", blamed, a.Key)
	}
	return a, nil
}

func sweptSetting(key, blamed string) (Setting, error) {
	setting, err := SettingOf(key)
	if err == nil && (!setting.Restarts || key == "data") {
		err = refuse(blamed, "%s takes a setting of the landscape, the smoothing, the descent or the swarm, not %s",
			blamed, key)
	}
	return setting, err
}

func (a *Axis) add(value string) {
	if !slices.Contains(a.Values, value) {
		a.Values = append(a.Values, value)
	}
}

// parseSeries reads a geometric series, or an even one from 0. It gives nil for any other text.
func parseSeries(text string) []float64 {
	rest, fromZero := strings.CutPrefix(text, "0..")
	if !fromZero {
		series, _ := ParseGeometric(text)
		return series
	}
	series, _ := ParseGeometric("1.." + rest)
	for i := range series {
		series[i] = rounded(series[len(series)-1] * float64(i) / float64(len(series)-1))
	}
	return series
}
