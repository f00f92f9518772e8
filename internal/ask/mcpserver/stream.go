package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Transport talks over a pair of streams. It answers a malformed line itself, since the SDK would end the session.
func Transport(in io.Reader, out io.Writer) mcp.Transport {
	shared := &sharedWriter{out: out}
	screened := &screen{in: bufio.NewReader(in), out: shared}
	return &mcp.IOTransport{Reader: io.NopCloser(screened), Writer: shared, MaxLineLength: -1}
}

// sharedWriter keeps the SDK's lines and the screen's apart.
type sharedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *sharedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*sharedWriter) Close() error { return nil }

// screen passes on the lines that the SDK can take.
type screen struct {
	in      *bufio.Reader
	out     io.Writer
	pending []byte
	// batches is true in a session of a version of the protocol that has them.
	batches bool
}

func (s *screen) Read(into []byte) (int, error) {
	for len(s.pending) == 0 {
		line, err := s.readLine()
		if len(line) == 0 && err != nil {
			return 0, err
		}
		if fault := s.check(line); fault == nil {
			s.pending = append(bytes.TrimSpace(line), '\n')
		} else if err := s.refuse(line, fault); err != nil {
			return 0, err
		}
	}
	n := copy(into, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// readLine keeps little more of a line than shows that it is too long.
func (s *screen) readLine() (line []byte, err error) {
	for {
		part, err := s.in.ReadSlice('\n')
		if len(line) <= mcp.DefaultMaxLineLength {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func (s *screen) check(line []byte) *jsonrpc.Error {
	invalid := func(why any) *jsonrpc.Error {
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("invalid request: %.200s", why)}
	}
	text := bytes.TrimSpace(line)
	messages := []json.RawMessage{text}
	switch {
	case len(line) > mcp.DefaultMaxLineLength:
		return invalid("the line is too long")
	case len(text) == 0:
		return nil
	case !json.Valid(text):
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON"}
	case text[0] == '[':
		if messages = nil; !s.batches || json.Unmarshal(text, &messages) != nil || len(messages) == 0 {
			return invalid("send one message on each line")
		}
	}
	seen := map[jsonrpc.ID]bool{}
	for _, raw := range messages {
		message, err := jsonrpc.DecodeMessage(raw)
		if err != nil {
			return invalid(err)
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if seen[request.ID] {
				return invalid("two requests have one id")
			}
			seen[request.ID] = true
			s.noteVersion(request)
		}
	}
	return nil
}

func (s *screen) noteVersion(request *jsonrpc.Request) {
	var params mcp.InitializeParams
	if request.Method == "initialize" && json.Unmarshal(request.Params, &params) == nil {
		s.batches = params.ProtocolVersion == "2024-11-05" || params.ProtocolVersion == "2025-03-26"
	}
}

func (s *screen) refuse(line []byte, fault *jsonrpc.Error) error {
	var request struct{ ID json.RawMessage }
	_ = json.Unmarshal(line, &request) // An id that cannot be read is answered as null.
	if len(request.ID) > 0 && bytes.ContainsAny(request.ID[:1], "[{tf") {
		request.ID = nil
	}
	return json.NewEncoder(s.out).Encode(struct {
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   *jsonrpc.Error  `json:"error"`
	}{"2.0", request.ID, fault})
}
