package mathml

import "strings"

// alphabet is where one style of letters and digits starts among Unicode's mathematical characters.
type alphabet struct {
	capitals, digits rune
	// early pairs each letter that Unicode encoded before the rest with its character.
	early string
}

func alphabetOf(variant string) (alphabet, bool) {
	switch variant {
	case "bold":
		return alphabet{capitals: '𝐀', digits: '𝟎'}, true
	case "italic":
		return alphabet{capitals: '𝐴', early: "hℎ"}, true
	case "bold-italic":
		return alphabet{capitals: '𝑨', digits: '𝟎'}, true
	case "script":
		return alphabet{capitals: '𝒜', early: "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"}, true
	case "bold-script":
		return alphabet{capitals: '𝓐', digits: '𝟎'}, true
	case "fraktur":
		return alphabet{capitals: '𝔄', early: "CℭHℌIℑRℜZℨ"}, true
	case "double-struck":
		return alphabet{capitals: '𝔸', digits: '𝟘', early: "CℂHℍNℕPℙQℚRℝZℤ"}, true
	case "sans-serif":
		return alphabet{capitals: '𝖠', digits: '𝟢'}, true
	case "bold-sans-serif":
		return alphabet{capitals: '𝗔', digits: '𝟬'}, true
	case "monospace":
		return alphabet{capitals: '𝙰', digits: '𝟶'}, true
	default:
		return alphabet{}, false
	}
}

// inVariant spells text in the letters of a mathvariant, since MathML Core knows no variant but "normal".
func inVariant(text, variant string) string {
	letters, ok := alphabetOf(variant)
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
