package cli_test

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"stemma/cmd/testenv/lab"
	"stemma/readings/sources"
	"stemma/readings/view"
)

// citationsOf reads every page of a work's citations.
func citationsOf(u *lab.User, id, direction string, limit int) (all []sources.Citation) {
	u.T.Helper()
	for cursor := ""; ; {
		page := lab.Get[view.List[sources.Citation]](u, fmt.Sprintf("/sources/%s/citations?direction=%s&limit=%d&cursor=%s", url.PathEscape(id), direction, limit, cursor))
		if all, cursor = append(all, page.Items...), page.Next; cursor == "" {
			return all
		}
	}
}

func citedIDs(u *lab.User, id, direction string) string {
	u.T.Helper()
	var ids []string
	for _, citation := range citationsOf(u, id, direction, 2) {
		ids = append(ids, regexp.MustCompile(`^(src|sha256).*`).ReplaceAllString(citation.ID, "$1"))
	}
	if direction == "in" {
		slices.Sort(ids)
	}
	return strings.Join(ids, " ")
}
