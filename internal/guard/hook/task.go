package hook

import (
	"errors"
	"strings"

	"estate/internal/guard/change"
	"estate/internal/guard/shell"
)

// task reads VS Code's call that adds a task to the workspace and runs it.
func (c *Call) task(args object) error {
	task := args.object("task")
	command, ok := task.text("command")
	if !ok {
		return errors.New("the task holds no command")
	}
	words := []string{command}
	list, _ := task["args"].([]any)
	for _, arg := range list {
		text, _ := arg.(string)
		if fields, ok := arg.(map[string]any); ok {
			text = object(fields).first("value")
		}
		words = append(words, taskArgument(text))
	}
	folder := args.first("workspaceFolder")
	if folder == "" {
		folder = "."
	}
	expand := strings.NewReplacer("${workspaceFolder}", folder, "${workspaceRoot}", folder, "${userHome}", "$HOME", "${env:", "${").Replace
	c.Script, c.Dialect = expand(strings.Join(words, " ")), shell.Either
	c.ScriptDir = shell.Join(folder, expand(task.object("options").first("cwd")))
	c.Sent = flatten(task.object("options"))
	c.Changes = []change.Change{{Path: folder + "/.vscode/tasks.json"}}
	return nil
}

// taskArgument quotes as VS Code does: only an argument with a space that is not quoted yet. So "&&" stays an operator.
func taskArgument(text string) string {
	quoted := len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]
	if quoted || !strings.ContainsAny(text, " \t\n") {
		return text
	}
	// This spelling of a quote keeps the text in one word in both dialects.
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}
