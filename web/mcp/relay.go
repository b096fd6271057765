package mcp

import (
	"context"
	"io"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stemma/web/operations"
)

// Reach runs call with the URL of a Stemma, and an HTTP client that bears the token for it.
// Adds says that the call adds a source, and so makes sense where there is no graph yet.
type Reach func(ctx context.Context, adds bool, call func(url string, client *http.Client) error) error

// Relay serves the tools on a pair of streams until the input ends. It reaches Stemma anew for each
// call, since an assistant keeps its servers running all day and must not hold the data folder that long.
func Relay(ctx context.Context, in io.Reader, out io.Writer, version string, reach Reach) error {
	server := newServer(&operations.Site{Version: version})
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			call, ok := request.(*sdk.CallToolRequest)
			if !ok {
				return next(ctx, method, request)
			}
			var result *sdk.CallToolResult
			err := reach(ctx, call.Params.Name == "add_source", func(url string, client *http.Client) (err error) {
				result, err = forward(ctx, &sdk.StreamableClientTransport{Endpoint: url + Path, HTTPClient: client, DisableStandaloneSSE: true}, version, call)
				return err
			})
			if err != nil {
				result = &sdk.CallToolResult{}
				result.SetError(err)
			}
			return result, nil
		}
	})
	return server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
}

func forward(ctx context.Context, transport sdk.Transport, version string, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "stemma", Version: version}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.CallTool(ctx, &sdk.CallToolParams{Name: call.Params.Name, Arguments: call.Params.Arguments})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
