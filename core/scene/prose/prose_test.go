package prose_test

import (
	"strings"
	"testing"

	"mlsgd/core/scene/prose"
)

func TestTextWithoutMathematicsStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"costs $5", "from $5 to $6", "$5-$10, or US$7", "5$ or 6$", "a $ b $ c", "$", "$$", "<b>x_1</b> \\alpha",
	} {
		if got := prose.Parse(text); len(got) != 1 || len(got[0]) != 1 || got[0][0] != (prose.Span{Text: text}) {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func TestMathematicsInUnicode(t *testing.T) {
	for text, want := range map[string]string{
		`$x_{k+1} = x_k - \alpha \nabla f(x_k)$`:       "xₖ₊₁ = xₖ − α ∇f(xₖ)",
		`$\frac{\sqrt\kappa - 1}{\sqrt{\kappa} + 1}$`:  "(√κ − 1)/(√κ + 1)",
		`$\alpha \le \frac{2}{L}$, $10^{-6}$, $x^*$`:   "α ≤ 2/L, 10⁻⁶, x*",
		`$\|x\|^2 \in \mathbb{R}^n$ costs \$5`:         "‖x‖² ∈ ℝⁿ costs $5",
		`$\sin x + e^{-\mu t} + \lambda_{\max}$`:       "sin x + e^(−μt) + λₘₐₓ",
		"One\nline.\r\n\r\nSo $$ y = 2x $$ for $5.\n ": "One line.|So|y = 2x|for $5.",
	} {
		if got := strings.Join(prose.Parse(text).Lines(), "|"); got != want {
			t.Errorf("%s is %q, not %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a $\\frac{x^2}{\\hat y_}}$\n\n$$\\begin{x$$ \\$")
	f.Fuzz(func(t *testing.T, text string) {
		got := prose.Parse(text).String()
		if !strings.Contains(text, "$") && got != strings.Join(strings.Fields(text), " ") {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func TestOnlySoManyFormulasAreTypeset(t *testing.T) {
	text := prose.Parse(strings.Repeat("$x^2$\n\n", 201))
	if last := text[200][0]; text[199][0].TeX != "x^2" || last.TeX != "" || last.Text != "x²" {
		t.Errorf("the last two are %v", text[199:])
	}
}

func TestTheEndOfAVeryLongTextStaysPlain(t *testing.T) {
	text := prose.Parse(strings.Repeat("12345678\n\n", 2000) + strings.Repeat("$x$\n\n", 100_000))
	if rest := text[len(text)-1]; len(text) != 2001 || len(rest) != 1 || strings.Count(rest[0].Text, "$x$") != 100_000 {
		t.Errorf("%d paragraphs, the last of %d spans", len(text), len(rest))
	}
}
