package ui

import (
	"context"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stemma/readings"
	"stemma/readings/assist/model/local"
	"stemma/web/operations"
)

const localModelsPath = "/models"

type localModelsKey struct{}

func (p pages) localModelRoutes(r routes) {
	r.router.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			// Only a request that draws a page pays for looking at the disk.
			c.SetRequest(c.Request().WithContext(context.WithValue(c.Request().Context(), localModelsKey{}, p.LocalModels)))
			return next(c)
		}
	})
	r.page(localModelsPath, func(_ context.Context, r request) (templ.Component, error) {
		return localModelsPage(p.LocalModels(r.caller)), nil
	})
}

// modelsBanner shows a download on every page. What may last for months stands only on a few.
func modelsBanner(ctx context.Context) templ.Component {
	look, ok := ctx.Value(localModelsKey{}).(func(readings.Caller) operations.LocalModels)
	if !ok {
		return templ.NopComponent
	}
	switch models, path := look(readings.CallerOf(ctx)), here(ctx).Path; {
	case path == localModelsPath, models.State == local.StateDownloading:
		return modelsNotice(models)
	case models.State != local.StateReady && models.State != local.StateOff && slices.Contains([]string{"/", "/add", "/jobs"}, path):
		return modelsNotice(models)
	}
	return templ.NopComponent
}

func modelsTone(state local.State) string {
	switch state {
	case local.StateReady:
		return "good"
	case local.StateFailed:
		return "wary"
	}
	return "mild"
}
