package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/readings"
	"stemma/segment"
	"stemma/web/api"
	"stemma/web/operations"
	"stemma/web/receipts"
)

// answerRepeats carries a write out once for each idempotency key. The pages' script sends one with each form.
func answerRepeats(s *operations.Site) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request, ctx := c.Request(), c.Request().Context()
			key, writes := request.Header.Get(api.IdempotencyKey), request.Method != http.MethodGet && request.Method != http.MethodHead
			takesKey := strings.HasPrefix(request.URL.Path, api.Prefix) || strings.HasPrefix(request.Header.Get(echo.HeaderContentType), echo.MIMEApplicationForm)
			if key == "" || !writes || !takesKey || readings.CallerOf(ctx) == (readings.Caller{}) {
				return next(c)
			}
			body, err := io.ReadAll(http.MaxBytesReader(c.Response(), request.Body, segment.MaxBytes))
			if err != nil {
				return err
			}
			request.Body = io.NopCloser(bytes.NewReader(body))
			credential := cmp.Or(request.Header.Get(echo.HeaderAuthorization), request.Header.Get(echo.HeaderCookie))
			write, err := receipts.For(s.Graph, credential, key, []byte(request.Method+" "+request.URL.RequestURI()+"\n"), body)
			if err != nil {
				return err
			}
			earlier, repeated, err := write.Begin(ctx)
			if err != nil {
				return err
			}
			if repeated {
				c.Response().Header().Set("Idempotency-Replayed", "true")
				if earlier.Location != "" {
					c.Response().Header().Set(echo.HeaderLocation, earlier.Location)
				}
				return c.Blob(earlier.Status, earlier.Type, earlier.Body)
			}
			// A client that has hung up is the one that will ask again, so the write goes on to its end.
			ctx = context.WithoutCancel(ctx)
			c.SetRequest(request.WithContext(write.Mark(ctx, readings.CallerOf(ctx).Key())))
			held, err := hold(c, next)
			reply := receipts.Reply{Status: held.status, Type: held.Header().Get(echo.HeaderContentType), Location: held.Header().Get(echo.HeaderLocation), Body: held.body.Bytes()}
			if err := write.End(ctx, reply, err == nil && held.status < http.StatusBadRequest && !held.released); err != nil {
				s.Log.WarnContext(ctx, "a receipt was not kept", "error", err)
			}
			return cmp.Or(err, held.release())
		}
	}
}
