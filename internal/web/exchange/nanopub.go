package exchange

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"text/template"

	"stemma/internal/readings/view"
)

//go:embed nanopub.trig.tmpl
var nanopubText string

var (
	nanopubTemplate = template.Must(template.New("nanopub").Funcs(template.FuncMap{"iri": iri, "literal": literal}).Parse(nanopubText))
	notInIRI        = regexp.MustCompile("[\x00-\x20<>\"{}|^`\\\\]")
)

func iri(address string) string {
	return "<" + notInIRI.ReplaceAllStringFunc(address, func(char string) string { return fmt.Sprintf("%%%02X", char[0]) }) + ">"
}

// literal leans on JSON, whose escapes are all TriG's too.
func literal(text string) (string, error) {
	quoted, err := json.Marshal(text)
	return string(quoted), err
}

type nanopub struct {
	view.Assessment
	Address, Claim string
	Works          []string
}

// Nanopub writes the current assessment of a claim, which must have one, as the unsigned nanopublication at a path.
func (o Origin) Nanopub(to io.Writer, path string, claim view.Claim) error {
	assessment, _ := currentAssessment(claim)
	made := nanopub{Assessment: assessment, Address: string(o) + path + "#" + string(assessment.ID), Claim: o.claim(claim.ID)}
	for _, source := range sourcesOf(claim.Instances) {
		made.Works = append(made.Works, o.work(source))
	}
	return nanopubTemplate.Execute(to, made)
}
