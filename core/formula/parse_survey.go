package formula

import (
	"slices"
	"strconv"
)

// A survey is what must be known of a whole formula before any name in it can be read.
type survey struct {
	vector    string          // the name whose subscripts are the coordinates: x, or a lone argument
	bare      map[string]bool // the names used with no subscript and no definition
	numbered  map[string]int  // the position of each name with a literal subscript, such as x0
	reduces   bool            // a sum, norm or slice takes the vector whole
	indexed   bool            // the vector has a computed subscript
	inLimits  map[string]bool // the names in the limits of sums
	namedAxes []string        // the coordinates that have names of their own, in order
}

func surveyProgram(p program, dim int) survey {
	s := survey{vector: "x", bare: map[string]bool{}, numbered: map[string]int{}, inLimits: map[string]bool{}}
	if len(p.arguments) == 1 {
		s.vector = p.arguments[0]
	}
	defined := map[string]bool{}
	for _, statement := range p.statements {
		s.visit(statement.value, defined, false)
		for _, name := range statement.names {
			defined[name] = true
		}
	}
	switch {
	case len(p.arguments) > 1 && !slices.Equal(p.arguments, numberedAxes("x", len(p.arguments), 1)):
		s.namedAxes, s.vector = p.arguments, ""
	case s.vector != "x":
		s.namedAxes = p.arguments
	case s.bare["z"] && (dim >= 3 || dim == 0 && s.bare["y"]):
		s.namedAxes = []string{"x", "y", "z"}
	default:
		s.namedAxes = []string{"x", "y"}
	}
	s.reduces = s.reduces && s.vector != "" && (s.vector != "x" || !s.bare["y"])
	return s
}

func (s *survey) visit(t *tree, defined map[string]bool, inLimits bool) {
	if t == nil {
		return
	}
	switch t.kind {
	case nameTree:
		s.bare[t.text] = s.bare[t.text] || !defined[t.text]
		s.inLimits[t.text] = s.inLimits[t.text] || inLimits
	case indexTree:
		if t.args[0].kind == numberTree {
			s.numbered[t.text+t.args[0].text] = t.at
		}
	case sliceTree:
		s.reduces = s.reduces || t.text == s.vector
	case eachTree:
		s.indexed = s.indexed || t.args[0].subscriptsBy(t.text, false)
		s.reduces = s.reduces || t.args[1] != nil && t.args[1].text != ".."
	case callTree:
		inLimits = inLimits || t.text == ".."
		if reductionTable[t.text] != nil && len(t.args) == 1 {
			s.reduces = s.reduces || t.args[0].kind != listTree && t.args[0].kind != eachTree
		}
	}
	for _, arg := range t.args {
		s.visit(arg, defined, inLimits)
	}
}

// meansDim reports whether a name stands for the number of coordinates.
func (s *survey) meansDim(name string) bool {
	return (s.indexed || s.reduces) && (name == "n" || s.inLimits[name] && (name == "d" || name == "N" || name == "D"))
}

func numberedAxes(vector string, dim, first int) []string {
	axes := make([]string, dim)
	for i := range axes {
		axes[i] = vector + strconv.Itoa(first+i)
	}
	return axes
}
