package query

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/query/internal/syntax"
)

// WorkList is an answer as a list to hand out, sorted by owner.
type WorkList struct {
	*Answer
	// Items has the columns owner and link among others. Those who use something have a row for each line.
	Items *Table
}

type siteRow struct {
	Owner   string `json:"owner"`
	Service string `json:"service"`
	// Status is uses, maybe or forwards.
	Status string `json:"status"`
	Uses   string `json:"uses"`
	Sunset string `json:"sunset,omitempty"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Link   string `json:"link"`
}

// WorkList answers one query with the owner of each line, and a link to it at the indexed commit.
func (s Source) WorkList(text string) (*WorkList, error) {
	r, err := s.answer(text)
	if err != nil {
		return nil, err
	}
	g, err := s.Map.Graph()
	if err != nil {
		return nil, err
	}
	sources := sourcesOf(g)
	if !slices.Contains([]syntax.Form{syntax.Consumers, syntax.Impact, syntax.Outage, syntax.Deprecated, syntax.Users}, r.query.Form) {
		return &WorkList{&r.Answer, sources.annotate(r.Rows)}, nil
	}
	sites := r.sites()
	for i := range sites {
		site := &sites[i]
		site.File, site.Line = SplitLine(site.File)
		site.Owner, site.Link = sources.owner(site.Service, site.File), sources.link(site.File, site.Line)
	}
	slices.SortFunc(sites, func(a, b siteRow) int {
		return cmp.Or(byOwner(a.Owner, b.Owner), cmp.Compare(a.Service, b.Service), cmp.Compare(a.File, b.File), a.Line-b.Line,
			cmp.Compare(a.Uses, b.Uses), cmp.Compare(b.Status, a.Status))
	})
	sites = slices.CompactFunc(sites, func(a, b siteRow) bool {
		b.Status = a.Status
		return a == b
	})
	return &WorkList{&r.Answer, tabulate(sites)}, nil
}

// byOwner puts what has no owner last.
func byOwner(a, b string) int { return cmp.Or(min(1, len(b))-min(1, len(a)), cmp.Compare(a, b)) }

// sites lists the lines of the services that the clauses left. File is still the whole evidence.
func (r *request) sites() (sites []siteRow) {
	shown, sunsets := map[string]bool{}, map[Point]string{}
	users := slices.Concat(r.Rows.values("service"), r.Maybe.values("service"), r.Rows.values("callers"), r.Rows.values("maybe"))
	for _, service := range users {
		shown[service] = true
	}
	for _, row := range r.Rows.Rows {
		if sunset := r.Rows.cell(row, "sunset"); sunset != nil {
			text := func(column string) string { return r.Rows.cell(row, column)[0] }
			sunsets[Point{Service: text("service"), Kind: graph.EntryEndpoint, Method: text("method"), Path: text("path")}] = sunset[0]
		}
	}
	for _, hop := range r.hops {
		used := strings.TrimPrefix(cmp.Or(hop.Call, hop.Used.String()), graph.MethodAny+" ")
		site := siteRow{Service: hop.User, Status: "uses", Uses: strings.TrimSpace(hop.Used.Service + " " + used)}
		if site.Sunset = sunsets[hop.Used]; hop.Maybe {
			site.Status = "maybe"
		}
		for _, site.File = range hop.Evidence {
			if shown[hop.User] {
				sites = append(sites, site)
			}
		}
	}
	tables := map[string]*Table{"forwards": r.Gateways}
	if r.hops == nil && r.query.Form != syntax.Deprecated {
		tables["uses"], tables["maybe"] = r.Rows, r.Maybe
	}
	for status, table := range tables {
		for _, row := range cmp.Or(table, &Table{}).Rows {
			for _, evidence := range table.cell(row, "evidence") {
				service := strings.Join(table.cell(row, "service"), "")
				sites = append(sites, siteRow{Service: service, Status: status, Uses: r.subject, File: evidence})
			}
		}
	}
	return sites
}

// sources finds the repo and the owners of a file.
type sources struct {
	byName, byRepo map[string]*graph.Service
}

func sourcesOf(g *graph.Graph) sources {
	s := sources{scope{Graph: g}.byName(), map[string]*graph.Service{}}
	for i := range g.Services {
		s.byRepo[cmp.Or(g.Services[i].Repo, g.Services[i].Path)] = &g.Services[i]
	}
	return s
}

// repoOf returns a service of the repo that holds a file, or nil, and the file's path there.
func (s sources) repoOf(file string) (*graph.Service, string) {
	for dir := file; dir != "." && dir != "/"; {
		if dir = path.Dir(dir); s.byRepo[dir] != nil {
			return s.byRepo[dir], strings.TrimPrefix(file, dir+"/")
		}
	}
	return nil, file
}

func (s sources) owner(name, file string) string {
	service := s.byName[name]
	holder, inRepo := s.repoOf(file)
	switch service = cmp.Or(service, holder); {
	case service == nil:
		return ""
	case holder != nil && holder.Repo == service.Repo:
		return strings.Join(service.OwnersOf(inRepo), " ")
	}
	return strings.Join(service.Owners, " ")
}

// link is the address of a line on its git host, or empty if the repo has no web remote.
func (s sources) link(file string, line int) string {
	repo, inRepo := s.repoOf(file)
	if repo == nil {
		return ""
	}
	form, line := LinkForm(repo), max(1, line)
	at := escapedPath(inRepo)
	if strings.Contains(form, "?path=") {
		at = url.QueryEscape(inRepo)
	}
	return strings.NewReplacer("{path}", at, "{line}", strconv.Itoa(line), "{next}", strconv.Itoa(line+1)).Replace(form)
}

func escapedPath(text string) string { return strings.ReplaceAll(url.PathEscape(text), "%2F", "/") }

// LinkForm is the address of any line of a service's repo, with {path}, {line} and {next} to fill in.
// It is empty if the repo has no web remote.
func LinkForm(repo *graph.Service) string {
	remote, err := url.Parse(repo.Remote)
	if err != nil || remote.Scheme != "https" && remote.Scheme != "http" {
		return ""
	}
	ref, kind, azureKind := escapedPath(cmp.Or(repo.Commit, repo.Branch, "HEAD")), "commit", "GC"
	if repo.Commit == "" {
		kind, azureKind = "branch", "GB"
	}
	switch host := remote.Host; {
	case strings.Contains(remote.Path, "/_git/"):
		return fmt.Sprintf("%s?path=/{path}&version=%s%s&line={line}&lineEnd={next}&lineStartColumn=1&lineEndColumn=1", remote, azureKind, ref)
	case host == "bitbucket.org":
		return fmt.Sprintf("%s/src/%s/{path}#lines-{line}", remote, ref)
	case strings.Contains(host, "gitlab"):
		return fmt.Sprintf("%s/-/blob/%s/{path}#L{line}", remote, ref)
	case strings.Contains(host, "gitea"), strings.Contains(host, "forgejo"), strings.Contains(host, "codeberg"):
		return fmt.Sprintf("%s/src/%s/%s/{path}#L{line}", remote, kind, ref)
	}
	return fmt.Sprintf("%s/blob/%s/{path}#L{line}", remote, ref)
}

// annotate returns a table with the owner and the link of each row's first line.
func (s sources) annotate(t *Table) *Table {
	annotated := &Table{Columns: slices.Concat([]Column{{Name: "owner"}}, t.Columns, []Column{{Name: "link"}})}
	first := func(row []Cell, columns ...string) string {
		for _, column := range columns {
			if cell := t.cell(row, column); len(cell) > 0 {
				return cell[0]
			}
		}
		return ""
	}
	for _, row := range t.Rows {
		file, line := SplitLine(first(row, "evidence"))
		owner := s.owner(first(row, "service", "from", "name"), file)
		annotated.Rows = append(annotated.Rows, slices.Concat([]Cell{{owner}}, row, []Cell{{s.link(file, line)}}))
	}
	slices.SortStableFunc(annotated.Rows, func(a, b []Cell) int { return byOwner(a[0][0], b[0][0]) })
	return annotated
}
