package latex

import (
	"strings"

	"stemma/segment/format/latex/macro"
)

// units are siunitx's commonest. Any other is written by its name.
var units = map[string]string{
	"percent": "%", "per": "/", "squared": "²", "cubed": "³", "nano": "n", "micro": "µ", "milli": "m", "centi": "c", "kilo": "k", "mega": "M",
	"giga": "G", "tera": "T", "meter": "m", "metre": "m", "gram": "g", "kilogram": "kg", "second": "s", "minute": "min", "hour": "h", "kelvin": "K",
	"celsius": "°C", "degreeCelsius": "°C", "degree": "°", "liter": "L", "litre": "L", "mole": "mol", "hertz": "Hz", "watt": "W", "volt": "V",
	"joule": "J", "pascal": "Pa", "electronvolt": "eV", "byte": "B", "pm": "±", "times": "×", ",": " ",
}

// quantity writes siunitx's numbers, which are often what a citing sentence is checked for.
func (w *writer) quantity(s *macro.Stream, t token) bool {
	var layout string
	switch t.Text {
	case "num", "si", "unit":
		layout = "#"
	case "SI", "qty":
		layout = "# #"
	case "numrange":
		layout = "# to #"
	case "SIrange", "qtyrange":
		layout = "# to # #"
	case "nicefrac", "sfrac":
		layout = "#/#"
	default:
		return false
	}
	s.Option()
	var out strings.Builder
	for _, c := range layout {
		if c != '#' {
			out.WriteRune(c)
			continue
		}
		for _, part := range s.Argument() {
			if unit, ok := units[part.Text]; ok && part.Kind == macro.Command {
				out.WriteString(unit)
			} else if part.Kind != macro.Open && part.Kind != macro.Close {
				out.WriteString(part.Text)
			}
		}
	}
	w.put(t, strings.ReplaceAll(out.String(), " %", "%"))
	return true
}
