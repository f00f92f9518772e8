package mcpserver

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAMalformedLineIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- New(Options{}).Run(t.Context(), Transport(in, out)); out.Close() }()
	const ping = `{"jsonrpc":"2.0","id":9,"method":"ping"}`
	lines := bufio.NewScanner(answers)
	for _, c := range []struct{ line, want string }{
		{`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{}}}`, `"id":1,"result"`},
		{`{"jsonrpc":`, `"id":null,"error":{"code":-32700`},
		{`{"id":2,"method":"ping"}`, `"id":2,"error":{"code":-32600`},
		{ping + ping, `-32700`},
		{`[` + ping + `]`, `one message on each line`},
		{`7`, `-32600`},
		{strings.Repeat(" ", mcp.DefaultMaxLineLength) + ping, `too long`},
		{"\r\n " + ping + " \r", `"id":9,"result"`},
	} {
		if _, err := io.WriteString(requests, c.line+"\n"); err != nil || !lines.Scan() || !strings.Contains(lines.Text(), c.want) {
			t.Fatalf("to %.60q: got %q (%v), want %s", c.line, lines.Text(), err, c.want)
		}
	}
	requests.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
