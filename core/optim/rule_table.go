package optim

// ruleEntry is a built-in update rule.
type ruleEntry struct {
	name, title, family string
	fullBatchTitle      string
	scaling             Scaling
	text                string
	// defaults are those of its constants that differ from the usual ones.
	defaults map[string]float64
	// meanings say what its names stand for, where usualMeanings do not.
	meanings    map[string]string
	searches    bool   // a line search may take the place of its rate
	temperature string // the constant that is one, if any
	budgeted    bool   // it takes a budget unless it is given steps
}

const (
	moments = "m = b1*m + (1 - b1)*g\ns = b2*s + (1 - b2)*g^2\n"
	mhat    = "mhat = m/(1 - b1^(k + 1))\n"
	shat    = "shat = s/(1 - b2^(k + 1))\n"
)

// ruleTable lists the built-in rules, the default first. They follow Optax and PyTorch.
var ruleTable = []ruleEntry{
	{
		name: "sgd", title: "SGD", fullBatchTitle: "GD", family: Gradient, scaling: ByGradient,
		text: "x = x - rate*g", searches: true,
	},
	{
		name: "momentum", title: "Momentum", family: Gradient, scaling: ByMomentum,
		text: "v = mu*v + g\nx = x - rate*v",
	},
	{
		name: "nesterov", title: "Nesterov", family: Gradient, scaling: ByMomentum,
		text: "v = mu*v + g\nx = x - rate*(g + mu*v)",
	},
	{
		// Without eps, a particle that reached a minimum exactly would divide 0 by 0.
		name: "sam", title: "SAM", family: Gradient, scaling: ByGradient,
		defaults: map[string]float64{"eps": 1e-12},
		text:     "y = x + rho*g/(norm(g) + eps)\nx = x - rate*grad(y)",
		meanings: map[string]string{"y": "a point uphill from x", "rho": "how far uphill it looks"},
	},
	{
		name: "adagrad", title: "Adagrad", family: Adaptive, scaling: ByRootSteps,
		text:     "s = s + g^2\nx = x - rate*(g/(sqrt(s) + eps))",
		defaults: map[string]float64{"eps": 1e-10},
		meanings: map[string]string{"s": "the sum of g² so far"},
	},
	{
		name: "rmsprop", title: "RMSprop", family: Adaptive, scaling: ByLength,
		text:     "s = b2*s + (1 - b2)*g^2\nx = x - rate*g/(sqrt(s) + eps)",
		defaults: map[string]float64{"b2": 0.99},
	},
	{
		name: "adadelta", title: "Adadelta", family: Adaptive, scaling: ByCreep,
		text: "s = rho*s + (1 - rho)*g^2\nd = g*sqrt((u + eps)/(s + eps))\n" +
			"u = rho*u + (1 - rho)*d^2\nx = x - rate*d",
		defaults: map[string]float64{"rho": 0.9, "eps": 1e-6},
		meanings: map[string]string{
			"d": "g in the units of x", "u": "the running mean of d²", "rho": "the share of s and u that is kept",
		},
	},
	{
		name: "adam", title: "Adam", family: Adaptive, scaling: ByLength,
		text: moments + mhat + shat + "x = x - rate*mhat/(sqrt(shat) + eps)",
	},
	{
		name: "adamw", title: "AdamW", family: Adaptive, scaling: ByLength,
		text: moments + mhat + shat + "x = x - rate*(mhat/(sqrt(shat) + eps) + wd*x)",
	},
	{
		name: "nadam", title: "NAdam", family: Adaptive, scaling: ByLength,
		text: moments + "mhat = b1*m/(1 - b1^(k + 2)) + (1 - b1)*g/(1 - b1^(k + 1))\n" + shat +
			"x = x - rate*mhat/(sqrt(shat) + eps)",
		meanings: map[string]string{"mhat": "m one step ahead, corrected for its start at 0"},
	},
	{
		name: "radam", title: "RAdam", family: Adaptive, scaling: ByLateLength,
		text: moments + mhat + shat + "L = 2/(1 - b2) - 1\nn = L - 2(k + 1)*b2^(k + 1)/(1 - b2^(k + 1))\n" +
			"r = where(n < 5, 0, sqrt((n - 4)(n - 2)*L/((L - 4)(L - 2)*n)))\n" +
			"x = x - rate*where(n < 5, mhat, r*mhat/(sqrt(shat) + eps))",
		meanings: map[string]string{
			"n": "how many gradients s is worth", "L": "the limit of n", "r": "the damping while s rests on few",
		},
	},
	{
		name: "lion", title: "Lion", family: Adaptive, scaling: ByLength,
		text:     "c = b1*m + (1 - b1)*g\nm = b2*m + (1 - b2)*g\nx = x - rate*(sign(c) + wd*x)",
		defaults: map[string]float64{"b2": 0.99, "wd": 0},
		meanings: map[string]string{
			"c": "a blend of m and g", "b1": "the share of m in c", "b2": "the share of m that is kept",
		},
	},
	{
		name: "prodigy", title: "Prodigy", family: Adaptive, scaling: ByFactor,
		text: "x0 = where(k == 0, x, x0)\nd = max(d, d0)\na = rate*d*sqrt(1 - b2^(k + 1))/(1 - b1^(k + 1))\n" +
			"m = b1*m + (1 - b1)*d*g\ns = b2*s + (1 - b2)*(d*g)^2\n" +
			"p = sqrt(b2)*p + a*d*dot(g, x0 - x)\nq = sqrt(b2)*q + a*d*g\n" +
			"d = where(p > 0, max(d, p/sum(abs(q))), d)\nx = x - a*m/(sqrt(s) + d*eps)",
		meanings: map[string]string{
			"x0": "where the layer began", "d": "the estimated distance from x0 to the minimum", "a": "the step size",
			"m": "the running mean of d·g", "s": "the running mean of (d·g)²",
			"p": "the progress away from x0", "q": "a weighted sum of g",
		},
	},
	{
		name: "langevin", title: "Langevin", family: Global, scaling: ByGradient, budgeted: true, temperature: "T",
		text:     "t = T*(1 - (k + 1)/K)^2\nx = x - rate*g + sqrt(2*rate*t)*noise",
		defaults: map[string]float64{"T": 1},
		meanings: map[string]string{"t": "the temperature", "T": "the first temperature"},
	},
}

// usualMeanings are those of the names that most built-in rules share.
var usualMeanings = map[string]string{
	"v": "the velocity", "m": "the running mean of g", "s": "the running mean of g²",
	"mhat": "m corrected for its start at 0", "shat": "s corrected for its start at 0",
	"mu": "the share of v that is kept", "b1": "the share of m that is kept", "b2": "the share of s that is kept",
	"eps": "a guard against dividing by 0", "wd": "the weight decay", "d0": "the first guess at d",
}
