package view

import (
	"strings"

	"stemma/graph"
)

var stanceWords = map[graph.Stance]struct{ does, noun, side string }{
	graph.Affirms:   {"Affirms the claim", "it", "Where affirmed"},
	graph.Denies:    {"Denies the claim", "the denial", "Where denied"},
	graph.Qualifies: {"Qualifies the claim", "the qualified form", "Where qualified"},
	graph.Poses:     {"Poses the claim as a question", "asking it", "Where only posed"},
	graph.Mentions:  {"Only mentions the claim", "the mention", "Where only mentioned"},
}

var verdictClauses = map[graph.Verdict]string{
	graph.Supports:               "and its evidence supports ",
	graph.Overstates:             "but overstates its evidence",
	graph.Understates:            "and understates its evidence",
	graph.AssertsWithoutEvidence: "but asserts this without evidence",
	graph.EvidenceNotShown:       "but its evidence is not shown",
	graph.ContradictsOwnEvidence: "but contradicts its own evidence",
	graph.Unclear:                "and its evidence is unclear",
}

// StanceWords say what a source does with a claim: "Denies the claim".
func StanceWords(stance graph.Stance) string { return stanceWords[stance].does }

// VerdictWords give a verdict with its stance, and can stand alone: "Denies the claim, and its evidence supports the denial".
func VerdictWords(stance graph.Stance, verdict graph.Verdict) string {
	words, known := stanceWords[stance]
	if !known {
		return VerdictName(stance, verdict)
	} else if verdict == graph.Supports {
		return words.does + ", " + verdictClauses[verdict] + words.noun
	}
	return words.does + ", " + verdictClauses[verdict]
}

// VerdictName is the short form, for places that have just named the stance: "Supports the denial".
func VerdictName(stance graph.Stance, verdict graph.Verdict) string {
	name := strings.ReplaceAll(string(verdict), "_", " ")
	if name == "" {
		return ""
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	takesObject := verdict == graph.Supports || verdict == graph.Overstates || verdict == graph.Understates
	if words, known := stanceWords[stance]; known && takesObject && stance != graph.Affirms {
		return name + " " + words.noun
	}
	return name
}

// SideName heads the verdicts of one stance: "Where denied".
func SideName(stance graph.Stance) string { return stanceWords[stance].side }
