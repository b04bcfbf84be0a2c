package insight

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/optim"
	"mlsgd/core/study"
	"mlsgd/render/plot"
)

var (
	operators  = strings.NewReplacer("**", "^", "*", "·", "-", "−", "sqrt(", "√(")
	square     = regexp.MustCompile(`\^2([^\w.]|$)`)
	rootOfName = regexp.MustCompile(`√\((\w+)\)([ )]|$)`)
)

// typeset writes a statement as print does. Its names stay as they are typed, and as the sliders have them.
func typeset(s optim.Statement) string {
	text := operators.Replace(strings.TrimRight(s.Text, "; "))
	text = rootOfName.ReplaceAllString(square.ReplaceAllString(text, "²$1"), "√$1$2")
	if target, value, _ := strings.Cut(text, "="); strings.TrimSpace(target) == s.Name {
		return s.Name + " ← " + strings.TrimSpace(value)
	}
	return text
}

// statementsNote gives each statement of a rule with the value that it assigns.
func (p inspector) statementsNote() note {
	var lines []string
	var x []float64
	for i, s := range p.Statements {
		digits := 3
		if s.Name == "x" {
			x, digits = s.Value, p.positionDigits()
		}
		text := typeset(s)
		if i == len(p.Statements)-1 && s.Name == "x" && p.Subtracts {
			text += "\n" + p.stepAsSum("−", study.Scaled(p.Direction, -1))
		}
		// The line may break before the sign, and nowhere in the value.
		lines = append(lines, text+"  =\u00a0"+p.vector(s.Value, digits))
	}
	if !slices.Equal(x, p.Next) {
		lines = append(lines, "The box holds x to "+p.vector(p.Next, p.positionDigits()))
	}
	return note{about: p.Heading, text: strings.Join(append(lines, p.changeOfF()), "\n"), list: true}
}

// symbolsNote says what each name in the update means, and what it held before the step.
func (p inspector) symbolsNote() note {
	var lines []string
	for _, s := range p.Symbols {
		line, assigned := s.Name, slices.ContainsFunc(p.Statements, s.IsAssignedBy)
		switch {
		case s.Value == nil:
		case s.Name == "x":
			line += " was " + p.vector(s.Value, p.positionDigits())
		case assigned:
			line += " was " + p.vector(s.Value, 3)
		case len(s.Value) > 1:
			line += " = " + p.vector(s.Value, 3)
		default:
			line += " = " + p.vector(s.Value, 4)
		}
		if s.Meaning != "" {
			line += ": " + s.Meaning
		}
		lines = append(lines, line)
	}
	return note{about: "Where", text: strings.Join(lines, "\n"), small: true, list: true}
}

// stepAsSum writes the new position as the old one and a multiple of a direction.
func (p inspector) stepAsSum(sign string, direction []float64) string {
	term := p.vector(direction, 3)
	if len(direction) == 1 && direction[0] < 0 {
		term = "(" + term + ")"
	}
	return "= " + p.vector(p.X, p.positionDigits()) + " " + sign + "\u00a0" + num(p.T) + "·" + term
}

// positionDigits is how many digits tell the position after the step from that before it.
func (p inspector) positionDigits() int {
	return digitsToTell(study.Norm(p.shown(p.X)), floats.Distance(p.shown(p.X), p.shown(p.Next), 2))
}

func (p inspector) changeOfF() string {
	digits := digitsToTell(math.Abs(p.Before), math.Abs(p.After-p.Before))
	return "f: " + plot.Number(p.Before, digits) + " → " + plot.Number(p.After, digits)
}
