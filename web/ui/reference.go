package ui

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/danielgtaylor/huma/v2"
)

// referenceRoutes shows the API's description as a page, which needs no script and no network.
func referenceRoutes(r routes, description *huma.OpenAPI) {
	r.page("/docs", func(context.Context, request) (templ.Component, error) { return referencePage(description), nil })
}

func sortedKeys[V any](values map[string]V) []string { return slices.Sorted(maps.Keys(values)) }

func operationsByGroup(description *huma.OpenAPI) map[string][]*huma.Operation {
	groups := map[string][]*huma.Operation{}
	for _, address := range sortedKeys(description.Paths) {
		item := description.Paths[address]
		for _, operation := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if operation != nil {
				groups[operation.Tags[0]] = append(groups[operation.Tags[0]], operation)
			}
		}
	}
	return groups
}

// field is a parameter, or a property of an object.
type field struct {
	Name, Description string
	Schema            *huma.Schema
	Required          bool
}

// parametersOf leaves out the headers, which all operations share.
func parametersOf(operation *huma.Operation) (fields []field) {
	for _, parameter := range operation.Parameters {
		if parameter.In != "header" {
			fields = append(fields, field{parameter.Name, parameter.Description, parameter.Schema, parameter.Required})
		}
	}
	return fields
}

func propertiesOf(schema *huma.Schema) (fields []field) {
	for _, name := range sortedKeys(schema.Properties) {
		fields = append(fields, field{name, schema.Properties[name].Description, schema.Properties[name], slices.Contains(schema.Required, name)})
	}
	return fields
}

func schemaName(schema *huma.Schema) string { return path.Base(schema.Ref) }

func constraintsOf(f field) string {
	var parts []string
	if f.Required {
		parts = append(parts, "required")
	}
	if len(f.Schema.Enum) > 0 {
		parts = append(parts, "one of "+strings.ReplaceAll(strings.Trim(fmt.Sprint(f.Schema.Enum), "[]"), " ", ", "))
	}
	if f.Schema.Minimum != nil && f.Schema.Maximum != nil {
		parts = append(parts, fmt.Sprint(*f.Schema.Minimum, " to ", *f.Schema.Maximum))
	}
	if f.Schema.Default != nil {
		parts = append(parts, fmt.Sprint("default ", f.Schema.Default))
	}
	return joined(parts...)
}
