// Package hook reads what the assistants send to a pre-tool hook, and answers each in its own way.
package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"estate/internal/guard/change"
	"estate/internal/guard/shell"
	"estate/stacks/decode"
)

// MaxInput is the size in bytes of the largest call that is read.
const MaxInput = 32 << 20

// Call is a tool call in terms that belong to no assistant.
type Call struct {
	Assistant   Assistant
	Event, Tool string
	// Dir is the working folder and Roots are the folders that the session was opened on, if the assistant says.
	Dir   string
	Roots []string

	Script string
	// ScriptDir is where the script starts, if not in Dir.
	ScriptDir string
	Dialect   shell.Dialect
	// Reads may hold globs.
	Reads    []string
	Searches []Search
	Changes  []change.Change
	// External is the name of an MCP tool, as lower-case words with "_" between them, and Query the SQL given to it.
	External, Query string
	// Sent is the text that the tool passes on, other than scripts and changes.
	Sent string
}

// object is a JSON object as encoding/json gives it. No two assistants agree on a field's name or type.
type object map[string]any

// text returns the first of the named fields that holds a string.
func (o object) text(names ...string) (string, bool) {
	for _, name := range names {
		if text, ok := o[name].(string); ok {
			return text, true
		}
	}
	return "", false
}

func (o object) first(names ...string) string {
	text, _ := o.text(names...)
	return text
}

func (o object) object(name string) object {
	fields, _ := o[name].(map[string]any)
	return fields
}

func (o object) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return o[name] != nil })
}

// all returns every string in the named fields, which may be lists.
func (o object) all(names ...string) (texts []string) {
	for _, name := range names {
		list, isList := o[name].([]any)
		if !isList {
			list = []any{o[name]}
		}
		for _, item := range list {
			if text, _ := item.(string); text != "" {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// Read reads one call. With an error, the call still says which assistant sent it, as far as is known.
func Read(in io.Reader) (Call, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxInput+1))
	if err != nil {
		return Call{}, err
	} else if len(data) > MaxInput {
		return Call{}, fmt.Errorf("it is larger than %d MiB", MaxInput>>20)
	}
	if data, err = decode.Text(nil, data); err != nil {
		return Call{}, err
	}
	var envelope object
	if json.Unmarshal(bytes.TrimLeft(data, "\ufeff"), &envelope) != nil || envelope == nil {
		return Call{}, errors.New("it is not a JSON object")
	}
	call := Call{
		Assistant: sender(envelope), Event: envelope.first("hook_event_name", "hookEventName"),
		Tool: envelope.first("tool_name", "toolName"), Dir: envelope.first("cwd"), Roots: envelope.all("workspace_roots"),
	}
	return call, call.describe(envelope)
}

func (c *Call) describe(envelope object) error {
	given := envelope["tool_input"]
	switch {
	case c.Event == "beforeShellExecution":
		c.Tool, given = "Shell", map[string]any(envelope)
	case c.Event == "beforeReadFile" || c.Event == "beforeTabFileRead":
		c.Tool, given = "Read", map[string]any{"file_path": envelope["file_path"]}
	case c.Tool == "":
		return errors.New("it names no tool")
	case given == nil:
		given = envelope["toolArgs"]
	}
	args, isObject := given.(map[string]any)
	if raw, isText := given.(string); isText && json.Unmarshal([]byte(raw), &args) != nil {
		if c.Changes = change.FromPatch(raw); len(c.Changes) > 0 {
			return nil
		}
		args = object{"input": raw}
	} else if !isText && !isObject && given != nil {
		return errors.New("the tool's arguments are not an object")
	}
	name := snakeCase(c.Tool)
	if c.Event == "beforeMCPExecution" || envelope["mcp_context"] != nil || strings.HasPrefix(name, "mcp_") || strings.Contains(c.Tool, "-") {
		c.External = name
		c.external(args)
		return nil
	}
	return c.builtIn(strings.ReplaceAll(strings.TrimPrefix(name, "copilot_"), "_", ""), args)
}

var (
	pathFields = []string{"file_path", "filePath", "path", "absolute_path", "notebook_path",
		"target_file", "target_notebook", "file", "filename", "dirPath"}
	contentFields = []string{"content", "contents", "file_text", "new_source", "text", "code_edit", "code", "newCode"}
)

func (c *Call) builtIn(tool string, args object) error {
	switch tool {
	case "bash", "shell", "powershell", "monitor", "runshellcommand", "runinterminal", "runterminalcmd",
		"runterminalcommand", "writebash", "writepowershell", "sendtoterminal":
		script, ok := args.text("command", "cmd", "input")
		if !ok && tool != "monitor" || args["input"] != nil && strings.HasPrefix(script, `{"`) {
			return errors.New("the shell call holds no command")
		}
		c.Script, c.ScriptDir = script, args.first("dir_path", "directory", "working_directory", "cwd", "workdir")
		c.Dialect = c.dialect(tool)
	case "createandruntask":
		return c.task(args)
	case "readmanyfiles":
		c.readMany(args)
	case "read", "readfile", "view", "notebookread":
		if c.Reads = args.all(append([]string{"paths"}, pathFields...)...); len(c.Reads) == 0 {
			return errors.New("the call names no file")
		}
	case "grep", "rg", "grepsearch", "searchfilecontent":
		c.search(args)
	case "delete", "deletefile":
		c.Changes = []change.Change{{Path: args.first(pathFields...), Kind: change.Delete}}
	case "write", "writefile", "create", "createfile", "createdirectory", "edit", "multiedit", "replace",
		"strreplace", "searchreplace", "editfile", "notebookedit", "editnotebook",
		"editnotebookfile", "replacestringinfile", "multireplacestringinfile", "inserteditintofile",
		"applypatch", "strreplaceeditor", "strreplacebasededittool":
		if args.first("command") == "view" {
			c.Reads = args.all(pathFields...)
		} else if c.Changes = changes(args, strings.HasPrefix(tool, "write") || strings.HasPrefix(tool, "create")); len(c.Changes) == 0 {
			return errors.New("the call names no file")
		}
	case "glob", "ls", "listdir", "listdirectory", "filesearch":
	default:
		c.Sent, c.Reads = flatten(args), append(args.all(pathFields...), fileURLs(args)...)
	}
	return nil
}

// dialect goes by the tool's name where that tells. Under Claude Code's tool names, Copilot calls both of its shells Bash.
func (c *Call) dialect(tool string) shell.Dialect {
	switch {
	case strings.HasSuffix(tool, "powershell"):
		return shell.PowerShell
	case tool == "monitor", strings.HasSuffix(tool, "bash") && (c.Assistant == Claude || c.Tool != "Bash"):
		return shell.POSIX
	}
	return shell.Either
}

// changes reads the many spellings of "write this" and "replace that".
func changes(args object, whole bool) (all []change.Change) {
	if patch, ok := args.text("patch", "input", "diff"); ok {
		return change.FromPatch(patch)
	}
	one := change.Change{Path: args.first(pathFields...)}
	if text, ok := args.text(contentFields...); ok {
		if one.Text = text; whole || args.first("command") == "create" {
			one.Kind = change.Replace
		}
	}
	edits, _ := args["edits"].([]any)
	replacements, _ := args["replacements"].([]any)
	for _, item := range append(append([]any{map[string]any(args)}, edits...), replacements...) {
		fields, _ := item.(map[string]any)
		edit := object(fields)
		if one.Path == "" && edit.first(pathFields...) != "" {
			all = append(all, changes(edit, false)...)
		} else if text, ok := edit.text("new_string", "new_str", "newString", "newText", "insert_text"); ok {
			old, hasOld := edit.text("old_string", "old_str", "oldString", "oldText")
			one.Edits = append(one.Edits, change.Replacement{
				Old: old, New: text, All: edit["replace_all"] == true || edit["allow_multiple"] == true || edit["expected_replacements"] != nil,
			})
			if hasOld {
				one.Kind = change.Edit
			}
		}
	}
	if one.Path != "" {
		all = append(all, one)
	}
	return all
}

// external guesses from an MCP tool's name and arguments what it does to this machine.
func (c *Call) external(args object) {
	c.Sent, c.Query = flatten(args), args.first("sql", "statement")
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(c.External, word) {
				return true
			}
		}
		return false
	}
	if has("sql", "_query", "execute", "migration") {
		c.Query = cmp.Or(c.Query, args.first("query"))
	}
	if has("exec", "shell", "command", "bash", "terminal", "process") {
		c.Script, c.Dialect = args.first("command", "cmd"), shell.Either
	}
	switch paths := args.all(append([]string{"paths", "source", "destination"}, pathFields...)...); {
	case has("write", "edit", "create", "update", "append"):
		c.Changes = changes(args, has("write", "create"))
	case has("delete", "remove", "move", "rename"):
		for _, path := range paths {
			c.Changes = append(c.Changes, change.Change{Path: path})
		}
	case !has("list", "tree", "info"):
		c.Reads = append(paths, fileURLs(args)...)
	}
}

func fileURLs(args object) (paths []string) {
	for _, text := range args.all("url", "uri", "urls", "prompt") {
		for word := range strings.FieldsSeq(text) {
			if path, ok := strings.CutPrefix(word, "file://"); ok {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// flatten lists every string as name: "value", so that a credential is known by its field's name too.
func flatten(args object) string {
	var out strings.Builder
	var visit func(name string, value any)
	visit = func(name string, value any) {
		switch value := value.(type) {
		case string:
			out.WriteString(name + `: "` + value + "\"\n")
		case []any:
			for _, item := range value {
				visit(name, item)
			}
		case map[string]any:
			for _, name := range slices.Sorted(maps.Keys(value)) {
				visit(name, value[name])
			}
		}
	}
	visit("", map[string]any(args))
	return out.String()
}

func snakeCase(name string) string {
	var out []byte
	for i := range len(name) {
		c := name[i]
		upper, alnum := c-'A' < 26, (c|0x20)-'a' < 26 || c-'0' < 10
		if (!alnum || upper && i > 0 && name[i-1]-'a' < 26) && !bytes.HasSuffix(out, []byte("_")) {
			out = append(out, '_')
		}
		if alnum {
			out = append(out, c|0x20)
		}
	}
	return string(out)
}
