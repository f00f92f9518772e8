package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/publish/confirm"
	"estate/ladder/graph"
)

type confirmCmd struct {
	From          string   `arg:"" optional:"" name:"service" help:"The service that makes the call."`
	Value         string   `arg:"" optional:"" help:"The path, host, variable or topic in question, if the service has several."`
	To            string   `xor:"answer" placeholder:"SERVICE" help:"It means this service."`
	External      bool     `xor:"answer" help:"It is outside the estate."`
	Reject        string   `xor:"answer" placeholder:"SERVICE" help:"The edge to this service is wrong."`
	List          bool     `xor:"answer" help:"Show the open questions, and ask nothing."`
	Via           string   `placeholder:"KIND" help:"With --reject: only the edge of this kind, such as rest or queue."`
	WorkspaceOnly bool     `help:"Keep the answer in the workspace's config, even if the service has a deed."`
	DryRun        bool     `help:"Say where the answer would go, and write nothing."`
	Stacks        []string `placeholder:"DIR" type:"existingdir" sep:"none" help:"As for index, which runs again after an answer."`
	workspaceFlag
	jsonFlag
}

func (*confirmCmd) Help() string {
	return `Without an answer in the flags, asks each open question in turn. A picked service goes in the caller's deed, if it has
one, and any other answer in the workspace's config.

Example:

  estate confirm
  estate confirm storefront /v1/items --to catalog
  estate confirm storefront /v1/items --external
  estate confirm checkout --reject ledger`
}

func (c *confirmCmd) Run(con *console) error {
	g, ws, err := mapFlags{workspaceFlag: c.workspaceFlag}.wholeMap()
	if err == nil {
		err = c.checkArguments(g)
	}
	if err != nil {
		return err
	}
	session := &confirm.Session{Workspace: ws, Map: g, WorkspaceOnly: c.WorkspaceOnly, DryRun: c.DryRun, Index: func() (*graph.Graph, error) {
		return indexFlags{Stacks: c.Stacks}.freshMap(&console{out: io.Discard, err: io.Discard}, ws)
	}}
	record := func(answer confirm.Answer) error { return c.record(con, session, answer) }
	if c.hasAnswer() {
		answer, err := c.answer(g)
		if err != nil {
			return err
		}
		return record(answer)
	}
	questions := slices.DeleteFunc(append([]graph.Question{}, g.Questions...), func(q graph.Question) bool {
		return c.From != "" && q.From != c.From || c.Value != "" && q.Value != c.Value
	})
	if c.List || c.JSON || len(questions) == 0 {
		return c.list(con, questions)
	}
	return confirm.Prompt{In: bufio.NewScanner(con.in), Out: con.err}.AskAll(questions, session.IsOpen, record)
}

func (c *confirmCmd) hasAnswer() bool { return c.To != "" || c.External || c.Reject != "" }

// checkArguments also puts each service's own name in place of what was typed.
func (c *confirmCmd) checkArguments(g *graph.Graph) (err error) {
	switch {
	case c.hasAnswer() && c.From == "":
		return errors.New("name the service that makes the call, as in `estate confirm storefront /v1/items --to catalog`")
	case c.Reject != "" && c.Value != "":
		return errors.New("--reject removes a whole edge, and takes no value: use --external for one question")
	case c.Via != "" && c.Reject == "":
		return errors.New("--via goes with --reject")
	}
	for _, name := range []*string{&c.From, &c.To, &c.Reject} {
		if *name != "" && err == nil {
			*name, err = serviceName(g, *name)
		}
	}
	if err == nil && c.From != "" && c.From == cmp.Or(c.To, c.Reject) {
		return errors.New("a service's calls to itself are not on the map: name another service")
	}
	return err
}

func (c *confirmCmd) answer(g *graph.Graph) (confirm.Answer, error) {
	if c.Reject != "" {
		return confirm.Reject(g, c.From, c.Reject, graph.Via(c.Via))
	}
	question, err := confirm.Find(g, c.From, c.Value, c.To)
	if c.External {
		return confirm.Outside(question), err
	}
	return confirm.Pick(question, c.To), err
}

func (c *confirmCmd) record(con *console, session *confirm.Session, answer confirm.Answer) error {
	recorded, err := session.Record(answer)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(con, recorded)
	}
	verb := "Recorded"
	if c.DryRun {
		verb = "Would record"
	}
	line := fmt.Sprintf("%s in %s: %s.", verb, recorded.File, answer)
	if len(recorded.AlsoSettled) > 0 {
		line += " That also settles " + strings.Join(recorded.AlsoSettled, ", ") + "."
	}
	_, err = fmt.Fprintln(con.out, escape.Terminal(line))
	return err
}

func (c *confirmCmd) list(con *console, questions []graph.Question) error {
	if c.JSON {
		return printJSON(con, struct {
			Questions []graph.Question `json:"questions"`
		}{questions})
	}
	for _, question := range questions {
		confirm.Describe(con.out, question)
	}
	if len(questions) == 0 {
		fmt.Fprintln(con.out, "Nothing needs confirming.")
	}
	return nil
}
