package mathml

import "strings"

// Signs maps each listed command of TeX, without its backslash, to the sign or the name that it prints.
func Signs() map[string]string {
	signs := map[string]string{}
	for entry := range strings.FieldsSeq(commandList) {
		sign, command, _ := strings.Cut(entry, "=")
		if name, ok := strings.CutPrefix(command, `\`); ok && signs[name] == "" {
			signs[name] = sign
		}
	}
	return signs
}
