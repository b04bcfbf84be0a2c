package landscape

import "math"

// An entry is one built-in function.
type entry struct {
	name, title string
	formula     string
	plane       string // a plainer text for two dimensions, if there is one
	minDim      int    // the fewest dimensions of a formula that takes any number; 0 for the others
	box         Box    // one Range for all coordinates, or one each
	params      []Param
	minima      [][]float64 // a point with too few coordinates repeats its last
	minimum     float64
	radius      float64
}

var table = []entry{
	{
		name: "x-sin-x", title: "x² + 10x sin x", formula: "x^2 + 10x sin(x)", box: around(50),
		minima: [][]float64{{4.7240572810530175}, {-4.7240572810530175}}, minimum: -24.92063976829251, radius: 1.5,
	},
	{
		name: "rastrigin-himmelblau", title: "Rastrigin + Himmelblau", box: around(2),
		formula: "(20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)) + (((x+3)^2 + y - 9)^2 + (x + (y+2)^2 - 4)^2)",
		minima:  [][]float64{{0, 0}}, radius: 0.1,
	},
	{
		name: "quadratic", title: "Quadratic", minDim: 2, box: around(10),
		formula: "sum(gamma^((i-1)/(n-1)) x_i^2, i=1..n)/2", plane: "(x^2 + gamma y^2)/2",
		params: []Param{{Name: "gamma", Label: "Condition γ", Value: 10, Min: 1, Max: 1000, Log: true}},
		minima: [][]float64{{0}}, radius: 0.1,
	},
	{
		name: "exponentials", title: "Three exponentials", box: Box{{-2, 1}, {-1, 1}},
		formula: "exp(x + 3y - 0.1) + exp(x - 3y - 0.1) + exp(-x - 0.1)",
		minima:  [][]float64{{-math.Ln2 / 2, 0}}, minimum: 2.5592666966582156, radius: 0.03,
	},
	{
		name: "rosenbrock", title: "Rosenbrock", minDim: 2, box: around(2),
		formula: "sum(100(x_{i+1} - x_i^2)^2 + (1 - x_i)^2, i=1..n-1)", plane: "(1 - x)^2 + 100(y - x^2)^2",
		minima: [][]float64{{1}}, radius: 0.1,
	},
	{
		name: "beale", title: "Beale", box: Box{{-1, 4}, {-1.5, 1.5}},
		formula: "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
		minima:  [][]float64{{3, 0.5}}, radius: 0.1,
	},
	{
		name: "himmelblau", title: "Himmelblau", formula: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", box: around(5),
		minima: [][]float64{
			{3, 2}, {-2.805118086952745, 3.131312518250573},
			{-3.779310253377747, -3.283185991286169}, {3.584428340330492, -1.848126526964404},
		},
		radius: 0.1,
	},
	{
		name: "rastrigin", title: "Rastrigin", minDim: 1, box: around(5.12),
		formula: "10n + sum(x_i^2 - 10cos(2pi x_i))", minima: [][]float64{{0}}, radius: 0.1,
	},
	{
		name: "ackley", title: "Ackley", minDim: 1, box: around(10),
		formula: "20 + e - 20exp(-0.2sqrt(sum(x_i^2)/n)) - exp(sum(cos(2pi x_i))/n)",
		minima:  [][]float64{{0}}, radius: 0.2,
	},
	{
		name: "griewank", title: "Griewank", minDim: 1, box: around(20),
		formula: "1 + sum(x_i^2)/4000 - prod(cos(x_i/sqrt(i)))", minima: [][]float64{{0}}, radius: 0.5,
	},
	{
		name: "levy", title: "Levy", minDim: 1, box: around(10),
		formula: "sin(pi(x_1 + 3)/4)^2 + sum(((x_i - 1)/4)^2 (1 + 10sin(pi(x_i + 3)/4 + 1)^2), i=1..n-1)" +
			" + ((x_n - 1)/4)^2 (1 + sin(pi(x_n + 3)/2)^2)",
		minima: [][]float64{{1}}, radius: 0.2,
	},
	{
		name: "saddle", title: "Saddle", formula: "x^2 - y^2 + y^4/2", box: around(1.6),
		minima: [][]float64{{0, 1}, {0, -1}}, minimum: -0.5, radius: 0.05,
	},
	{
		// A product, so that the needle's tip is exactly 0 at exactly (2, 0).
		name: "needle", title: "Needle beside a basin", minDim: 1, box: around(4),
		formula: "(1 + ((x_1 + 1.5)^2 + sum(x_i^2, i=2..n))/10) (1 - exp(-((x_1 - 2)^2 + sum(x_i^2, i=2..n))/(2w^2)))",
		plane:   "(1 + ((x + 1.5)^2 + y^2)/10) (1 - exp(-((x - 2)^2 + y^2)/(2w^2)))",
		params:  []Param{{Name: "w", Label: "Needle width", Value: 0.25, Min: 0.05, Max: 1, Log: true}},
		minima:  [][]float64{{2, 0}}, radius: 0.1,
	},
}

func around(half float64) Box { return Box{{-half, half}} }
