package query

import (
	"fmt"
	"slices"
	"time"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

type serviceRow struct {
	Name      string         `json:"name" column:"also=service"`
	Stack     string         `json:"stack"`
	Ship      graph.Ship     `json:"ship"`
	Owners    []string       `json:"owners"`
	Endpoints int            `json:"endpoints"`
	Consumers int            `json:"consumers"`
	Coverage  graph.Coverage `json:"coverage"`
	Branch    string         `json:"branch"`
	// Updated is the day on which the clone was last updated.
	Updated      string   `json:"updated,omitempty"`
	Client       bool     `json:"client" column:"hidden"`
	Dependencies int      `json:"dependencies" column:"hidden"`
	Path         string   `json:"path" column:"hidden"`
	Repo         string   `json:"repo" column:"hidden"`
	Commit       string   `json:"commit" column:"hidden"`
	Summary      string   `json:"summary" column:"hidden"`
	Aliases      []string `json:"aliases" column:"hidden,also=alias"`
	HasDeed      bool     `json:"has_deed" column:"hidden"`
}

func (r *request) services() error {
	s, err := r.scope("Services")
	if err != nil {
		return err
	}
	consumers, dependencies := neighbours(s.Graph)
	rows := make([]serviceRow, len(s.Services))
	for i, service := range s.Services {
		rows[i] = serviceRow{
			Name: service.Name, Stack: service.Stack, Ship: service.Ship, Owners: service.Owners, Endpoints: len(service.Endpoints),
			Consumers: len(union(consumers[service.Name])), Dependencies: len(union(dependencies[service.Name])),
			Coverage: service.Coverage, Branch: service.Branch, Updated: r.source.updated(service.Repo),
			Client: service.Ship == graph.ShipClient, Path: service.Path, Repo: service.Repo, Commit: service.Commit,
			Summary: service.Summary, Aliases: service.Aliases, HasDeed: service.HasDeed,
		}
	}
	return setRows(r, rows, "The workspace holds no service.")
}

func (s Source) updated(repo string) string {
	if s.CloneUpdated != nil {
		if when := s.CloneUpdated(repo); !when.IsZero() {
			return when.Format(time.DateOnly)
		}
	}
	return ""
}

type externalRow struct {
	From     string    `json:"from" column:"also=service"`
	Kind     string    `json:"kind"`
	Value    string    `json:"value"`
	Via      graph.Via `json:"via"`
	Evidence []string  `json:"evidence"`
}

func (r *request) externals() error {
	s, err := r.scope("Externals")
	if err != nil {
		return err
	}
	var rows []externalRow
	for _, e := range s.Externals {
		if s.holds(e.From) {
			rows = append(rows, externalRow{e.From, e.Kind, e.Value, e.Via, e.Evidence})
		}
	}
	return setRows(r, rows, fmt.Sprintf("Nothing in %s is seen to use a third party.", s))
}

type questionRow struct {
	From       string    `json:"from" column:"also=service"`
	Kind       string    `json:"kind"`
	Value      string    `json:"value"`
	Candidates []string  `json:"candidates"`
	Evidence   []string  `json:"evidence"`
	Via        graph.Via `json:"via" column:"hidden"`
	Reason     string    `json:"reason" column:"hidden"`
}

func (r *request) questions() error {
	s, err := r.scope("Questions")
	if err != nil {
		return err
	}
	var rows []questionRow
	for _, q := range s.Questions {
		if s.holds(q.From) || s.holds(q.Candidates...) {
			rows = append(rows, questionRow{q.From, q.Kind, q.Value, q.Candidates, q.Evidence, q.Via, q.Reason})
		}
	}
	if len(rows) > 0 {
		r.Notes = append(r.Notes, "`estate confirm` answers them for good.")
	}
	return setRows(r, rows, fmt.Sprintf("Nothing about %s needs confirming.", s))
}

func (r *request) changes() error {
	history, err := r.m.History()
	if err != nil {
		return err
	}
	r.Title = "Changes since the previous map"
	rows := history.Changes
	if r.query.Service != nil {
		// A service that was removed is known only to the changes.
		name := r.query.Service.Text
		other := func(c mapdb.Change) bool { return c.Service != name }
		if !slices.ContainsFunc(rows, func(c mapdb.Change) bool { return !other(c) }) {
			service, err := findService(r.m, name)
			if err != nil {
				return err
			}
			name = service.Name
		}
		rows = slices.DeleteFunc(rows, other)
	}
	if !history.Known {
		return setRows(r, rows, "There is no previous map to compare with: this is a first map, or a graph.json.")
	}
	return setRows(r, rows, "Nothing was added or removed.")
}
