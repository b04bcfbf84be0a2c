package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file writes TeX on one line of Unicode, for the window and for wherever the page has yet to typeset it.
// It keeps to the signs that the window's fonts have.

func pairs(list string) map[string]string {
	byName := map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		name, sign, _ := strings.Cut(pair, ":")
		byName[name] = strings.ReplaceAll(sign, "_", " ")
	}
	return byName
}

// signs are what commands stand for, with _ for a space. Any other, such as \sin, stands for its name.
var signs = pairs(`alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:θ iota:ι kappa:κ
	lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ
	Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω ell:ℓ nabla:∇ partial:∂ infty:∞ sum:∑ prod:∏ int:∫ top:⊤
	le:_≤_ leq:_≤_ ge:_≥_ geq:_≥_ ne:_≠_ neq:_≠_ lt:_<_ gt:_>_ approx:_≈_ sim:_∼_ equiv:_≡_ propto:_∝_ ll:_≪_ gg:_≫_
	in:_∈_ to:_→_ rightarrow:_→_ gets:_←_ leftarrow:_←_ mapsto:_↦_ Rightarrow:_⇒_ implies:_⇒_ pm:± times:× cdot:⋅
	circ:∘ ast:* star:* prime:′ dots:… ldots:… cdots:⋯ langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ mid:_|_
	|:‖ lVert:‖ rVert:‖ Vert:‖ lvert:| rvert:| vert:| quad:_ qquad:_ ,:_ ;:_ \:;_ !: left: right: big: Big: bigl: bigr:
	Bigl: Bigr: displaystyle: limits: mathrm: mathbf: mathit: mathcal: mathsf: boldsymbol: operatorname:`)

var (
	accents      = pairs("hat:\u0302 widehat:\u0302 tilde:\u0303 widetilde:\u0303 bar:\u0304 overline:\u0304")
	doubleStruck = strings.NewReplacer("R", "ℝ", "E", "𝔼")
	// texToken matches a command, or any other character. A space that only ends a command belongs to it.
	texToken = regexp.MustCompile(`(?s)\\[a-zA-Z]+(?: +\b)?|\\?.`)
)

// scripts are, for ^ and _, the characters that have a small form, and those forms.
var scripts = map[string][2][]rune{
	"^": {[]rune("0123456789+−=()nikjtT⊤*′"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏʲᵗᵀᵀ*′")},
	"_": {[]rune("0123456789+−=()aeoxhklmnpstij"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ")},
}

type texReader struct{ tokens []string }

func unicodeOf(tex string) string {
	r, text := texReader{texToken.FindAllString(tex, -1)}, ""
	for len(r.tokens) > 0 {
		text += r.group()
	}
	return strings.Join(strings.Fields(text), " ")
}

// group reads up to and past a closing brace.
func (r *texReader) group() (text string) {
	for len(r.tokens) > 0 && r.tokens[0] != "}" {
		text += r.item()
	}
	r.take()
	return text
}

func (r *texReader) take() (token string) {
	if len(r.tokens) > 0 {
		token, r.tokens = r.tokens[0], r.tokens[1:]
	}
	return token
}

func (r *texReader) argument() string {
	for len(r.tokens) > 0 && r.tokens[0] == " " {
		r.take()
	}
	return r.item()
}

func (r *texReader) item() string {
	token := r.take()
	switch token {
	case "{":
		return r.group()
	case "^", "_":
		return script(token, r.argument())
	case "-":
		return "−"
	case "~", "&":
		return " "
	}
	name, isCommand := strings.CutPrefix(token, `\`)
	if !isCommand {
		return token
	}
	return r.command(strings.TrimSpace(name))
}

func (r *texReader) command(name string) string {
	if sign, known := signs[name]; known {
		return sign
	}
	switch name {
	case "frac", "tfrac", "dfrac":
		return " " + bracketed(r.argument()) + "/" + bracketed(r.argument()) + " "
	case "sqrt":
		return "√" + bracketed(r.argument())
	case "mathbb":
		return doubleStruck.Replace(r.argument())
	case "text":
		return strings.ReplaceAll(r.argument(), "−", "-")
	case "begin", "end":
		r.item()
		return " "
	}
	if accent, known := accents[name]; known {
		return r.argument() + accent
	}
	if len(name) == 1 || len(r.tokens) == 0 || strings.Contains("(_^", r.tokens[0]) {
		return name
	}
	return name + " "
}

// bracketed puts brackets about all but one number or one sign with its scripts.
func bracketed(text string) string {
	text = strings.TrimSpace(text)
	isScript := func(r rune) bool { return unicode.In(r, unicode.Lm, unicode.No, unicode.Mn) }
	base := strings.TrimPrefix(strings.TrimRightFunc(text, isScript), "√")
	if utf8.RuneCountInString(base) <= 1 || strings.Trim(base, "0123456789.") == "" {
		return text
	}
	return "(" + text + ")"
}

// script writes a subscript or a superscript small, if each of its characters can be.
func script(mark, text string) string {
	var small []rune
	for _, r := range strings.ReplaceAll(text, " ", "") {
		i := slices.Index(scripts[mark][0], r)
		if i < 0 {
			return mark + bracketed(text)
		}
		small = append(small, scripts[mark][1][i])
	}
	return string(small)
}
