package api

import (
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// file registers a download. Its finder gives the id to name the file after, and what writes it.
func file[In any](a *api, r route, mediaType string, find func(context.Context, *In) (id string, write operations.Writer, err error)) {
	r.method = http.MethodGet
	operation := r.operation()
	bare, _, _ := strings.Cut(mediaType, ";")
	operation.Responses = map[string]*huma.Response{"200": {Description: "The file", Content: map[string]*huma.MediaType{bare: {}}}}
	register(a, r, operation, func(ctx context.Context, _ readings.Caller, in *In) (*huma.StreamResponse, error) {
		id, write, err := find(ctx, in)
		return a.stream(ctx, mediaType, operations.FileName(id, "-"+path.Base(r.path)), write), err
	})
}

func (a *api) stream(ctx context.Context, mediaType, name string, write operations.Writer) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(reply huma.Context) {
		reply.SetHeader("Content-Type", mediaType)
		reply.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		if err := write(reply.BodyWriter()); err != nil {
			_ = a.Explain(ctx, err) // Logs the cause.
			// The status may have gone out, so only a broken connection can say that the file is not whole.
			panic(http.ErrAbortHandler)
		}
	}}
}

func (a *api) exportRoutes() {
	a.bibliographyRoutes("sources.bib", "bibtex", "BibTeX", exchange.BibTeXType, exchange.Origin.BibTeX)
	a.bibliographyRoutes("sources.json", "csl", "CSL-JSON", exchange.CSLType, exchange.Origin.CSL)
	a.tableRoutes("claims", exchange.Origin.ClaimsCSV)
	a.tableRoutes("readings", exchange.Origin.ReadingsCSV)
	a.annotationRoutes()

	file(a, route{path: "/sources/{id}/report.md", id: "get-source-report", summary: "Download a report of a source's claims and readings, as Markdown"}, exchange.MarkdownType,
		func(ctx context.Context, in *SourcePath) (string, operations.Writer, error) {
			source, instances, err := a.Sources.SourceAndInstances(ctx, in.ID)
			if err == nil {
				source.Alarms, err = a.Sources.SourceAlarms(ctx, source.ID)
			}
			return source.ID, func(to io.Writer) error { return operations.Origin(ctx).Report(to, source, instances) }, err
		})
	file(a, route{path: "/claims/{id}/overstated-by.csv", id: "get-overstatements-csv", summary: "Download a claim's overstatements as CSV"}, exchange.CSVType,
		func(ctx context.Context, in *KeyPath) (string, operations.Writer, error) {
			found, err := a.Lineage.OverstatedBy(ctx, in.ID)
			return string(in.ID), func(to io.Writer) error { return exchange.OverstatementsCSV(to, found) }, err
		})
	file(a, route{path: "/claims/{id}/nanopub.trig", id: "get-nanopub", summary: "Download a claim's assessment as a nanopublication"}, exchange.TriGType,
		func(ctx context.Context, in *KeyPath) (string, operations.Writer, error) {
			claim, err := a.Claims.Claim(ctx, in.ID)
			if err == nil && claim.Status == graph.Unassessed {
				err = operations.NewProblem(http.StatusNotFound, "This claim has no assessment yet, so there is nothing to publish.")
			} else if slices.ContainsFunc(claim.Assessments, func(a claims.Assessment) bool { return a.Current && a.Status != claim.Status }) {
				err = operations.NewProblem(http.StatusNotFound, "A ruling set this claim’s assessment aside, so there is nothing to publish until its steward writes another.")
			}
			return string(claim.ID), func(to io.Writer) error {
				return operations.Origin(ctx).Nanopub(to, Prefix+"/claims/"+string(claim.ID)+"/nanopub.trig", claim)
			}, err
		})
}

// exportName names a download after its collection. It refuses an unknown one before the file begins.
func (a *api) exportName(ctx context.Context, collection string) (string, error) {
	if collection == "" {
		return "stemma", nil
	}
	record, err := a.Collections.Find(ctx, collection)
	if err != nil {
		return "", err
	}
	return "stemma-" + record.Name, nil
}

func (a *api) bibliographyRoutes(name, id, format, mediaType string, write func(exchange.Origin, io.Writer, exchange.Sources) error) {
	file(a, route{path: "/exports/" + name, id: "export-" + id, summary: "Download every source as " + format}, mediaType,
		func(ctx context.Context, in *InCollection) (string, operations.Writer, error) {
			name, err := a.exportName(ctx, in.Collection)
			return name, func(to io.Writer) error { return write(operations.Origin(ctx), to, a.AllSources(ctx, in.Collection)) }, err
		})
	file(a, route{path: "/sources/{id}/citation" + path.Ext(name), id: "get-source-" + id, summary: "Download a source's facts as " + format}, mediaType,
		func(ctx context.Context, in *SourcePath) (string, operations.Writer, error) {
			source, _, err := a.Sources.SourceAndInstances(ctx, in.ID)
			return source.ID, func(to io.Writer) error {
				return write(operations.Origin(ctx), to, operations.Each(source.SourceSummary))
			}, err
		})
}

func (a *api) tableRoutes(name string, write func(exchange.Origin, io.Writer, exchange.Instances) error) {
	file(a, route{path: "/exports/" + name + ".csv", id: "export-" + name, summary: "Download all " + name + " as CSV"}, exchange.CSVType,
		func(ctx context.Context, in *InCollection) (string, operations.Writer, error) {
			name, err := a.exportName(ctx, in.Collection)
			return name, func(to io.Writer) error { return write(operations.Origin(ctx), to, a.AllInstances(ctx, in.Collection)) }, err
		})
	a.instanceFiles(name+".csv", name+"-csv", name+" as CSV", exchange.CSVType, func(origin exchange.Origin, to io.Writer, _ string, instances []instances.Instance) error {
		return write(origin, to, operations.Each(instances...))
	})
}

// instanceFiles offers a file of instances under a source and under a claim.
func (a *api) instanceFiles(name, id, what, mediaType string, write func(origin exchange.Origin, to io.Writer, path string, instances []instances.Instance) error) {
	file(a, route{path: "/sources/{id}/" + name, id: "get-source-" + id, summary: "Download a source's " + what}, mediaType,
		func(ctx context.Context, in *SourcePath) (string, operations.Writer, error) {
			source, instances, err := a.Sources.SourceAndInstances(ctx, in.ID)
			return source.ID, func(to io.Writer) error {
				return write(operations.Origin(ctx), to, Prefix+"/sources/"+url.PathEscape(source.ID)+"/"+name, instances)
			}, err
		})
	file(a, route{path: "/claims/{id}/" + name, id: "get-claim-" + id, summary: "Download, for one claim, the " + what}, mediaType,
		func(ctx context.Context, in *KeyPath) (string, operations.Writer, error) {
			claim, err := a.Claims.Claim(ctx, in.ID)
			return string(claim.ID), func(to io.Writer) error {
				return write(operations.Origin(ctx), to, Prefix+"/claims/"+string(claim.ID)+"/"+name, claim.Instances)
			}, err
		})
}

type annotationsInput struct {
	To             string `query:"to" maxLength:"2000" doc:"The source for annotations whose address names no stored one."`
	IncludePrivate bool   `query:"include_private" doc:"Publish also the annotations that are private, or in a private group."`
	RawBody        []byte `contentType:"application/octet-stream"`
}

func (a *api) annotationRoutes() {
	a.instanceFiles("annotations.jsonld", "annotations", "instances and readings as W3C Web Annotations", exchange.AnnotationType, exchange.Origin.Annotations)
	take := route{method: http.MethodPost, path: "/annotations", id: "import-annotations", summary: "Import W3C Web Annotations, or Hypothesis's JSON export", role: graph.RoleSteward}
	register(a, take, take.upload(exchange.MaxAnnotationBytes), func(ctx context.Context, caller readings.Caller, in *annotationsInput) (*reply[operations.AnnotationReport], error) {
		report, err := a.ImportAnnotations(ctx, caller, in.To, in.RawBody, in.IncludePrivate)
		return &reply[operations.AnnotationReport]{report}, err
	})
}
