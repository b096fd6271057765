package arxiv

import (
	"bytes"
	"context"
	"net/http"
	"regexp"

	"github.com/PuerkitoBio/goquery"

	"stemma/ingest/fetch"
	"stemma/segment/ident"
)

const maxAbstractBytes = 5 << 20

var withdrawalWords = regexp.MustCompile(`(?i)withdr[ae]w|retract`)

// MentionsWithdrawal reports whether an entry's words give reason to ask Withdrawal. They prove nothing:
// papers are about withdrawals, or replace withdrawn ones, and a real withdrawal may give only its cause.
func (e Entry) MentionsWithdrawal() bool {
	return withdrawalWords.MatchString(e.Comment) || withdrawalWords.MatchString(e.Abstract)
}

// Withdrawal gives arXiv's notice if the latest version of a paper is withdrawn, or else "".
// Only the abstract page says so; the API has no field for it.
func (c *Client) Withdrawal(ctx context.Context, id string) (string, error) {
	reply, err := c.Get(ctx, c.base+"/abs/"+ident.Arxiv{ID: id}.String(), maxAbstractBytes)
	if err != nil {
		return "", err
	}
	if reply.Status != http.StatusOK {
		return "", unexpected(reply)
	}
	return parseWithdrawal(reply.Body)
}

func parseWithdrawal(body []byte) (notice string, err error) {
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil || page.Find("#abs .title").Length() == 0 {
		return "", &fetch.Failure{Problem: "arXiv's answer is not the abstract page that was asked for", Passing: true}
	}
	if notice = tidy(page.Find("#abs > .error").Text()); !withdrawalWords.MatchString(notice) {
		return "", nil
	}
	return notice, nil
}
