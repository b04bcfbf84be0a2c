package landscape

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlsgd/core/formula"
)

// The limits of a network. Biases count among its weights.
const (
	MaxHiddenLayers = 4
	MaxWeights      = formula.MaxDim
)

// Activation is what a hidden unit does to its weighted sum.
type Activation struct {
	Name, Title string
	Of          func(formula.Expr) formula.Expr
}

// Activations lists the activations, the default first.
var Activations = []*Activation{
	{Name: "tanh", Title: "tanh", Of: formula.Tanh},
	{Name: "relu", Title: "ReLU", Of: relu},
}

// relu has the slope 0 at 0, as Max takes its first operand there.
func relu(x formula.Expr) formula.Expr { return formula.Max(formula.Const(0), x) }

// Network is a fully connected network with one linear output. Its coordinates run layer by layer
// and unit by unit: each unit's weights, then its bias.
type Network struct {
	Widths     []int // of the inputs, each hidden layer, and the output
	Activation *Activation
	// The prediction is Centre + Unit·output, so that small weights suit a target of any size.
	Centre, Unit float64
}

// Hidden gives the widths of the hidden layers.
func (n *Network) Hidden() []int { return n.Widths[1 : len(n.Widths)-1] }

// String is the widths, as in 2-8-8-1.
func (n *Network) String() string {
	var widths []string
	for _, width := range n.Widths {
		widths = append(widths, strconv.Itoa(width))
	}
	return strings.Join(widths, "-")
}

// weights is a float64, so that no widths overflow it.
func (n *Network) weights() (count float64) {
	for layer, width := range n.Widths[1:] {
		count += float64(width) * (float64(n.Widths[layer]) + 1)
	}
	return count
}

// fitNetwork makes the landscape over a network's weights. Its box is where training usually starts.
func (l *Landscape) fitNetwork(o DataOptions) (*Landscape, error) {
	d := l.Data
	name := cmp.Or(o.Activation, Activations[0].Name)
	activation := slices.IndexFunc(Activations, func(a *Activation) bool { return a.Name == name })
	switch {
	case o.Model != "":
		return nil, refuse("hidden", "hidden and model replace each other: give only one")
	case activation < 0:
		return nil, refuse("activation", "takes tanh or relu")
	case len(o.Hidden) > MaxHiddenLayers || slices.Min(o.Hidden) < 1:
		return nil, refuse("hidden", "takes up to %d widths of 1 or more, such as 8,8", MaxHiddenLayers)
	}
	n := &Network{Activation: Activations[activation], Unit: 1}
	if !o.Raw {
		l.standardiseFor(n)
	}
	n.Widths = slices.Concat([]int{len(d.Features)}, o.Hidden, []int{1})
	switch {
	case len(d.Features) == 0:
		return nil, refuse("data", "no column varies but the target, so there is nothing to fit it to")
	case n.weights() > MaxWeights:
		return nil, refuse("hidden", "a %v network has %.0f weights and biases, and the most is %d",
			n, n.weights(), MaxWeights)
	}
	d.Network = n
	l.buildNetwork()
	l.Title = fmt.Sprintf("%v %s network for %s", n, n.Activation.Title, d.Table.Names[d.Target])
	if d.LossFunction.Classifies {
		l.Title += " = " + d.Classes[1]
	}
	if err := l.useBox(o.Box); err != nil {
		return nil, err
	}
	l.Radius = l.Box.radius()
	return l, nil
}

// standardiseFor centres and scales the features and, if it is a number, the target.
func (l *Landscape) standardiseFor(n *Network) {
	d := l.Data
	var kept []int
	for _, j := range d.Features {
		mean, deviation := moments(d.Table.Columns[j])
		if deviation == 0 {
			l.leaveOut(j, "it is constant, and each unit has its own bias")
			continue
		}
		kept, d.centre, d.unit = append(kept, j), append(d.centre, mean), append(d.unit, deviation)
	}
	d.Features = kept
	if !d.LossFunction.Classifies {
		mean, deviation := moments(d.Table.Columns[d.Target])
		n.Centre, n.Unit = mean, cmp.Or(deviation, 1)
	}
}

// signal is an input or the value of a unit.
type signal struct {
	name  string
	value formula.Expr
}

func (l *Landscape) buildNetwork() {
	d, n := l.Data, l.Data.Network
	var inputs []signal
	for k, j := range d.Features {
		inputs = append(inputs, signal{d.Table.Names[j], formula.Column(k)})
	}
	var weights []int
	// A unit's starting weights have the variance gain/fan-in, which keeps a signal's size from layer to layer.
	// An activation takes away about half of it.
	const hiddenGain = 2
	unit := func(name string, inputs []signal, gain float64) formula.Expr {
		reach := rounded(math.Sqrt(3 * gain / float64(len(inputs))))
		sum := formula.Const(0)
		for _, input := range inputs {
			weights = append(weights, l.Dim)
			sum = formula.Add(sum, formula.Mul(l.addAxis(input.name+" → "+name, reach), input.value))
		}
		return formula.Add(sum, l.addAxis("bias of "+name, rounded(1/math.Sqrt(float64(len(inputs))))))
	}
	for layer, width := range n.Hidden() {
		units := make([]signal, width)
		for u := range units {
			name := fmt.Sprintf("h%d.%d", layer+1, u+1)
			units[u] = signal{name, n.Activation.Of(unit(name, inputs, hiddenGain))}
		}
		inputs = units
	}
	// Unlike a factor, a divisor is not carried into the slope by every weight.
	scaled := formula.Div(unit("output", inputs, 1), formula.Const(1/n.Unit))
	d.names = l.Axes
	l.predict(formula.Add(scaled, formula.Const(n.Centre)), weights)
}

// addAxis adds a coordinate whose side of the box reaches so far from 0.
func (l *Landscape) addAxis(name string, reach float64) formula.Expr {
	l.Axes, l.Box = append(l.Axes, name), append(l.Box, Range{-reach, reach})
	l.Dim++
	return formula.Var(l.Dim - 1)
}

// unstandardiseNetwork turns the weights into those of the same network on the data's own units.
func (d *Data) unstandardiseNetwork(c []Coefficient) {
	n := d.Network
	for unit := range slices.Chunk(c[:n.Widths[1]*(n.Widths[0]+1)], n.Widths[0]+1) {
		for k, scale := range d.unit {
			unit[k].Value /= scale
			unit[len(unit)-1].Value -= float64(unit[k].Value * d.centre[k])
		}
	}
	output := c[len(c)-n.Widths[len(n.Widths)-2]-1:]
	for k := range output {
		output[k].Value *= n.Unit
	}
	output[len(output)-1].Value += n.Centre
}
