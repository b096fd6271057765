package e2e

import (
	"net/http"

	"stemma/cmd/testenv/lab"
)

func status(u *lab.User, path string) int {
	reply, _ := u.Raw(http.MethodGet, path, "")
	return reply.StatusCode
}
