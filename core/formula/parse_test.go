package formula_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"mlsgd/core/formula"
	"mlsgd/core/simd"
)

func valuesAt(t *testing.T, point []float64, outputs ...formula.Expr) []float64 {
	t.Helper()
	columns, err := simd.Evaluate(outputs, slices.Collect(slices.Chunk(point, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(columns...)
}

func agrees(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }

func TestReferenceFormulas(t *testing.T) {
	var file struct {
		Cases []struct {
			Scene struct {
				Formula string
				Dim     int
			}
			At, Gradient []float64
			Value        float64
		}
	}
	text, err := os.ReadFile("testdata/formulas.json")
	if err = errors.Join(err, json.Unmarshal(text, &file)); err != nil || len(file.Cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, c := range file.Cases {
		p, err := formula.Parse(c.Scene.Formula, formula.Options{Dim: c.Scene.Dim})
		if err != nil {
			t.Errorf("%s: %v", c.Scene.Formula, err)
			continue
		}
		got, want := valuesAt(t, c.At, append(formula.Gradient(p.F, p.Dim), p.F)...), append(c.Gradient, c.Value)
		if !slices.EqualFunc(got, want, agrees) {
			t.Errorf("%s: got %v, want %v", c.Scene.Formula, got, want)
		}
	}
}

const x, y, z = 0.7, -1.3, 0.4

// Each group is one function, as computed by package math, in the ways that people write it.
var spellings = []struct {
	want  float64
	texts []string
}{
	{x*x + 3*y*y, []string{
		"x^2+3y^2", "z = x.^2 + 3.*y.^2;", "@(x,y) x.^2+3*y.^2", "f = @(v) v(1)^2 + 3*v(2)^2", "x[0]**2 + 3*x[1]**2",
		"x[1]^2 + 3x[2]^2", "x0^2 + 3x1^2", "x₁² + 3x₂²", "𝑥² + 3𝑦²", "ｘ＾２＋３ｙ＾２", "f(x_1, x_2) = x_1^2 + 3x_2^2",
		"lambda x, y: x**2 + 3*y**2", "f = lambda p: p[0]**2 + 3*p[-1]**2", "(x, y) => x*x + 3*y*y", "J(θ) = θ_0^2 + 3θ_1^2",
		"const f = (a, b) => { return Math.pow(a, 2) + 3 * b ** 2; };",
		"function f(x, y) {\n  // a bowl\n  return x*x + 3*y*y;\n}",
		"import numpy as np\n\ndef f(x: float, y: float, k=3) -> float:\n" +
			"    return np.square(x) + k*np.power(y, 2)  # a bowl",
		"def f(p):\n    x, y = p\n    square = x*x\n    return square + 3*y*y", "f[x_, y_] := x^2 + 3 y^2", "f(u,v)=u^2+3v^2",
		`$f(x,y) = x^{2} + 3\,y^{2}.$`, `\[ \left( x^2 \right) + 3 \cdot y^2 \]`,
		`J(\theta_0, \theta_1) = \theta_0^2 + 3\theta_1^2`,
		`\begin{equation} f_{2}(\mathbf{x}) = \mathbf{x}_1^2 + 3x_2^2 \end{equation}`, "`x^2 + 3y^2`",
		"```python\nx**2 + 3*y**2\n```",
		"c = [1, 3]; sum(c_i x_i^2)", "sum((2i-1) x_i^2, i=1..2)", "a = 3\nx^2\n + a y^2", "z = f(x, y) = xx + 3yy",
		"f(y, x) = y^2 + 3x^2",
		`{\displaystyle f(x,y)=x^{2}+3y^{2}.}`, "minimise f(x, y) = x^2 + 3y^2", `\min_{x,y} x^2 + 3y^2`, "min (x^2) + 3y^2",
		"def f(x):\n    v = x[0]\n    v **= 2\n    v += 3*x[1]**2\n    return v",
		"v = y^2; v *= 1 + 5; v /= 3 - 1; v -= 1 - x^2; v += 1",
		"x^2 + 3y^2 + 0*sum(x^k, k=1..3)", "dot([x, y], [x, 3y])", "f(x1, ..., xn) = x1^2 + 3x2^2",
		"3w2^2 + w1^2", "θ_0^2 + 3θ_1^2", "u^2 + 3v^2", "=POWER(x,2)+3*y^2+SIN(PI())", "([x, y]) => x*x + 3*y*y",
		`f({\boldsymbol {x}}) = x_1^2 + 3x_2^2`, "Math.pow(x, 2) + 3*y*y // a bowl",
	}},
	{10 * x * math.Sin(x), []string{"10x sin x", "10xsinx", "10xsin(x)", "10 x Sin[x]", `10x\sin x`,
		`10x\operatorname{sin}{x}`, "10·x·sin x", "torch.sin(x)*x*10", "(10*x*x.sin())"}},
	{math.Pow(math.Sin(x), 2) * math.Cos(2*math.Pi*y), []string{
		"sin^2 x cos 2πy", "sin²x cos(2piy)", `\sin^{2}(x)\cos 2\pi y`, "sin(x)^2 cos(math.tau*y)", "Sin[x]^2 Cos[2 Pi y]",
		"sin^2(x)*Math.cos(2*Math.PI*y)",
	}},
	{math.Hypot(x, y), []string{
		"√(x²+y²)", `\sqrt{x^2+y^2}`, "hypot(x, y)", "np.linalg.norm(x)", "‖x‖", `\|x\|_2`, "||x||", "norm([x, y])",
		"(x @ x)^½", "sqrt(sum(x.^2))",
		`\sqrt{\sum_{i=1}^{n} x_i^2}`, `\sqrt{\sum_i x_i^2}`, "√(∑xᵢ²)", "Sqrt[Sum[x[[i]]^2, {i, 1, n}]]",
		"sqrt(sum(xi**2 for xi in x))",
		"sqrt(sum([x[i]**2 for i in range(len(x))]))", "(x**2).sum().sqrt()", "sqrt(n mean(x^2))",
		`\sqrt{\sum_{i=0}^{d-1} x_i^2}`,
	}},
	{100*(y-x*x)*(y-x*x) + (1-x)*(1-x), []string{
		"sum(100.0*(x[1:]-x[:-1]**2.0)**2.0 + (1-x[:-1])**2.0)",
		`\sum_{i=1}^{n-1} \left[100(x_{i+1}-x_i^2)^2 + (1-x_i)^2\right]`,
		"sum(i=1..n-1, 100(x(i+1) - x(i)^2)^2 + (1 - x(i))^2)",
	}},
	{math.Cos(x) * math.Cos(y/math.Sqrt2),
		[]string{`\prod_{i=1}^n \cos\left(\frac{x_i}{\sqrt{i}}\right)`, "prod(cos(x_j/√j))"}},
	{x * x / 2, []string{"1/2 x^2", "½x²", `\frac12x^2`, `\frac{x^2}2`, ".5x^2", "5e-1x^2", "x^2÷2", "--x^2/2",
		"x^2*2^-1"}},
	{x * math.Exp(-x*x), []string{"xe^-x^2", "xe^{-x^2}", "x E^(-x^2)", `x\mathrm{e}^{-x^2}`, "x exp(-x²)",
		"x*np.e**-x**2"}},
	{math.Abs(math.Abs(y) - x), []string{"||y| - x|", `\left|\lvert y\rvert - x\right|`, "Abs[Abs[y]-x]", "|x - |y||"}},
	{x * -y, []string{"|x||y|", "|x| |y|", "-x1x2", "x*-y", "-x_1x_2"}},
	{x, []string{
		"x > y ? x : y", "x if y < 0 else y", "np.where(x >= 0, x, y)", "If[x ≤ 0, y, x]", "x*(0 < x < 1)",
		`\max\{x, y, 0\}`, "relu(x)",
		"x < 0 || y < 0 ? x : 0", "x*(x != y && x == x)", "x*(x > 0 and y < 0)", "clip(x, y, 1)", "x heaviside(x)",
		"sin(sin^-1 x)", "max(x)",
	}},
	{math.Log2(x), []string{"log2(x)", "log_2 x", `\log_{2}(x)`, "math.log(x, 2)", "Log[2, x]", "ln x / ln 2", "log₂x"}},
	{math.Atan2(y, x), []string{"atan2(y, x)", "np.arctan2(y, x)", "ArcTan[x, y]", `\tan^{-1}(y/x)`}},
	{math.Cbrt(y), []string{"∛y", `\sqrt[3]{y}`, "cbrt y"}},
	{-2, []string{"⌊y⌋", `\lfloor y \rfloor`, "y // 1", "-⌈-y⌉", "trunc(y) - 1", "round(y) + sgn(y)"}},
	{0.7, []string{"y % 1", "mod(y, 1)", "Math.abs(y % 2) - 0.6"}},
	{math.Asinh(y) + math.Acosh(1+x) + math.Atanh(x), []string{"asinh(y) + arccosh(1+x) + artanh x"}},
	{1/math.Cos(x) + 1/math.Tan(y) + 1/math.Cosh(x), []string{"sec x + cot y + sech x"}},
	{1/(1+math.Exp(-y)) + math.Log1p(math.Exp(y)),
		[]string{"sigmoid(y) + softplus(y)", "1/(2 + expm1(-y)) + log1p(exp(y))"}},
	{math.Sin(x * x), []string{"sin x^2", "sin x²"}},
	{math.Sin(2*x) + x*x*y, []string{"sin2x + x^2y", "sin 2x + x²y"}},
	{x*x + y*y + z*z, []string{"x^2+y^2+z^2", "x1^2+x2^2+x3^2", `\sum_{i=1}^3 x_i^2`, "x[0]^2 + x[1]^2 + x[2]^2"}},
}

func TestSpellings(t *testing.T) {
	for _, group := range spellings {
		var texts []string
		var outputs []formula.Expr
		for _, text := range group.texts {
			if p, err := formula.Parse(text, formula.Options{}); err != nil || p.Letters != nil {
				t.Errorf("%s: %+v, %v", text, p, err)
			} else {
				texts, outputs = append(texts, text), append(outputs, p.F)
			}
		}
		for i, got := range valuesAt(t, []float64{x, y, z}, outputs...) {
			if !agrees(got, group.want) {
				t.Errorf("%s = %v, want %v", texts[i], got, group.want)
			}
		}
	}
}

func TestNamesAndTerms(t *testing.T) {
	for _, c := range []struct {
		text          string
		dim           int
		axes, letters string
		terms         int
	}{
		{"y = ax^2 + bx + c", 0, "x", "a b c", 2},
		{"1 + (x + y) - 2 - (x - y)^2", 0, "x y", "", 2},
		{"(x + y)", 3, "x1 x2 x3", "", 1},
		{`αx + \alpha y + alpha`, 0, "x y", "alpha", 2},
		{"amp*sin(freq*x + phase) + x_max + learning_rate", 0, "x", "amp freq phase x_max learning_rate", 1},
		{"(x - x0)^2 + (y - y_0)^2 + x_c", 0, "x y", "x0 y0 x_c", 2},
		{"a(x - 1)^2 + sigma*(x) + sigma x + th^2 + x(x)", 0, "x", "a sigma t h", 4},
		{"(y - y1)(y - y2) + x", 0, "x y", "y1 y2", 2},
		{"x2^2 + x_3", 0, "x1 x2 x3", "", 2},
		{"x^n + z", 0, "x", "n z", 1},
		{"x + y + z", 2, "x y", "z", 2},
		{"10n + sum(x_i^2) + d", 4, "x1 x2 x3 x4", "d", 1},
		{`\sum_{k=1}^N \sin(kx)/k`, 0, "x", "N", 1},
		{"f(u, v; a) = a u + x", 0, "u v", "a x", 1},
		{"f(w) = w[0] + w[2]", 0, "w0 w1 w2", "", 2},
	} {
		p, err := formula.Parse(c.text, formula.Options{Dim: c.dim})
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		if strings.Join(p.Axes, " ") != c.axes || p.Dim != len(p.Axes) || strings.Join(p.Letters, " ") != c.letters ||
			len(p.Terms) != c.terms {
			t.Errorf("%s: axes %v, letters %v, %d terms", c.text, p.Axes, p.Letters, len(p.Terms))
		}
		if v := valuesAt(t, []float64{x, y, z, 2}, p.F, formula.Sum(p.Terms...)); !agrees(v[0], v[1]) {
			t.Errorf("%s = %v, but its terms sum to %v", c.text, v[0], v[1])
		}
	}
}

// In each text, § marks the place that the error must point at.
var mistakes = map[string]string{
	"§":                        "formula ends",
	"x^2 +§":                   "expected a number, a name",
	"x + §* y":                 `not "*"`,
	"(x + y§":                  `")" to close "("`,
	"x² + y§)":                 "expected an operator",
	"(x + y§]":                 `")"`,
	"x §2":                     "expected an operator",
	"0§,5x":                    "decimals with a point",
	"x^2 + y^2 §= 1":           "equation",
	"x + §erfc(x)":             "not a known function",
	"§max x^2":                 "put a minus",
	"np.§float64(x)":           "not a known function",
	"x + §y(2)":                "a subscript or a factor",
	"§sinn(x)":                 "did you mean sin?",
	"2§sqtr(x)":                "did you mean sqrt?",
	"1 + §f(x)":                "not a known function",
	"§sinc(x)":                 "write the one you mean",
	"sin §+ x":                 "the argument of sin",
	"§sin(x, y)":               "takes 1 argument, not 2",
	"§atan2(x)":                "takes 2 arguments",
	"1/2§x":                    "a/(bc)",
	"x/2§(y+1)":                "a/(bc)",
	"e^2§x":                    "exponent ends",
	"2^x§y":                    "exponent ends",
	"sin x§/2":                 "argument of sin ends",
	"sin§2(x)":                 "a factor, a power or a base",
	"√2§x":                     "root ends",
	"2§½x":                     "mixed number",
	"§|2|x|-1|":                "two ways",
	"x2 + §y2":                 "y^2",
	"(x-x0)(x-§x1)":            "coordinate or a slider",
	"(§σ(x) - 0.8)^2":          "sigmoid(...)",
	`§\sigma(2x + 1)`:          "sigma*(...)",
	"§J0(x)":                   "not available",
	"§J_1(3x)":                 "not available",
	"x + §h(x)":                "h*(...)",
	"§tg x":                    "write tan(...)",
	"x + §tgx":                 "write tan(...)",
	"§sen^2 x":                 "write sin(...)",
	"§lg x":                    "log10 or log2",
	"(x-2)^2 §subject to x>3":  "set box",
	"x^2 §on [0, 1]":           "set box",
	"x §squared":               "not words",
	"3§x2+2x+1":                "x^2 or x_2",
	"§x4 - 3x2":                "x^4 or x_4",
	"x^2 + 3§y2":               "y^2 or y_2",
	"x^§T x":                   "transposes",
	"x + §1e999":               "too large",
	"x§!":                      "no meaning",
	`x + §\int x`:              `\int is not known`,
	"x^2 §// a bowl":           "comment or divide",
	"x^2 §% bowl":              "comment or divide",
	"§rosenbrock":              "in x, y or x1..xn",
	`\sum_i x_i^2 - cos(x_§i)`: "no sum runs over i",
	"sum(§x_{i+1} - x_i)":      "give the sum limits",
	"§x + sum(x^2)":            "vector of 2 numbers",
	"x[§y]":                    "whole number",
	"§x5000":                   "at most 1000 dimensions",
	"§sum(x^k, k=1..1e8)":      "more than 100000 operations",
}

func TestMistakesArePointedAt(t *testing.T) {
	for marked, want := range mistakes {
		text, place := strings.Replace(marked, "§", "", 1), slices.Index([]rune(marked), '§')
		_, err := formula.Parse(text, formula.Options{})
		if bad := new(formula.Error); !errors.As(err, &bad) || bad.Position != place || !strings.Contains(bad.Message, want) {
			t.Errorf("%s: got %v, want %q at character %d", text, err, want, place+1)
		}
	}
}

func TestDimMustFitTheFormula(t *testing.T) {
	for text, want := range map[string]string{"x1 + x4": "dim is 3", "x[1] + x[2]": "from 0 or from 1"} {
		if _, err := formula.Parse(text, formula.Options{Dim: 3}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	texts := []string{
		strings.Repeat("x+", formula.MaxLength) + "x",
		"sum(sum(sum(x_i x_j x_k, k=1..999), j=1..999), i=1..999)",
		"x" + strings.Repeat(".abs()", 200), "x" + strings.Repeat("@x", 200),
	}
	for _, nest := range []string{"(", "sin ", "x^", "√", `\frac `, "|", "x?1:", "∑", "x_", "x[", "sin^"} {
		texts = append(texts, strings.Repeat(nest, 200)+"x")
	}
	for _, text := range texts {
		_, err := formula.Parse(text, formula.Options{})
		if err == nil || text[:2] != "x_" && !strings.Contains(err.Error(), "at most") &&
			!strings.Contains(err.Error(), "more than") {
			t.Errorf("%.20s: got %v", text, err)
		}
	}
	for _, text := range []string{strings.Repeat("x+", formula.MaxLength/2-1) + "x",
		strings.Repeat("0<(", 90) + "x" + strings.Repeat(")<2", 90)} {
		if _, err := formula.Parse(text, formula.Options{}); err != nil {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}

func TestErrorFunction(t *testing.T) {
	p, err := formula.Parse("erf(x)", formula.Options{})
	if err != nil {
		t.Fatal(err)
	}
	points := []float64{0, 1e-300, 1e300, math.Inf(-1)}
	for a := -7.0; a < 7; a += 0.01 {
		points = append(points, a)
	}
	got, err := simd.Evaluate(append(formula.Gradient(p.F, 1), p.F), [][]float64{points})
	if err != nil {
		t.Fatal(err)
	}
	for i, a := range points {
		slope := 2 / math.SqrtPi * math.Exp(-a*a)
		if !(math.Abs(got[1][i]-math.Erf(a)) < 2e-15 && math.Abs(got[0][i]-slope) < 1e-13) {
			t.Errorf("erf(%v) = %v with slope %v, want %v and %v", a, got[1][i], got[0][i], math.Erf(a), slope)
		}
	}
}

func TestEIsAParameterOfAModel(t *testing.T) {
	for text, want := range map[string]string{
		"A*exp(-E/x)": "A E", "d x + e": "d e", "a e^(-x) + e": "a e", "a*np.e**x + pow(e, x) + Math.E": "a",
	} {
		p, err := formula.Parse(text, formula.Options{Inputs: map[string]formula.Expr{"x": formula.Var(0)}})
		if err != nil || strings.Join(p.Letters, " ") != want {
			t.Errorf("%s: got %+v, %v", text, p, err)
		} else if got := valuesAt(t, []float64{x}, p.F)[0]; want == "a" && !agrees(got, 2*math.Exp(x)+math.E) {
			t.Errorf("%s = %v", text, got)
		}
	}
}

func TestTwoLettersAreOneParameterOfAModel(t *testing.T) {
	p, err := formula.Parse("Vmax*S/(Km + S) + bS",
		formula.Options{Inputs: map[string]formula.Expr{"S": formula.Column(0)}})
	if err != nil || strings.Join(p.Letters, " ") != "Vmax Km b" {
		t.Errorf("got %+v, %v", p, err)
	}
}
