package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mlsgd/core/formula"
	"mlsgd/core/landscape"
	"mlsgd/core/numeric"
)

// Summary is all that is reported of one fit. Every number in it is finite.
type Summary struct {
	Coefficients []Coefficient `json:"coefficients"` // in the data's units; none for a network
	Digits       int           `json:"digits"`       // the significant digits in them that reproduce the curve
	Train        *Score        `json:"train"`
	Test         *Score        `json:"test,omitempty"` // on the rows held out, if the fit is defined on them
	Warnings     []Warning     `json:"warnings"`
}

// Coefficient is one fitted number.
type Coefficient struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Error is the standard error. Only a converged fit by squares or logistic loss with no ridge has one.
	Error *float64 `json:"error,omitempty"`
}

// Warning is a reason not to take a fit at face value.
type Warning struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// The kinds of warning, which also serve as short labels.
const (
	Separable       = "separable"
	NotConverged    = "not converged"
	ExplainsNothing = "explains nothing"
	OnEdge          = "on the edge"
	Undetermined    = "undetermined"
)

// Summarise judges the fit at a point of a landscape that has data. It gives nil if the fit is not finite there.
// The bounds are nil unless the fit is kept within them.
func Summarise(l *landscape.Landscape, bounds landscape.Box, theta []float64) (*Summary, error) {
	d := l.Data
	train, err := scoreOf(d, theta)
	if err != nil || !numeric.Finite(train.Loss) {
		return nil, err
	}
	s := &Summary{Coefficients: []Coefficient{}, Train: train, Warnings: []Warning{}}
	if d.Test != nil {
		s.Test, err = scoreOf(d.Test, theta)
		if err != nil {
			return nil, err
		}
		if !numeric.Finite(s.Test.Loss) {
			s.Test = nil
		}
	}
	if d.Network != nil {
		return s, s.checkExplains(d, 0)
	}
	for _, c := range d.Coefficients(theta) {
		if !numeric.Finite(c.Value) {
			return nil, nil
		}
		s.Coefficients = append(s.Coefficients, Coefficient{Name: c.Name, Value: c.Value})
	}
	return s, s.examine(d, bounds, theta)
}

func (s *Summary) warn(kind, format string, args ...any) {
	s.Warnings = append(s.Warnings, Warning{kind, fmt.Sprintf(format, args...)})
}

// examine fills in the digits, the standard errors and the warnings.
func (s *Summary) examine(d *landscape.Data, bounds landscape.Box, theta []float64) error {
	slopes, err := slopesAt(d, theta)
	if err != nil {
		return err
	}
	s.Digits = slopes.digits(s.Coefficients, scaleOfPrediction(d))
	if bounds.OnEdge(theta) {
		s.warn(OnEdge, "The fit lies on the edge of the box that it is kept in, and may be better beyond.")
		return nil
	}
	if d.Separable || d.Ridge == 0 && s.Train.Accuracy != nil && *s.Train.Accuracy == 1 {
		s.warn(Separable, "The classes can be parted without a mistake, so the loss has no minimum: "+
			"it falls towards 0 as the coefficients grow, and only their ratios matter. "+
			"With a ridge above 0 there is one best fit.")
		return nil
	}
	excess, err := s.checkConverged(d, theta)
	if err != nil || excess > 0.01 {
		return err
	}
	if err := s.checkExplains(d, len(theta)); err != nil {
		return err
	}
	if d.Ridge == 0 && (d.LossFunction == landscape.Squares || d.LossFunction == landscape.Logistic) {
		s.addErrors(d, slopes)
	}
	return nil
}

// checkConverged polishes the fit a little, and gives the share by which that lowers its loss.
func (s *Summary) checkConverged(d *landscape.Data, theta []float64) (excess float64, err error) {
	const trials, tolerance = 8, 1e-6
	now, err := meanOver(d, d.Loss, len(theta), theta)
	if err != nil {
		return 0, err
	}
	polished, err := d.Solver().Solve(d.Rows, theta, trials)
	if err != nil {
		return 0, err
	}
	// A fit that is right to this share of the target's spread is exact for any purpose.
	exact, err := constantLoss(d)
	exact = 1e-12*exact + d.Rounding()
	if fall := now[0] - polished.Value(); fall > exact {
		excess = fall / now[0]
	}
	if excess > tolerance {
		s.warn(NotConverged, "The fit has not converged: its loss is %.7g, and %.7g can be reached from there.",
			now[0], polished.Value())
	}
	return excess, err
}

// checkExplains compares the fit with the best constant, by the likelihood ratio test at about the 5% level.
func (s *Summary) checkExplains(d *landscape.Data, parameters int) error {
	constant, err := constantLoss(d)
	if err != nil || !(constant > d.Rounding()) {
		return err
	}
	rows := float64(d.Count)
	var statistic float64
	switch d.LossFunction {
	case landscape.Logistic:
		statistic = 2 * rows * (constant - s.Train.Loss)
	case landscape.Squares:
		statistic = rows * math.Log(constant/s.Train.Loss)
	default:
		statistic = 2 * rows * math.Log(constant/s.Train.Loss)
	}
	freedom := float64(max(parameters-1, 1))
	if statistic < freedom+2*math.Sqrt(2*freedom) && s.Train.Loss > constant/2 {
		s.warn(ExplainsNothing,
			"The fit explains no more than chance would: its loss is %.4g, and a constant's is %.4g.",
			s.Train.Loss, constant)
	}
	return nil
}

// constantLoss is that of the best prediction that reads no feature, or nearly so for Huber's loss.
func constantLoss(d *landscape.Data) (float64, error) {
	target := d.Table.Columns[d.Target]
	best := stat.Mean(target, nil)
	switch d.LossFunction {
	case landscape.Logistic:
		best = math.Log(best / (1 - best))
	case landscape.Absolute, landscape.Huber:
		best = stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(target)), nil)
	}
	losses, err := meanOver(d, d.LossFunction.Of(formula.Var(0), d.TargetCell()), 1, []float64{best})
	if err != nil {
		return 0, err
	}
	return losses[0], nil
}

// addErrors gives the usual standard errors: the noise's deviation times the roots of the diagonal of (JᵀJ)⁻¹.
func (s *Summary) addErrors(d *landscape.Data, slopes slopes) {
	variance := 1.0 // the logistic loss's weights hold it
	if d.LossFunction == landscape.Squares {
		variance = 2 * s.Train.Loss * float64(d.Count) / float64(d.Count-len(s.Coefficients))
	}
	if !numeric.Finite(variance) {
		return
	}
	var vague []string
	for i, spread := range slopes.spreads() {
		c := &s.Coefficients[i]
		c.Error = numeric.FiniteOrNil(spread * math.Sqrt(variance/float64(d.Count)))
		if c.Error == nil || *c.Error > 100*math.Abs(c.Value) && *c.Error*slopes.sizes[i] > scaleOfPrediction(d) {
			vague = append(vague, c.Name)
		}
	}
	if vague != nil {
		s.warn(Undetermined, "The data do not determine %s: very different values fit as well.",
			strings.Join(vague, ", "))
	}
}

func targetVariance(d *landscape.Data) float64 {
	return stat.PopVariance(d.Table.Columns[d.Target], nil)
}

// scaleOfPrediction is a change in it that matters.
func scaleOfPrediction(d *landscape.Data) float64 {
	deviation := math.Sqrt(targetVariance(d))
	if deviation == 0 {
		return math.Abs(d.Table.Columns[d.Target][0])
	}
	return deviation
}
