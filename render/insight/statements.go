package insight

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mlsgd/core/study"
	"mlsgd/render/plot"
)

// typeset writes a rule's operators as print does. Its names stay as they are typed, and as the sliders have them.
var typeset = strings.NewReplacer("**", "^", "*", "·", "e-", "e-", "-", "−", "sqrt(", "√(", "^2 ", "² ", "^2)", "²)")

// statementsNote gives each statement of a rule with the value that it assigns.
func (p inspector) statementsNote() note {
	var lines []string
	var x []float64
	for i, s := range p.Statements {
		digits := 3
		if s.Name == "x" {
			x, digits = s.Value, p.positionDigits()
		}
		text := strings.TrimSpace(typeset.Replace(strings.TrimRight(s.Text, "; ") + " "))
		if target, value, _ := strings.Cut(text, "="); strings.TrimSpace(target) == s.Name {
			text = s.Name + " ← " + strings.TrimSpace(value)
		}
		if i == len(p.Statements)-1 && s.Name == "x" && p.Subtracts {
			text += "\n" + p.stepAsSum("−", study.Scaled(p.Direction, -1))
		}
		// The line may break before the sign, and nowhere in the value.
		lines = append(lines, text+"  =\u00a0"+p.vector(s.Value, digits))
	}
	if !slices.Equal(x, p.Next) {
		lines = append(lines, "The box holds x to "+p.vector(p.Next, p.positionDigits()))
	}
	return note{about: p.Heading, text: strings.Join(append(lines, p.changeOfF()), "\n")}
}

// symbolsNote says what each name of a rule means, and what it held before the step.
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
		default:
			line += " = " + p.vector(s.Value, 4)
		}
		if s.Meaning != "" {
			line += ": " + s.Meaning
		}
		lines = append(lines, line)
	}
	return note{about: "Where", text: strings.Join(lines, "\n"), small: true}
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
