package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"estate/index"
	"estate/internal/base/escape"
	"estate/internal/workspace"
)

// progressLine counts the repos on a terminal, once a run has lasted long enough to need it.
type progressLine struct {
	out   io.Writer
	due   time.Time
	width int
}

const progressInterval = 100 * time.Millisecond

func newProgressLine(con *console, quiet bool) *progressLine {
	if file, ok := con.err.(*os.File); quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return &progressLine{}
	}
	return &progressLine{out: con.err, due: time.Now().Add(progressInterval)}
}

func (p *progressLine) show(done, total int) {
	if p.out != nil && time.Now().After(p.due) {
		p.width, _ = fmt.Fprintf(p.out, "\rIndexing: %d of %d repos", done, total)
		p.due = time.Now().Add(progressInterval)
	}
}

func (p *progressLine) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.width, "")
	}
}

func (f indexFlags) printSummary(con *console, headline string, s workspace.Summary) error {
	if f.JSON {
		if !f.Skipped {
			s.Skipped = nil
		}
		return printJSON(con, s)
	}
	var out strings.Builder
	if f.Skipped {
		for _, skip := range s.Skipped {
			fmt.Fprintln(&out, describeSkip(skip))
		}
	}
	if !f.Quiet {
		fmt.Fprintln(&out, escape.Terminal(headline))
		fmt.Fprintf(&out, "%s read, %d reused, %d skipped, in %.2f s\n", counted(s.FilesRead, "file"), s.FilesReused, s.FilesSkipped, s.Seconds)
		if len(s.Skipped) > 0 && !f.Skipped {
			fmt.Fprintf(&out, "Skipped: %s. --skipped lists them.\n", skipsByReason(s.Skipped))
		}
	}
	_, err := io.WriteString(con.out, out.String())
	return err
}

func mapHeadline(s workspace.Summary) string {
	return fmt.Sprintf("%s in %s: %s, %s", counted(s.Services, "service"), counted(s.Repos, "repo"),
		counted(s.Edges, "edge"), counted(s.Questions, "question"))
}

func describeSkip(skip index.Skip) string {
	line := skip.Path + ": " + string(skip.Reason)
	if skip.Detail != "" {
		line += " (" + skip.Detail + ")"
	}
	return escape.Terminal(line)
}

func skipsByReason(skips []index.Skip) string {
	counts := map[index.Reason]int{}
	for _, skip := range skips {
		counts[skip.Reason]++
	}
	var parts []string
	for _, reason := range slices.SortedFunc(maps.Keys(counts), func(a, b index.Reason) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	}) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	return strings.Join(parts, ", ")
}

func printIndexWarnings(out io.Writer, s workspace.Summary) {
	if s.Rebuilt != "" {
		fmt.Fprintf(out, "Rebuilt, as %s.\n", escape.Terminal(s.Rebuilt))
	}
	if s.Repos == 0 {
		fmt.Fprintf(out, "No repos in %s: name the folder that holds your clones.\n", escape.Terminal(s.Workspace))
	}
	var failed, twice, stale, partial []string
	for _, repo := range s.ReadInPart {
		if !slices.ContainsFunc(s.Failed, func(skip index.Skip) bool { return skip.Covers(repo.Repo) }) {
			partial = append(partial, repo.String())
		}
	}
	for _, skip := range s.Failed {
		failed = append(failed, describeSkip(skip))
	}
	for _, skip := range s.Skipped {
		if skip.Reason == index.SecondClone {
			twice = append(twice, fmt.Sprintf("%s (%s)", strings.TrimSuffix(skip.Path, "/"), skip.Detail))
		}
	}
	for _, repo := range s.Stale {
		stale = append(stale, fmt.Sprintf("%s (%d days)", repo.Path, int(time.Since(repo.Updated).Hours()/24)))
	}
	warnOfRepos(out, "Left out of the map", failed)
	warnOfRepos(out, "Vanished since the last run, and so from the map", s.Vanished)
	warnOfRepos(out, "Emptied since the last run", s.Emptied)
	warnOfRepos(out, "Not read whole, so calls may be missing", partial)
	warnOfRepos(out, "Files vanished as they were read, so these are not up to date; run again", s.Unsettled)
	warnOfRepos(out, "Second clones, left out", twice)
	warnOfRepos(out, "Stale clones, worth a pull", stale)
	warnOfRepos(out, "Named in estate/config.yaml, but no service on the map", s.UnknownNames)
}

func warnOfRepos(out io.Writer, heading string, repos []string) {
	if most := 5; len(repos) > most {
		repos = append(repos[:most:most], fmt.Sprintf("and %d more", len(repos)-most))
	}
	if len(repos) > 0 {
		fmt.Fprintf(out, "%s: %s\n", heading, escape.Terminal(strings.Join(repos, ", ")))
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
