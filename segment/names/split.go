package names

import "strings"

// Name is a person's name in parts. Anything else has only a Family.
type Name struct{ Given, Family, Suffix string }

// Split parts a name that is written with the family name last. Particles such as "van" go with the family name.
func Split(written string) Name {
	words := strings.Fields(strings.ReplaceAll(written, ",", " "))
	var suffix string
	if last := len(words) - 1; last > 1 && IsSuffix(words[last]) {
		words, suffix = words[:last], words[last]
	} else if strings.Contains(written, ",") {
		return Name{Family: written}
	}
	if len(words) < 2 || !IsPerson(strings.Join(words, " ")) {
		return Name{Family: written}
	}
	family := len(words) - 1
	for family > 1 && particles[words[family-1]] {
		family--
	}
	return Name{Given: strings.Join(words[:family], " "), Family: strings.Join(words[family:], " "), Suffix: suffix}
}
