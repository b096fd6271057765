package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/web/api"
)

// tagReplies lets programs and feed readers ask whether a reply has changed. The tag is weak, since compression varies.
func tagReplies(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if request.Method != http.MethodGet || !strings.HasPrefix(request.URL.Path, api.Prefix) && !strings.HasSuffix(c.Path(), ".atom") {
			return next(c)
		}
		held, err := hold(c, next)
		if err == nil && held.status == http.StatusOK && !held.released {
			sum := sha256.Sum256(held.body.Bytes())
			tag := fmt.Sprintf(`"%x"`, sum[:16])
			held.Header().Set("ETag", "W/"+tag)
			if known := strings.Join(request.Header.Values("If-None-Match"), ","); known == "*" || strings.Contains(known, tag) {
				held.status = http.StatusNotModified
				held.body.Reset()
			}
		}
		return cmp.Or(err, held.release())
	}
}
