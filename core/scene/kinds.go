package scene

import (
	"fmt"
	"math"
	"strings"

	"mlsgd/core/landscape"
	"mlsgd/core/optim"
	"mlsgd/core/optim/linesearch"
	"mlsgd/core/smoothing"
)

// layerList is the kind of one number for each layer. Among the numbers may
// stand "8..0.5:5", for five that go from 8 to 0.5 by a constant factor.
func layerList(takes string, ok func(float64) bool) kind {
	takes = fmt.Sprintf("%s; up to %d layers", takes, MaxLayers)
	parse := func(text string) (value, bool) {
		var numbers []float64
		for item := range strings.SplitSeq(text, ",") {
			read := ParseList
			if strings.Contains(item, "..") {
				read = ParseGeometric
			}
			more, valid := read(item)
			numbers = append(numbers, more...)
			if !valid || len(numbers) > MaxLayers {
				return value{}, false
			}
		}
		return value{text: text, numbers: numbers}, every(numbers, ok)
	}
	return kind{control: "text", takes: takes, longest: maxList, isList: true, perLayer: true, parse: parse}
}

func stepsOfLayers() kind {
	takes := fmt.Sprintf("a whole number from 1 to %s, or one for each layer", Count(MaxSteps))
	k := layerList(takes, wholeBetween(1, MaxSteps))
	k.whole = true
	return k
}

// numberPerLayer lets the kind of one number take one for each layer as well.
func numberPerLayer(one kind, ok func(float64) bool) kind {
	k := layerList("", ok)
	k.control, k.whole, k.takes = one.control, one.whole, one.takes+", or one for each layer"
	return k
}

// ParseGeometric reads "8..0.5:5": five numbers from 8 to 0.5 with a constant ratio.
func ParseGeometric(text string) ([]float64, bool) {
	from, rest, _ := strings.Cut(text, "..")
	to, count, _ := strings.Cut(rest, ":")
	parts, ok := ParseList(from + "," + to + "," + count)
	if !ok || len(parts) != 3 || !every(parts, positive) || !wholeBetween(2, MaxLayers)(parts[2]) {
		return nil, false
	}
	first, last, n := parts[0], parts[1], int(parts[2])
	numbers := make([]float64, n)
	for i := range numbers {
		t := float64(i) / float64(n-1)
		numbers[i] = rounded(math.Pow(first, 1-t) * math.Pow(last, t))
	}
	numbers[0], numbers[n-1] = first, last
	return numbers, true
}

// ranges is the kind of lo,hi pairs, each wide enough for floats to resolve.
func ranges(takes string) kind {
	return list(takes, func(numbers []float64) bool {
		for i := 0; i+1 < len(numbers); i += 2 {
			lo, hi := numbers[i], numbers[i+1]
			if hi-lo <= max(1e-13*math.Abs(hi), 1/maxMagnitude) {
				return false
			}
		}
		return len(numbers)%2 == 0
	})
}

func boxOf(numbers []float64) landscape.Box {
	var box landscape.Box
	for i := 0; i < len(numbers); i += 2 {
		box = append(box, landscape.Range{Lo: numbers[i], Hi: numbers[i+1]})
	}
	return box
}

// FormatBox writes a box as the value of box or window.
func FormatBox(box landscape.Box) string {
	var numbers []float64
	for _, r := range box {
		numbers = append(numbers, r.Lo, r.Hi)
	}
	return Format(numbers...)
}

// rateChanges is the kind "step:rate,step:rate"; its numbers alternate likewise.
func rateChanges() kind {
	takes := fmt.Sprintf("step:rate pairs in rising order of step, such as 200:0.01,400:0.001; up to %s",
		Count(maxRetunes))
	return kind{control: "text", takes: takes, longest: maxList, parse: func(text string) (value, bool) {
		var numbers []float64
		previous := -1
		for item := range strings.SplitSeq(text, ",") {
			pair, ok := ParseList(strings.Replace(item, ":", ",", 1))
			if !ok || len(pair) != 2 || !wholeBetween(previous+1, MaxSteps)(pair[0]) || pair[1] <= 0 {
				return value{}, false
			}
			numbers, previous = append(numbers, pair...), int(pair[0])
		}
		return value{text: text, numbers: numbers}, len(numbers) <= 2*maxRetunes
	}}
}

// letters is the kind "a=1,b=2".
func letters() kind {
	return kind{control: "text", takes: "letters with their values, such as a=1,b=2", longest: maxList,
		parse: func(text string) (value, bool) {
			_, ok := parseLetters(text)
			return value{text: text}, ok
		}}
}

func parseLetters(text string) (map[string]float64, bool) {
	byName := map[string]float64{}
	if text == "" {
		return byName, true
	}
	for item := range strings.SplitSeq(text, ",") {
		name, number, _ := strings.Cut(item, "=")
		x, ok := parseNumber(number)
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, false
		}
		byName[name] = x
	}
	return byName, true
}

func landscapeChoices() []Choice {
	var choices []Choice
	for _, name := range landscape.Names() {
		choices = append(choices, Choice{name, landscape.Title(name)})
	}
	return choices
}

func methodChoices() []Choice {
	var choices []Choice
	for _, m := range optim.Methods {
		choices = append(choices, Choice{m.Name, m.Title})
	}
	return choices
}

func searchChoices() []Choice {
	var choices []Choice
	for _, k := range linesearch.Kinds {
		choices = append(choices, Choice{k.Name, k.Title})
	}
	return choices
}

func kernelChoices() []Choice {
	var choices []Choice
	for _, k := range smoothing.Kernels {
		choices = append(choices, Choice{k.Name, capitalised(k.Name)})
	}
	return choices
}

func estimatorChoices() []Choice {
	choices := []Choice{{"auto", "Automatic"}}
	for _, e := range smoothing.Estimators {
		choices = append(choices, Choice{e.Name, capitalised(e.Name)})
	}
	return choices
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
