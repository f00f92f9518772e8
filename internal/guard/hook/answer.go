package hook

import "encoding/json"

// Assistant is the sender of a call. It is told by the input, since some assistants run the others' hooks too.
type Assistant uint8

// The assistants. Input that says nothing of its sender is answered as Claude Code's.
const (
	Claude Assistant = iota
	Cursor
	Gemini
	Copilot
)

func sender(envelope object) Assistant {
	switch event := envelope.first("hook_event_name"); {
	case envelope["cursor_version"] != nil, event == "beforeShellExecution", event == "beforeReadFile", event == "beforeMCPExecution":
		return Cursor
	case event == "BeforeTool":
		return Gemini
	case envelope["toolName"] != nil, envelope["timestamp"] != nil:
		return Copilot
	}
	return Claude
}

// CursorAllow is what a failClosed hook of Cursor's must print to let a call through. No other pass prints anything.
const CursorAllow = `{"permission":"allow"}` + "\n"

// Refusal is what goes on standard output, beside exit status 2 and the reason on standard error.
// Claude Code and Gemini CLI want nothing there; the other two show the agent only a reason that comes as JSON.
func (a Assistant) Refusal(reason string) string {
	quoted, _ := json.Marshal(reason)
	switch text := string(quoted); a {
	case Cursor:
		return `{"permission":"deny","user_message":` + text + `,"agent_message":` + text + "}\n"
	case Copilot:
		// The command line reads the outer fields and VS Code the inner ones.
		decision := `"permissionDecision":"deny","permissionDecisionReason":` + text
		return `{` + decision + `,"hookSpecificOutput":{"hookEventName":"PreToolUse",` + decision + "}}\n"
	}
	return ""
}
