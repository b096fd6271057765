package lab

import (
	"encoding/json"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stemma/cmd/testenv/expect"
)

// Assistant calls tools through the official client.
type Assistant struct {
	t       *testing.T
	Session *sdk.ClientSession
}

// ConnectAssistant connects over any transport, until the test ends.
func ConnectAssistant(t *testing.T, transport sdk.Transport) Assistant {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	expect.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return Assistant{t: t, Session: session}
}

// Assistant connects over HTTP, with the user's token.
func (u *User) Assistant() Assistant {
	return ConnectAssistant(u.T, &sdk.StreamableClientTransport{Endpoint: u.API.URL + "/mcp", HTTPClient: u.API.WithToken()})
}

// Try calls a tool, which may fail.
func (a Assistant) Try(tool string, arguments Fields) (text string, failed bool) {
	a.t.Helper()
	result, err := a.Session.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	expect.NoError(a.t, err)
	text = result.Content[0].(*sdk.TextContent).Text
	if len(text) > 24_000 {
		a.t.Errorf("%s replied with %d bytes", tool, len(text))
	}
	return text, result.IsError
}

// ToolReply has the fields of all tools' replies.
type ToolReply struct {
	Source, State, Status, Text, Instance, Claim, Standing, By, Passage string
	Next                                                                int
	Hits, Instances, Passages, Sections, Ties                           []ToolReply
	ID, Title, Link, Fidelity, Quote                                    string
}

// Call calls a tool that has to succeed.
func (a Assistant) Call(tool string, arguments Fields) (reply ToolReply) {
	a.t.Helper()
	text, failed := a.Try(tool, arguments)
	if failed {
		a.t.Fatalf("%s failed: %s", tool, text)
	}
	var loose map[string]json.RawMessage
	expect.NoError(a.t, json.Unmarshal([]byte(text), &loose))
	if tool == "search" {
		delete(loose, "next") // a cursor there
	}
	again, _ := json.Marshal(loose)
	expect.NoError(a.t, json.Unmarshal(again, &reply))
	return reply
}

// Refused calls a tool that has to fail, and say why.
func (a Assistant) Refused(tool string, arguments Fields, why string) {
	a.t.Helper()
	text, failed := a.Try(tool, arguments)
	expect.Equal(a.t, tool+" failed", failed, true)
	expect.Contains(a.t, text, why)
}
