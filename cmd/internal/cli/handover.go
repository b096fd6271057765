package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"

	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/segment/reflist"
	"stemma/web/api"
	"stemma/web/client"
	"stemma/web/operations"
)

// submitter takes items to the server. It reads files itself: the server never opens a path.
type submitter struct {
	addOptions
	server *client.Client
	stdin  io.Reader
}

// handedOver is a work that the server has taken, or the reason why it has not.
type handedOver struct {
	name       string
	submission background.Submission
	warnings   []string
	err        error
}

// handOver gives one result, or one for each entry of a list.
func (c submitter) handOver(ctx context.Context, next item) []handedOver {
	handed := handedOver{name: next.name, err: next.err}
	switch {
	case next.err != nil:
	case next.isFile:
		return c.handOverFile(ctx, next.name)
	case c.to != "":
		handed.err = errors.New("only a file can be attached with --to")
	default:
		handed.submission, handed.err = client.Send[background.Submission](ctx, c.server, http.MethodPost, "/submissions", api.NewSubmission{Ref: next.name, Collection: c.collection})
	}
	return []handedOver{handed}
}

func (c submitter) handOverFile(ctx context.Context, path string) []handedOver {
	handed, fileName := handedOver{name: path}, filepath.Base(path)
	var data []byte
	if path == standardInput {
		handed.name, fileName = "standard input", ""
		data, handed.err = readLimited(c.stdin)
	} else {
		data, handed.err = readDocument(ctx, path)
	}
	switch _, isList := reflist.Recognise(fileName, data); {
	case handed.err != nil:
	case c.list || isList && c.to == "":
		var entries []handedOver
		if entries, handed.err = c.handOverList(ctx, handed.name, fileName, data); handed.err == nil {
			return entries
		}
	default:
		query := url.Values{"name": {cmp.Or(fileName, handed.name)}, "to": {c.to}, "collection": {c.collection}, "force": {strconv.FormatBool(c.force)}}
		handed.submission, handed.err = client.Upload[background.Submission](ctx, c.server, "/submissions/files", query, bytes.NewReader(data))
	}
	return []handedOver{handed}
}

// entryNameLength keeps a long title from hiding the message after it.
const entryNameLength = 60

func (c submitter) handOverList(ctx context.Context, name, fileName string, data []byte) (works []handedOver, err error) {
	if err := reflist.CheckSize(data); err != nil {
		return nil, err
	}
	query := url.Values{"name": {fileName}, "collection": {c.collection}}
	entries, err := client.Upload[view.List[operations.ListEntry]](ctx, c.server, "/submissions/lists", query, bytes.NewReader(data))
	for _, entry := range entries.Items {
		handed := handedOver{name: fmt.Sprintf("%s, line %d (%s)", name, entry.Line, segment.Shorten(entry.Text, entryNameLength)), warnings: entry.Warnings}
		if entry.Submission != nil {
			handed.submission = *entry.Submission
		} else {
			handed.err = errors.New(entry.Problem)
		}
		works = append(works, handed)
	}
	return works, err
}

// handOverReferences asks for the works that a source cites, and says how many it leaves.
func (c submitter) handOverReferences(ctx context.Context, bar *progress, source string) (works []handedOver) {
	path := "/sources/" + url.PathEscape(source) + "/references/fetch"
	fetched, err := client.Send[operations.FetchedReferences](ctx, c.server, http.MethodPost, path, api.ReferencesWanted{Limit: c.references})
	if err != nil {
		return []handedOver{{name: source, err: err}}
	}
	bar.remark(source, fmt.Sprintf("missing references: %d to fetch now, %d left, %d without an id or a link", len(fetched.Items), fetched.Left, fetched.Unfetchable))
	for _, submission := range fetched.Items {
		works = append(works, handedOver{name: submission.Name, submission: submission})
	}
	return works
}
