package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"estate/internal/ask/answer"
	"estate/internal/ask/prompt"
	"estate/internal/base/escape"
	"estate/internal/workspace"
	"estate/query"
)

type queryCmd struct {
	Query []string `arg:"" optional:"" help:"The query. With none, queries are read from a prompt or from standard input."`
	askFlags
}

const queryForms = `  consumers of SERVICE [[METHOD] /path [field FIELD]]
  consumers of topic TOPIC [field FIELD]
  consumers of LIBRARY [export NAME]
  fields of SERVICE [[METHOD] /path] | fields of topic TOPIC
  impact of SERVICE [[METHOD] /path]
  impact of topic TOPIC | impact of infra NAME | impact of file FILE[:LINE]
  outage of SERVICE | outage of infra NAME
  deprecated [of SERVICE]
  dependencies of SERVICE [depth N]
  endpoints of SERVICE
  unused endpoints | unused fields [of SERVICE]
  broken calls [of SERVICE]
  shared infra [of SERVICE]
  users of NAME | users of table TABLE [column COLUMN]
  tables [of SERVICE]
  why SERVICE -> SERVICE
  path from SERVICE to SERVICE
  cycles | externals | gaps | questions | changes [of SERVICE]
  services

Any query takes where, order by and limit.
`

func (*queryCmd) Help() string {
	return "Queries:\n\n" + queryForms + "\nExample:\n\n  estate q 'consumers of payments-api POST /v2/charge'\n" +
		"  estate q 'services where stack = java order by consumers desc limit 5'"
}

func (c *queryCmd) Run(con *console) error {
	ws, err := c.begin(con)
	if err != nil {
		return err
	}
	if len(c.Query) > 0 {
		return c.ask(con, ws, strings.Join(c.Query, " "))
	}
	if in, ok := con.in.(*os.File); ok && term.IsTerminal(int(in.Fd())) {
		return c.converse(con, ws, in)
	}
	return c.askEachLine(con, ws)
}

func (c *queryCmd) converse(con *console, ws workspace.Workspace, in *os.File) error {
	source, err := ws.Source(c.Map)
	if err != nil {
		return err
	}
	_ = source.Map.Close()
	historyFile := ""
	if c.Map == "" {
		historyFile = ws.HistoryFile()
	}
	fmt.Fprintln(con.err, "Tab completes, `help` lists the queries, and Ctrl-D leaves.")
	lines := prompt.New(in, con.err, "estate> ", historyFile, c.complete)
	for {
		line, err := lines.Read()
		switch line = strings.TrimSpace(line); {
		case errors.Is(err, io.EOF):
			fmt.Fprintln(con.err)
			return nil
		case err != nil || line == "exit" || line == "quit":
			return err
		case line == "help":
			fmt.Fprint(con.err, queryForms)
		case line != "":
			if err := c.ask(con, ws, line); err != nil {
				printError(con, err)
			}
			fmt.Fprintln(con.err)
		}
	}
}

// askEachLine stops at the first query that fails.
func (c *queryCmd) askEachLine(con *console, ws workspace.Workspace) error {
	lines := bufio.NewScanner(con.in)
	asked := false
	for lines.Scan() {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if line == "" {
			continue
		}
		if asked && !c.isJSON() {
			fmt.Fprintln(con.out)
		}
		if err := c.ask(con, ws, line); err != nil {
			return err
		}
		asked = true
	}
	if !asked && lines.Err() == nil {
		return errors.New("there is no query: see `estate q --help`")
	}
	return lines.Err()
}

// askFlags is shared by q and impact.
type askFlags struct {
	mapFlags
	jsonFlag
	Format string `enum:"text,json,csv,markdown" default:"text" help:"One of: ${enum}. The last two give a work list."`
}

func (f askFlags) isJSON() bool { return f.JSON || f.Format == "json" }

// begin finds the workspace, and warns if its map is old.
func (f askFlags) begin(con *console) (workspace.Workspace, error) {
	// Nearly all that a query allocates is part of its answer, so an early collection would free nothing.
	debug.SetGCPercent(300)
	ws, err := f.mapWorkspace()
	if err == nil && f.Map == "" {
		if warning := ws.AgeWarning(time.Now()); warning != "" {
			fmt.Fprintln(con.err, "estate:", escape.Terminal(warning))
		}
	}
	return ws, err
}

// ask opens the map afresh, so a prompt sees a new one, and holds none open while it waits.
func (f askFlags) ask(con *console, ws workspace.Workspace, text string) error {
	source, err := ws.Source(f.Map)
	if err != nil {
		return err
	}
	defer source.Map.Close()
	if !f.isJSON() && f.Format != "text" {
		list, err := source.WorkList(text)
		if err != nil {
			return ws.Advise(err)
		}
		return f.printWorkList(con, list)
	}
	result, err := source.Ask(text)
	if err != nil {
		return ws.Advise(err)
	}
	if f.isJSON() {
		return printJSON(con, result)
	}
	_, err = io.WriteString(con.out, answer.Text(result, screenOf(con.out)))
	return err
}

func (f askFlags) printWorkList(con *console, list *query.WorkList) error {
	if f.Format == "markdown" {
		_, err := io.WriteString(con.out, answer.Markdown(list))
		return err
	}
	// A spreadsheet has no place for what the list may lack.
	for _, caveat := range append([]string{list.Lead}, list.Notes...) {
		fmt.Fprintln(con.err, escape.Terminal(caveat))
	}
	return answer.CSV(con.out, list)
}

// complete still offers keywords when there is no map.
func (f mapFlags) complete(typed string) (start int, words []string) {
	m, _, err := f.openMap()
	if err == nil {
		defer m.Close()
	}
	return query.Source{Map: m}.Complete(typed)
}

// screenOf takes the width from $COLUMNS, else from the terminal. A pipe has none.
func screenOf(out io.Writer) (screen answer.Screen) {
	const narrowest = 20
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		screen.Width, _, _ = term.GetSize(int(file.Fd()))
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		screen.Width = columns
	}
	if screen.Width > 0 {
		screen.Width = max(screen.Width, narrowest)
	}
	return screen
}
