package formula

import "strings"

// A glyph is a character of the formula in its plain form, and where it stood in the text.
type glyph struct {
	r  rune
	at int
}

var plainForms = map[rune]string{
	'−': "-", '–': "-", '—': "-", '‐': "-", '‑': "-",
	'×': "*", '·': "*", '⋅': "*", '∙': "*", '•': "*", '∗': "*",
	'÷': "/", '∕': "/", '⁄': "/", 'ˆ': "^",
	'≤': "<=", '≥': ">=", '≠': "!=", '≔': "=", '↦': "=>", '→': "=>", '…': "...",
	'∣': "|", '∥': "‖", 'Σ': "∑", 'Π': "∏", '“': `"`, '”': `"`,
	'ℎ': "h", 'ℯ': "e", 'ⅇ': "e", 'µ': "μ", 'ϕ': "φ", 'ϵ': "ε", 'ϑ': "θ",
	'½': "{1/2}", '⅓': "{1/3}", '⅔': "{2/3}", '¼': "{1/4}", '¾': "{3/4}", '⅛': "{1/8}",
	'\u200b': "", '\ufeff': "", '\u2061': "", '\u2062': " ", '$': " ",
}

var (
	superscripts = pairRunes("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏˣʸᵈᵀ", "0123456789+-()nikxydT")
	subscripts   = pairRunes("₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙ", "0123456789+-=ijkn")
)

// greekLetters are spelt out, so that α, \alpha and alpha are one slider.
var greekLetters = map[rune]string{
	'α': "alpha", 'β': "beta", 'γ': "gamma", 'δ': "delta", 'ε': "epsilon", 'ζ': "zeta", 'η': "eta",
	'θ': "theta", 'κ': "kappa", 'λ': "lambda", 'μ': "mu", 'ν': "nu", 'ξ': "xi", 'π': "pi", 'ρ': "rho",
	'σ': "sigma", 'τ': "tau", 'φ': "phi", 'χ': "chi", 'ψ': "psi", 'ω': "omega",
}

func isGreekName(name string) bool {
	for _, spelt := range greekLetters {
		if name == spelt {
			return true
		}
	}
	return false
}

func pairRunes(from, to string) map[rune]rune {
	pairs := map[rune]rune{}
	for i, r := range []rune(from) {
		pairs[r] = rune(to[i])
	}
	return pairs
}

// plainGlyphs rewrites typography in ASCII where it can: x² becomes x^{2}. Quoted names stay as they are.
func plainGlyphs(text string) []glyph {
	var out []glyph
	emit := func(s string, at int) {
		for _, r := range s {
			out = append(out, glyph{r, at})
		}
	}
	runes := []rune(text)
	script := func(at int, mark string, forms map[rune]rune) int {
		emit(mark+"{", at)
		for ; at < len(runes) && forms[runes[at]] != 0; at++ {
			emit(string(forms[runes[at]]), at)
		}
		emit("}", at-1)
		return at - 1
	}
	quoted := false
	for at := 0; at < len(runes); at++ {
		r := unstyled(runes[at])
		form, replaced := plainForms[r]
		switch {
		case r == '"' || form == `"`:
			quoted = !quoted
			emit(`"`, at)
		case quoted:
			emit(string(runes[at]), at)
		case strings.HasPrefix(form, "{") && at > 0 && isDigit(runes[at-1]):
			refuse(at, "a mixed number could be a sum or a product: write + or * before %c", r)
		case replaced:
			emit(form, at)
		case superscripts[r] != 0:
			at = script(at, "^", superscripts)
		case subscripts[r] != 0:
			at = script(at, "_", subscripts)
		default:
			emit(string(r), at)
		}
	}
	return out
}

// unstyled undoes the italic, bold and full-width alphabets that equation editors and PDFs paste.
func unstyled(r rune) rune {
	switch {
	case r >= '𝐀' && r <= '𝚣':
		return rune("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[(r-'𝐀')%52])
	case r >= '𝛼' && r <= '𝜔':
		return r - '𝛼' + 'α'
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	}
	return r
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }
