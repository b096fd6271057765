package tex

import (
	_ "embed" // for the tables of commands
	"maps"
	"strings"
	"sync"

	"stemma/segment/format/mathml"
)

var (
	//go:embed letters.txt
	letterTable string
	// signTable has what mathml does not list, since it writes only one command for each sign.
	//go:embed signs.txt
	signTable string
)

func readTable(table string) map[string]string {
	commands := map[string]string{}
	for pair := range strings.FieldsSeq(table) {
		name, text, _ := strings.Cut(pair[1:], ":")
		commands[name] = strings.TrimPrefix(text, "◌")
	}
	return commands
}

var (
	letters  = sync.OnceValue(func() map[string]string { return readTable(letterTable) })
	commands = sync.OnceValue(func() map[string]string {
		all := mathml.Signs()
		maps.Copy(all, letters())
		maps.Copy(all, readTable(signTable))
		maps.Copy(all, map[string]string{",": " ", ";": " ", ":": " ", " ": " ", "!": "", "quad": " ", "qquad": " "})
		return all
	})
)

// Letter gives the letter, sign or combining accent that a command of running text stands for.
func Letter(name string) (text string, known bool) {
	text, known = letters()[name]
	return text, known
}

// styles are the commands that only change how their argument looks.
var styles = strings.Fields(`text textrm textit textbf textsc textsf texttt textsl textnormal textup emph underline mbox hbox url ensuremath
	mathrm mathit mathbf mathsf mathtt mathcal mathscr mathfrak mathbb mathop mathbin mathrel boldsymbol bm operatorname`)

var blackboard = map[string]string{"C": "ℂ", "E": "𝔼", "N": "ℕ", "P": "ℙ", "Q": "ℚ", "R": "ℝ", "Z": "ℤ"}

// scripts gives, for ^ and _, the characters that Unicode can raise or lower, and what they become.
var scripts = map[byte]struct{ from, to []rune }{
	'^': {[]rune("0123456789+-−=()inT′∘*†"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿᵀ′°*†")},
	'_': {[]rune("0123456789+-−=()aeijkmnptx"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₘₙₚₜₓ")},
}
