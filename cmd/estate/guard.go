package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"estate/internal/base/escape"
	"estate/internal/guard"
	"estate/internal/guard/friction"
	"estate/internal/repo/deed"
)

// exitRefused is the one status that stops a call in all four assistants.
const exitRefused exitCode = 2

type guardCmd struct {
	Words []string `arg:"" optional:"" name:"action" help:"allow ID [NOTE], friction, or rules [RULE]. None: be the hook."`
	jsonFlag
}

func (*guardCmd) Help() string {
	return `With no action this is the hook that Claude Code, Cursor, Gemini CLI and Copilot run before each tool call. It reads the
call as JSON on standard input, and exits 2 with a reason to refuse it, or 0 in silence.

Example:

  echo '{"tool_name":"Bash","tool_input":{"command":"git push -f"}}' | estate guard
  estate guard allow 5d41402abc4b2a76 "a test key, revoked"
  estate guard friction
  estate guard rules force-push`
}

func (c *guardCmd) Run(con *console) error {
	if len(c.Words) == 0 {
		return c.hook(con)
	}
	switch action, rest := c.Words[0], c.Words[1:]; {
	case action == "allow" && len(rest) > 0:
		return c.allow(con, rest[0], strings.Join(rest[1:], " "))
	case action == "friction" && len(rest) == 0:
		return c.friction(con)
	case action == "rules" && len(rest) <= 1:
		return c.rules(con, rest)
	}
	return errors.New("guard takes `allow ID [NOTE]`, `friction` or `rules [RULE]`: see `estate guard --help`")
}

func (*guardCmd) hook(con *console) error {
	if file, ok := con.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return errors.New("guard is a hook, and reads a tool call on standard input: see `estate guard --help`")
	}
	answer := guard.Decide(con.in, guard.ThisMachine())
	if answer.Output != "" {
		fmt.Fprint(con.out, answer.Output)
	}
	if answer.Reason == "" {
		return nil
	}
	fmt.Fprintln(con.err, escape.Terminal(answer.Reason))
	return exitRefused
}

func (c *guardCmd) allow(con *console, id, note string) error {
	if name := guard.AssistantVariable(); name != "" {
		return fmt.Errorf("only a person may exempt an alarm, and $%s says that this is an assistant's shell: run it in a terminal of your own",
			name)
	}
	repo, err := deed.Find(".")
	if err != nil {
		return err
	}
	added, err := friction.Exempt(repo, id, note)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(con, struct {
			ID    string `json:"id"`
			Added bool   `json:"added"`
		}{id, added})
	case added:
		fmt.Fprintf(con.out, "Exempted %s in %s. Commit that file to share it.\n", id, friction.ExemptionsFile)
	default:
		fmt.Fprintf(con.out, "%s is already exempt.\n", id)
	}
	return nil
}

func (c *guardCmd) friction(con *console) error {
	repo, err := deed.Find(".")
	if err != nil {
		return err
	}
	summary, err := friction.Report(repo)
	if err != nil {
		return err
	} else if c.JSON {
		return printJSON(con, summary)
	}
	if summary.Unreadable > 0 {
		fmt.Fprintf(con.err, "Lines of %s that could not be read: %d\n", friction.RecordFile, summary.Unreadable)
	}
	if len(summary.Rules) == 0 {
		fmt.Fprintln(con.out, "The guard has refused nothing in this repo.")
		return nil
	}
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tREFUSED\tEXEMPTED\tLAST ID")
	for _, count := range summary.Rules {
		fmt.Fprintf(table, "%s\t%d\t%d\t%s", escape.Terminal(count.Rule), count.Blocked, count.Exempted, escape.Terminal(count.LastID))
		if count.Noisy {
			fmt.Fprint(table, "\toften a false alarm")
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func (c *guardCmd) rules(con *console, named []string) error {
	rules := slices.DeleteFunc(guard.Rules(), func(r guard.Rule) bool { return len(named) > 0 && r.ID != named[0] })
	if len(rules) == 0 {
		return fmt.Errorf("there is no rule %q: `estate guard rules` lists them", named[0])
	} else if c.JSON {
		return printJSON(con, rules)
	}
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	for _, rule := range rules {
		fmt.Fprintf(table, "%s\t%s.\n", rule.ID, rule.Why)
		if len(named) > 0 {
			fmt.Fprintf(table, "instead\t%s.\nrefuses\t%s\npasses\t%s\n", rule.Instead,
				strings.Join(rule.Refuses, "\n\t"), strings.Join(rule.Passes, "\n\t"))
		}
	}
	return table.Flush()
}
