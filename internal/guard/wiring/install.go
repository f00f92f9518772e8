package wiring

import (
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"estate/internal/base/own"
)

//go:embed permissions.txt
var permissionsText string

// DenyRules is the permission profile, in Claude Code's syntax.
func DenyRules() []string {
	var rules []string
	for line := range strings.Lines(permissionsText) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rules = append(rules, line)
		}
	}
	return rules
}

// Change is a settings file that was written, or in a dry run would be.
type Change struct {
	// File is relative to the repo, with "/".
	File    string `json:"file"`
	Created bool   `json:"created"`
	// What says what was done, such as "guard wired, 160 deny rules added".
	What string `json:"what"`
}

// Install wires the guard into the four assistants and merges the permission profile. It only adds,
// but for earlier hooks of ours, which it replaces. A second run changes nothing.
// A file that cannot be read is left alone and named in the error; the others are still done.
func Install(repo string, dryRun bool) ([]Change, error) {
	var edits []edit
	for _, a := range assistants {
		edits = append(edits, edit{a.file, a.install})
	}
	return apply(repo, dryRun, edits)
}

// Renew replaces the hook line of an earlier release, and adds nothing.
func Renew(repo string, dryRun bool) ([]Change, error) {
	return apply(repo, dryRun, []edit{{claudeFile, func(doc *document) ([]string, error) { return renew(doc), nil }}})
}

func renew(doc *document) (done []string) {
	for _, hook := range doc.hooks("PreToolUse") {
		if isOldLine(hook) {
			member(hook, "command").Value = hujson.Literal(quote(claudeHook))
			doc.edited, done = true, []string{"hook line replaced by one that works in PowerShell too"}
		}
	}
	return done
}

// RegisterMCP tells the assistants of the estate-mcp server. An entry named "estate" that is already there stays.
func RegisterMCP(repo string, dryRun bool) ([]Change, error) {
	server := func(list, entry string) func(*document) ([]string, error) {
		return func(doc *document) ([]string, error) {
			_, err := doc.ensure(entry, list, "estate")
			return []string{"estate-mcp registered"}, err
		}
	}
	const typed = `{"type":"stdio","command":"estate-mcp","args":[]}`
	return apply(repo, dryRun, []edit{
		{".mcp.json", server("mcpServers", typed)},
		{".cursor/mcp.json", server("mcpServers", typed)},
		{geminiFile, server("mcpServers", `{"command":"estate-mcp","args":[]}`)},
		{".vscode/mcp.json", server("servers", typed)},
	})
}

type edit struct {
	file string
	make func(*document) (done []string, err error)
}

func apply(repo string, dryRun bool, edits []edit) ([]Change, error) {
	var changes []Change
	var failures []error
	for _, e := range edits {
		path := filepath.Join(repo, filepath.FromSlash(e.file))
		doc, exists, err := load(path)
		var done []string
		if err == nil {
			done, err = e.make(doc)
		}
		if err == nil && doc.edited {
			file := own.File{Root: repo, Path: path, Proof: own.Edited(doc.read)}
			write := file.Write
			if dryRun {
				write = file.Check
			}
			_, err = write(doc.root.Pack())
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s was left as it is: %w: mend it and run this again", e.file, err))
		} else if doc.edited {
			changes = append(changes, Change{File: e.file, Created: !exists, What: strings.Join(done, ", ")})
		}
	}
	return changes, errors.Join(failures...)
}

func (a assistant) install(doc *document) (done []string, err error) {
	if dropPythonGuard(doc) {
		done = append(done, "Python guard taken out")
	}
	done = append(done, renew(doc)...)
	entry := a.hook()
	if a.grouped {
		entry = `{"matcher":"*","hooks":[` + entry + `]}`
	} else if _, err := doc.ensure("1", "version"); err != nil {
		return nil, err
	}
	for _, event := range a.events {
		if doc.guardHook(event) != nil {
			continue
		}
		if err := doc.push(entry, "hooks", event); err != nil {
			return nil, err
		}
		done = append(done, "guard wired")
	}
	if missing := doc.missingRules(); a.file == claudeFile && len(missing) > 0 {
		for _, rule := range missing {
			if err := doc.push(quote(rule), "permissions", "deny"); err != nil {
				return nil, err
			}
		}
		done = append(done, fmt.Sprintf("%d deny rules added", len(missing)))
	}
	return slices.Compact(done), nil
}

// dropPythonGuard matters because that hook answers "allow", which skips the user's own prompts.
func dropPythonGuard(doc *document) (dropped bool) {
	doc.drop(doc.get("hooks", "PreToolUse"), func(group *hujson.Value) bool {
		hooks := member(group, "hooks")
		before := len(elements(hooks))
		doc.drop(hooks, isPythonGuard)
		after := len(elements(hooks))
		dropped = dropped || after < before
		return after == 0 && before > 0
	})
	return dropped
}

func (d *document) missingRules() []string {
	have := texts(d.get("permissions", "deny"))
	return slices.DeleteFunc(DenyRules(), func(rule string) bool { return slices.Contains(have, rule) })
}
