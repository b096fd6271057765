package anchor

import (
	_ "embed"
	"strings"

	"stemma/segment/english"
)

var (
	//go:embed tex.txt
	texFile    string
	texSymbols = readSymbols(texFile)

	intervalWords   = english.Set("anchor", "interval")
	dateWords       = english.Set("anchor", "date")
	casedSymbols    = english.Set("anchor", "cased-symbol")
	eitherCase      = english.Set("anchor", "either-case")
	restrictions    = english.Set("anchor", "restriction")
	doubts          = english.Set("anchor", "doubt")
	complementisers = english.Set("anchor", "complementiser")
	hiddenArguments = english.Set("anchor", "hidden-argument")
)

func readSymbols(file string) map[string]string {
	symbols := map[string]string{}
	for _, fields := range english.Lines(file) {
		for _, field := range fields {
			name, symbol, _ := strings.Cut(field, "=")
			symbols[name] = symbol
		}
	}
	return symbols
}
