package query

import (
	"fmt"
	"slices"

	"estate/ladder/graph"
)

type infraRow struct {
	Kind      string   `json:"kind"`
	Name      string   `json:"name"`
	Users     []string `json:"users"`
	Databases []string `json:"databases"`
	Evidence  []string `json:"evidence"`
	Envs      []string `json:"envs,omitempty" column:"emptyIsAll"`
}

func (r *request) sharedInfra() error {
	s, err := r.scope("Shared infrastructure")
	if err != nil {
		return err
	}
	var rows []infraRow
	var unshared []string
	for _, infra := range s.Infrastructure {
		if !s.holds(infra.Users...) {
			continue
		}
		if len(infra.Users) < 2 {
			unshared = append(unshared, infra.Name)
			continue
		}
		var databases []string
		for _, u := range infra.Uses {
			databases = append(databases, u.Database)
		}
		rows = append(rows, infraRow{infra.Kind, infra.Name, infra.Users, without(union(databases), []string{""}), infra.Evidence, infra.Envs})
	}
	if len(unshared) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("With one user only: %s.", some(unshared)))
	}
	return setRows(r, rows, fmt.Sprintf("No store or broker of %s is seen to have two users.", s))
}

type userRow struct {
	Service  string   `json:"service"`
	Infra    string   `json:"infra"`
	Kind     string   `json:"kind"`
	Database string   `json:"database"`
	Owners   []string `json:"owners"`
	Evidence []string `json:"evidence"`
	Envs     []string `json:"envs,omitempty" column:"emptyIsAll"`
}

func (r *request) users() error {
	s, err := r.scope("Users of " + r.query.Infra.Text)
	if err != nil {
		return err
	}
	instances, err := findInfra(s.Graph, r.query.Infra.Text)
	if err != nil {
		return err
	}
	r.subject = r.query.Infra.Text
	var rows []userRow
	services := s.byName()
	for _, infra := range instances {
		for _, u := range usesOf(infra) {
			row := userRow{Service: u.Service, Infra: infra.Name, Kind: infra.Kind, Database: u.Database, Evidence: u.Evidence, Envs: infra.Envs}
			if service := services[u.Service]; service != nil {
				row.Owners = service.Owners
			}
			rows = append(rows, row)
		}
	}
	return setRows(r, rows, "It is deployed, but no service is seen to use it.")
}

// usesOf gives the instance's own evidence to a user that has none.
func usesOf(infra graph.Infra) []graph.Use {
	all := slices.Clone(infra.Uses)
	for _, user := range infra.Users {
		if !slices.ContainsFunc(infra.Uses, func(u graph.Use) bool { return u.Service == user }) {
			all = append(all, graph.Use{Service: user, Evidence: infra.Evidence})
		}
	}
	return all
}

func viaOf(infra graph.Infra) graph.Via {
	switch infra.Kind {
	case "kafka", "rabbitmq", "activemq", "nats", "sqs", "sns", "pubsub", "servicebus", "mqtt", "pulsar", "kinesis":
		return graph.ViaQueue
	case "s3":
		return graph.ViaFile
	}
	return graph.ViaDatabase
}
