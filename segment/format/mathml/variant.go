package mathml

import "strings"

// alphabet is where one style of letters and digits starts among Unicode's mathematical characters.
type alphabet struct {
	capitals, digits rune
	// early pairs each letter that Unicode encoded before the rest with its character.
	early string
}

// alphabets are found by their mathvariant.
var alphabets = map[string]alphabet{
	"bold":            {capitals: '𝐀', digits: '𝟎'},
	"italic":          {capitals: '𝐴', early: "hℎ"},
	"bold-italic":     {capitals: '𝑨', digits: '𝟎'},
	"script":          {capitals: '𝒜', early: "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"},
	"bold-script":     {capitals: '𝓐', digits: '𝟎'},
	"fraktur":         {capitals: '𝔄', early: "CℭHℌIℑRℜZℨ"},
	"double-struck":   {capitals: '𝔸', digits: '𝟘', early: "CℂHℍNℕPℙQℚRℝZℤ"},
	"sans-serif":      {capitals: '𝖠', digits: '𝟢'},
	"bold-sans-serif": {capitals: '𝗔', digits: '𝟬'},
	"monospace":       {capitals: '𝙰', digits: '𝟶'},
}

// inVariant spells text in the letters of a mathvariant, since MathML Core knows no variant but "normal".
func inVariant(text, variant string) string {
	letters, ok := alphabets[variant]
	if !ok {
		return text
	}
	return strings.Map(letters.spell, text)
}

func (a alphabet) spell(r rune) rune {
	const lettersPerCase = 26
	if _, after, found := strings.Cut(a.early, string(r)); found && r <= 'z' {
		return []rune(after)[0]
	}
	switch {
	case 'A' <= r && r <= 'Z':
		return a.capitals + r - 'A'
	case 'a' <= r && r <= 'z':
		return a.capitals + lettersPerCase + r - 'a'
	case '0' <= r && r <= '9' && a.digits != 0:
		return a.digits + r - '0'
	default:
		return r
	}
}
