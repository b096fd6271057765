package anchor

import (
	_ "embed"
	"strings"

	"stemma/segment/english"
)

var (
	//go:embed words.txt
	wordFile string
	//go:embed tex.txt
	texFile string

	lists      = readLists(wordFile)
	texSymbols = readSymbols(texFile)
)

type listName string

const (
	intervalWords   listName = "interval"
	dateWords       listName = "date"
	unitSymbols     listName = "unit"
	unitPrefixes    listName = "unit-prefix"
	plainWords      listName = "plain-word"
	casedSymbols    listName = "cased-symbol"
	eitherCase      listName = "either-case"
	restrictions    listName = "restriction"
	doubts          listName = "doubt"
	complementisers listName = "complementiser"
	hiddenArguments listName = "hidden-argument"
)

type listEntry struct {
	list listName
	word string
}

func (name listName) has(word string) bool { return lists[listEntry{name, word}] }

func readLists(file string) map[listEntry]bool {
	entries := map[listEntry]bool{}
	for _, fields := range english.Lines(file) {
		for _, word := range fields[1:] {
			entries[listEntry{listName(fields[0]), word}] = true
		}
	}
	return entries
}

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
