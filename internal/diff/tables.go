package diff

import (
	"cmp"
	"fmt"
	"slices"

	"estate/internal/diff/report"
	"estate/internal/diff/rules"
	"estate/ladder/graph"
)

func tablesOf(s *graph.Service) map[string]*graph.Table {
	tables := map[string]*graph.Table{}
	for i := 0; s != nil && i < len(s.Tables); i++ {
		tables[s.Tables[i].Name] = &s.Tables[i]
	}
	return tables
}

func (j *judgement) judgeTables(p *pair) {
	after, mapped := tablesOf(p.after), tablesOf(p.mapped)
	for i := range p.before.Tables {
		old := &p.before.Tables[i]
		subject := report.Subject{Kind: report.KindTable, Service: p.name, Table: old.Name}
		now := after[old.Name]
		if now == nil {
			f := &report.Finding{Subject: subject, Rule: rules.TableRemoved, Was: j.inRepo(old.Evidence)}
			for _, user := range j.usersOfTable(mapped[old.Name], old, nil) {
				for _, line := range user.Evidence {
					j.use(f, tableSite(user), rules.Breaks, line)
				}
			}
			if mapped[old.Name] == nil && j.sharesDatabase(p.name) {
				j.Doubts = append(j.Doubts, fmt.Sprintf("The map has no table %s of %s, and so none of its users.", old.Name, p.name))
			}
			j.add(&j.Changed, f)
			continue
		}
		row := func(t *graph.Table) *graph.Shape {
			return &graph.Shape{Kind: graph.KindObject, Fields: t.Columns, Open: t.Open}
		}
		named := rules.NewComparer(rules.Received, nil, nil, rules.FieldRemoved, rules.FieldRetyped).Compare(row(old), row(now))
		inserted := rules.NewComparer(rules.Sent, nil, nil, rules.InputRequired).Compare(row(old), row(now))
		if named == nil && inserted == nil {
			continue
		}
		set := j.changesTo(subject, slices.Concat(named.Changes(), inserted.Changes()))
		for _, user := range j.usersOfTable(mapped[old.Name], old, now) {
			set.hit(tableSite(user), named.Reading(&graph.Reads{Fields: user.Columns}))
			for i := range user.Inserts {
				set.hit(tableSite(user), inserted.Sending(&user.Inserts[i]))
			}
		}
		set.record()
	}
}

func tableSite(user graph.TableUser) *site {
	return &site{from: user.Service, via: graph.ViaDatabase, unsure: user.Maybe, Call: graph.Call{Evidence: cmp.Or(user.Evidence...)}}
}

// usersOfTable takes those within the repo from the table as it is now. One that is gone has no
// users, so there the lines count that named it before, and that the change does not touch.
func (v *view) usersOfTable(mapped, old, now *graph.Table) (users []graph.TableUser) {
	shown := map[string]bool{}
	for _, user := range old.Users {
		user.Service = v.namesBefore.of(user.Service)
		if shown[user.Service] = true; now == nil && v.isAlive(user.Service) {
			user.Evidence = slices.DeleteFunc(slices.Clone(user.Evidence), v.touches)
			users = append(users, user)
		}
	}
	for _, user := range cmp.Or(now, &graph.Table{}).Users {
		user.Service = v.namesAfter.of(user.Service)
		users, shown[user.Service] = append(users, user), true
	}
	for _, user := range cmp.Or(mapped, &graph.Table{}).Users {
		if !shown[user.Service] && v.isAlive(user.Service) {
			user.Maybe = user.Maybe || slices.ContainsFunc(user.Evidence, v.touches)
			users = append(users, user)
		}
	}
	return users
}

func (v *view) sharesDatabase(service string) bool {
	return slices.ContainsFunc(v.estate.Infrastructure, func(infra graph.Infra) bool {
		return slices.Contains(infra.Users, service) && slices.ContainsFunc(infra.Users, func(user string) bool { return !v.isOwn(user) })
	})
}
