package query

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/query/internal/suggest"
)

// Reached is an entry point that leads to a file.
type Reached struct {
	Service string `json:"service"`
	Entry   string `json:"entry_point"`
	// Maybe says that the way rests on a name alone.
	Maybe bool `json:"maybe"`
	// Evidence is the line that uses the file, and Chain the way there from the entry point.
	Evidence []string `json:"evidence"`
	Chain    []string `json:"chain" column:"hidden"`
}

// SplitLine parts FILE[:LINE], as an editor or a compiler writes it. With no line, that is 0.
func SplitLine(place string) (file string, line int) {
	for range 2 { // a column may follow
		at := strings.LastIndexByte(place, ':')
		number, err := strconv.Atoi(place[at+1:])
		if at < 0 || err != nil || number < 0 {
			break
		}
		place, line = place[:at], number
	}
	return place, line
}

// UnknownFile explains that a file is not among those known.
func UnknownFile(file string, known []string) *UnknownError {
	names := make([]string, len(known))
	for i, other := range known {
		names[i] = path.Base(other)
	}
	unknown := &UnknownError{Kind: "file", Name: file, Hint: "name one of an indexed repo, by its path from here or from the workspace"}
	for _, name := range suggest.Nearest(path.Base(file), names) {
		unknown.Near = append(unknown.Near, known[slices.Index(names, name)])
	}
	return unknown
}

// edit gathers what a change to a file sets off.
type edit struct {
	*finding
	graph.FileReach
	line     int
	relation *Relation
	reached  []Reached
}

func (r *request) impactOfFile() error {
	if r.source.Reach == nil {
		return errors.New("the impact of a file needs an indexed workspace, since a published map holds no code: leave out --map")
	}
	file, line := SplitLine(r.query.File.Text)
	reach, err := r.source.Reach(file, line)
	if err != nil {
		return err
	}
	title := reach.File
	if line > 0 {
		title += ":" + strconv.Itoa(line)
	}
	e := &edit{finding: &finding{target: Target{Service: title}, uses: uses{}}, FileReach: reach, line: line, relation: RelationOf(r.m)}
	for _, runner := range reach.Runners {
		if !runner.Borrows {
			e.owners = append(e.owners, runner.Service)
		}
	}
	for _, runner := range reach.Runners {
		if err := e.follow(runner); err != nil {
			return err
		}
	}
	report, err := (&blast{m: r.m, findings: []*finding{e.finding}, owners: e.owners, direct: e.uses}).report()
	if err != nil {
		return err
	}
	if err := r.setReport(report); err != nil {
		return err
	}
	if r.Reached = tabulate(e.reached); len(reach.Runners) == 0 {
		why := cmp.Or(reach.Unread, "no service is built with it")
		r.Reason, r.Notes = fmt.Sprintf("Estate cannot say who is hit by %s: %s. Ask about its service instead.", reach.File, why), nil
	}
	return nil
}

func (e *edit) follow(runner graph.Runner) error {
	m := e.relation.m
	service, serviceErr := m.Service(runner.Service)
	endpoints, endpointsErr := m.Endpoints(runner.Service)
	if err := cmp.Or(serviceErr, endpointsErr); err != nil {
		return err
	}
	if service.Ship == graph.ShipLibrary && !runner.Borrows {
		return nil
	}
	service.Endpoints = endpoints
	runner.Entries = e.withDeclared(runner.Entries, &service)
	for _, entry := range runner.Entries {
		name := pointOfEntry(service.Name, entry).String()
		e.reached = append(e.reached, Reached{service.Name, name, entry.Guess, entry.Chain[len(entry.Chain)-1:], entry.Chain})
	}
	if runner.Borrows {
		e.addBorrower(runner)
		return nil
	}
	e.notes = append(e.notes, coverageNotes(service, graph.SideServes)...)
	return e.addUsersOf(runner)
}

// addBorrower makes a service a direct user of a library's file, if its code leads there.
func (e *edit) addBorrower(runner graph.Runner) {
	hop := Hop{User: runner.Service, Used: Point{Service: cmp.Or(and(e.owners), e.File)}, Via: graph.ViaUnknown, Rung: graph.ByDependency}
	for _, entry := range runner.Entries {
		used := hop
		used.Entries, used.Maybe, used.Evidence = []graph.Entry{entry}, entry.Guess, entry.Chain[len(entry.Chain)-1:]
		e.add(used)
	}
	// A hop with no entry points puts all the service's users in doubt.
	if hop.Evidence = runner.Loose; len(runner.Entries) > 0 {
		hop.Evidence = runner.Entries[0].Chain[len(runner.Entries[0].Chain)-1:]
	}
	isSure := func(entry graph.Entry) bool { return !entry.Guess }
	hop.Maybe = len(runner.Loose) == 0 && !slices.ContainsFunc(runner.Entries, isSure)
	if runner.Unfollowed || hop.Evidence != nil && !tells(runner) {
		e.add(hop)
	}
}

// tells says whether a service is known to run the file for some entry point, beyond its start.
func tells(runner graph.Runner) bool {
	return slices.ContainsFunc(runner.Entries, func(entry graph.Entry) bool { return !entry.Guess && entry.Kind != graph.EntryMain })
}

// addUsersOf adds those who use the entry points of the file's own service.
func (e *edit) addUsersOf(runner graph.Runner) error {
	var sure, unsure []Point
	for _, entry := range runner.Entries {
		if point := pointOfEntry(runner.Service, entry); entry.Guess {
			unsure = append(unsure, point)
		} else {
			sure = append(sure, point)
		}
	}
	if runner.Unfollowed || !tells(runner) {
		unsure = []Point{{Service: runner.Service}}
		const text = "It is not known which entry points of %s depend on it, so all its users may be hit."
		e.notes = append(e.notes, fmt.Sprintf(text, runner.Service))
	} else if slices.Contains(sure, Point{Service: runner.Service, Kind: graph.EntryMain}) {
		const text = "It also runs when %s starts: `impact of %s` lists who is hit if that fails."
		e.notes = append(e.notes, fmt.Sprintf(text, runner.Service, quote(runner.Service)))
	}
	hops, sureErr := e.relation.Users(sure...)
	doubted, unsureErr := e.relation.Users(unsure...)
	for i := range doubted {
		doubted[i].Maybe = true
	}
	e.add(slices.Concat(hops, doubted)...)
	return cmp.Or(sureErr, unsureErr)
}

// withDeclared adds the endpoints and topics that the file declares, or whose shapes it does. No call leads to such a line.
func (e *edit) withDeclared(entries []graph.Entry, service *graph.Service) []graph.Entry {
	add := func(entry graph.Entry, evidence []string, shapes ...*graph.Shape) {
		line := cmp.Or(e.among(evidence...), e.inShapes(service.Types, map[string]bool{}, shapes...))
		at := slices.IndexFunc(entries, func(other graph.Entry) bool { return pointOfEntry("", other) == pointOfEntry("", entry) })
		if entry.Chain = slices.Compact(slices.Concat(evidence[:min(1, len(evidence))], []string{line})); line != "" && at < 0 {
			entries = append(entries, entry)
		} else if line != "" && entries[at].Guess {
			entries[at] = entry
		}
	}
	for _, endpoint := range service.Endpoints {
		entry := graph.Entry{Kind: graph.EntryEndpoint, Method: endpoint.Method, Path: endpoint.Path}
		add(entry, endpoint.Evidence, endpoint.Query, endpoint.Request, endpoint.Response)
	}
	for _, topic := range service.Topics {
		if topic.Role == graph.Publishes {
			add(graph.Entry{Kind: Publication, Name: topic.Name}, topic.Evidence, topic.Message)
		}
	}
	return entries
}

// among returns the first of some lines that the edit touches.
func (e *edit) among(evidence ...string) string {
	for _, place := range evidence {
		if file, line := SplitLine(place); file == e.File && (e.line == 0 || e.line == line) {
			return place
		}
	}
	return ""
}

// inShapes returns a line of the shapes, or of the types that they hold, that the edit touches.
func (e *edit) inShapes(types graph.Types, seen map[string]bool, shapes ...*graph.Shape) (line string) {
	for _, shape := range shapes {
		if shape == nil || line != "" || seen[shape.Type] {
			continue
		}
		shape, named := types.Resolve(shape)
		if named != nil {
			seen[named.Name], line = true, e.among(named.Evidence)
		}
		for _, value := range shape.Values {
			line = cmp.Or(line, e.among(value.Evidence))
		}
		for i, field := range shape.Fields {
			line = cmp.Or(line, e.among(field.Evidence), e.inShapes(types, seen, &shape.Fields[i].Shape))
		}
		line = cmp.Or(line, e.inShapes(types, seen, shape.Items))
	}
	return line
}
