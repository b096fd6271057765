// Package licence tells the open licences from all other terms. A wrong yes publishes someone's
// text, so a licence counts only if it is recognised as a whole, and never by a word in it.
package licence

import (
	"regexp"
	"slices"
	"strings"
)

const publicDomain = "Public domain"

var (
	address = regexp.MustCompile(`^(?:https?://)?(?:www\.)?creativecommons\.org/(?:licenses/(by(?:-nc|-nd|-sa|-nc-nd|-nd-nc|-nc-sa)?)|publicdomain/(zero|mark))` +
		`(?:/(\d\.\d)(?:/[a-z]{2,3})?)?(?:/(?:legalcode|deed)(?:\.[a-z_-]+)?)?/?(?:\?(?:ref|lang)=[\w.-]+)?$`)
	// written matches a name once shortForms has been applied to it.
	written = regexp.MustCompile(`^(?:(?:cc )+(?:license )?(by(?: nc| nd| sa| nc nd| nd nc| nc sa)?)|(?:cc )+(0)|public domain(?: mark| dedication)?)(?: license)?` +
		`(?: v?(\d\.\d))?(?: (?:international|unported|generic|universal|igo|us|united states|public domain dedication))*(?: public)?(?: license)?(?: v?(\d\.\d))?$`)
	shortForms = strings.NewReplacer(
		"creative commons", "cc", "ccby", "cc by", "cc0", "cc 0", "zero", "0", "attribution", "by", "licence", "license", "version ", "",
		"noncommercial", "nc", "non commercial", "nc", "sharealike", "sa", "share alike", "sa",
		"noderivatives", "nd", "no derivatives", "nd", "noderivs", "nd", "no derivs", "nd", "no derivative works", "nd")
	separators = regexp.MustCompile(`[\s\p{Z}\p{Pd}_]+`)
	// glossed matches a name that is followed by its short form or its address.
	glossed = regexp.MustCompile(`^([^()]+)\(([^()]+)\)( licen[sc]e)?$`)
)

// IsOpen reports whether all of what is stated is the name or address of a Creative Commons licence, or of the public domain.
func IsOpen(stated string) bool { return recognise(stated) != "" }

// Name writes an open licence as arXiv does, such as "CC BY-SA 4.0". It leaves any other terms as they are.
func Name(stated string) string {
	if name := recognise(stated); name != "" {
		return name
	}
	return stated
}

// longest is more than any name takes with its address.
const longest = 300

func recognise(stated string) string {
	if len(stated) > longest {
		return ""
	}
	stated = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(stated)), ".")
	if match := address.FindStringSubmatch(stated); match != nil {
		return nameOf(match[1], match[2] == "zero", match[3])
	}
	if match := glossed.FindStringSubmatch(stated); match != nil {
		if names := []string{recognise(match[1]), recognise(match[2])}; !slices.Contains(names, "") {
			return slices.Max(names) // the one with a version, or with more conditions
		}
		return ""
	}
	if match := written.FindStringSubmatch(shortForms.Replace(separators.ReplaceAllString(stated, " "))); match != nil {
		return nameOf(match[1], match[2] != "", max(match[3], match[4]))
	}
	return ""
}

func nameOf(conditions string, isZero bool, version string) string {
	switch {
	case conditions != "":
		return strings.TrimSpace("CC " + strings.ToUpper(strings.ReplaceAll(conditions, " ", "-")) + " " + version)
	case isZero:
		return strings.TrimSpace("CC0 " + version)
	}
	return publicDomain
}
