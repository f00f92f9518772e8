package sql

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// Past these, the rest of a statement's subqueries and tables are passed over.
const (
	deepestQuery = 32
	mostSources  = 64
)

// reserved are the words that name no column unless they are quoted.
const reserved wordSet = " select from where and or not null is in as on join left right inner outer full cross natural " +
	"lateral using group order by having limit offset fetch first next rows only union all except intersect minus distinct top " +
	"case when then else end like ilike between exists asc desc nulls true false insert into values update set delete " +
	"returning with recursive for of skip locked nowait conflict do nothing duplicate interval over partition filter any some " +
	"escape collate default ignore merge matched apply current_date current_time current_timestamp nolock output straight_join go "

// source is a table, or with no query something else that rows come from.
type source struct {
	alias string
	query *signal.Query
}

// block is one SELECT, INSERT, UPDATE or DELETE.
type block struct {
	*statement
	outer   *block
	sources []source
	// target is the table that is written, and named marks the tokens that name sources.
	target *signal.Query
	named  map[int]bool
	depth  int
}

type statement struct {
	*script
	// derived are the names that WITH gives.
	derived map[string]bool
	queries []*signal.Query
}

func (s *script) query(first, stop int) {
	st := &statement{script: s, derived: map[string]bool{}}
	for at := first; at < stop; at++ {
		if next := at + 1; s.is(at-1, " with recursive , ") && s.tokens[at].kind != mark {
			if s.is(next, " ( ") {
				next = s.after(next)
			}
			if s.is(next, " as ") && s.is(next+1, " ( materialized not ") {
				st.derived[strings.ToLower(s.tokens[at].text)] = true
			}
		}
	}
	st.blocks(cursor{s, first, stop}, nil)
	for _, q := range st.queries {
		s.out.Queries = append(s.out.Queries, *q)
	}
}

// blocks reads each part of a union, and the SELECT of an INSERT, by itself.
func (st *statement) blocks(c cursor, outer *block) {
	for first := c.at; first < c.stop; first = c.at {
		for c.at = c.after(c.at); !c.done() && !c.sees(" select "); {
			c.at = c.after(c.at)
		}
		b := &block{statement: st, outer: outer, named: map[int]bool{}}
		if outer != nil {
			b.depth = outer.depth + 1
		}
		if part := (cursor{c.script, first, min(c.at, c.stop)}); b.depth < deepestQuery {
			b.findSources(part)
			b.findColumns(part)
		}
	}
}

func (b *block) findSources(c cursor) {
	inList, deletes := false, false
	for !c.done() {
		switch at := c.at; {
		case c.sees(" from ") && !c.is(at-1, " distinct "), c.sees(" join straight_join "), c.sees(" using ") && !c.is(at+1, " ( "),
			inList && c.sees(" , "):
			c.at++
			if q := b.addSource(&c, true); q != nil && deletes {
				q.Writes = true
			}
			inList, deletes = true, false
		case c.sees(" into ") && c.is(at-1, " insert replace merge ignore "), c.sees(" update ") && c.starts(at):
			c.at++
			if b.target = b.addSource(&c, false); b.target != nil {
				b.target.Writes, b.target.Inserts = true, c.is(at, " into ") && c.sees(" ( ")
			}
		default:
			deletes = deletes || c.sees(" delete ")
			inList = inList && !c.sees(" where group order having limit set returning union for window ")
			c.at = c.after(c.at)
		}
	}
	// UPDATE m SET … FROM member m names its table by the alias.
	for _, s := range b.sources {
		if b.target != nil && s.query != nil && s.query != b.target && strings.EqualFold(s.alias, b.target.Table) {
			written := b.target
			b.queries = slices.DeleteFunc(b.queries, func(q *signal.Query) bool { return q == written })
			b.sources, b.target, s.query.Writes = b.sources[1:], s.query, true
			break
		}
	}
}

// addSource reads a table and its alias. Where it may be a function, brackets after the name say that it is.
func (b *block) addSource(c *cursor, mayCall bool) *signal.Query {
	c.skip(" only lateral ")
	first, found := c.at, source{}
	if c.sees(reserved) && (!c.sees(" order group ") || c.is(first+1, " by ")) || c.done() {
		return nil
	}
	// An ORM's own language joins on a field of what it has named already.
	isField := c.is(first+1, " . ") && slices.ContainsFunc(b.sources, func(s source) bool {
		return s.query != nil && s.alias != s.query.Table && s.alias == c.token().text
	})
	line, name := c.line(), c.name()
	if c.sees(" ( ") && (mayCall || c.at == first) {
		c.at, name = c.after(c.at), ""
		first = c.at
	}
	if found.alias = name; c.take(" as ") || c.token().kind == quoted || c.token().kind == word && !c.sees(reserved) {
		found.alias = c.name()
	}
	for at := first; at < c.at; at++ {
		b.named[at] = true
	}
	if len(b.sources) == mostSources {
		return nil
	}
	if name != "" && !isField && !b.derived[strings.ToLower(name)] && !strings.EqualFold(name, "dual") && !b.isSystem(first) {
		found.query = &signal.Query{Table: name, Line: line}
		b.queries = append(b.queries, found.query)
	}
	b.sources = append(b.sources, found)
	return found.query
}

func (s *script) isSystem(at int) bool {
	return s.is(at, " information_schema sys pg_catalog sqlite_master ") || strings.HasPrefix(s.tokens[at].lower, "pg_")
}

// find returns the source that a qualifier names.
func (b *block) find(alias string) *signal.Query {
	for ; b != nil; b = b.outer {
		for _, s := range b.sources {
			if strings.EqualFold(s.alias, alias) {
				return s.query
			}
		}
	}
	return nil
}

func (b *block) findColumns(c cursor) {
	var aliases []string
	for ; !c.done(); c.at++ {
		t, at := c.token(), c.at
		switch {
		case c.sees(" ( ") && c.is(at+1, " select with insert update delete "):
			b.blocks(c.inside(), b)
			c.at--
		case b.named[at], t.kind == value, t.kind == mark && t.lower != "*", c.is(at+1, " . "), c.is(at+1, " ( ") && t.kind != mark:
		case c.is(at-1, " . ") && at >= 2:
			b.add(b.find(b.tokens[at-2].text), t, false)
		case t.kind == mark:
			if c.is(at-1, " select distinct , returning ") || c.is(at+1, " from ") {
				b.addToAll(t)
			}
		case reserved.has(t.lower), t.doubleQuoted && b.followsComparison(at):
		case c.is(at-1, " as ") || b.endsValue(at-1) && !c.is(at-2, " top "):
			aliases = append(aliases, t.text)
		case c.is(at-1, " by , ") && slices.Contains(aliases[:min(len(aliases), mostSources)], t.text):
		case c.is(at-1, " select ") && b.find(t.text) != nil:
		case b.target != nil && c.is(at-1, " set , ") && c.is(at+1, " = "):
			b.add(b.target, t, false)
		default:
			b.addToAll(t)
		}
	}
}

// followsComparison says whether a name in double quotes stands where MySQL would have a text, which may be a secret.
func (s *script) followsComparison(at int) bool {
	for at > 1 && s.is(at-1, " , ") && s.tokens[at-2].doubleQuoted && !s.is(at-3, " select ") && s.is(at-3, " ( ") {
		at -= 2
	}
	return s.is(at-1, " = < > like then else ") || s.is(at-1, " ( ") && s.is(at-2, " in ")
}

// endsValue says whether a name after the token can only be an alias.
func (s *script) endsValue(at int) bool {
	t := s.tokens[max(at, 0)]
	return t.kind == quoted || t.kind == word && (!reserved.has(t.lower) || t.lower == "end") || t.lower == ")" && s.is(at+2, " , from ")
}

func (b *block) addToAll(t token) {
	for _, s := range b.sources {
		b.add(s.query, t, len(b.sources) > 1)
	}
}

func (b *block) add(q *signal.Query, t token, unsure bool) {
	if q != nil && t.kind == mark {
		q.Star = true
	} else if name := Kept(t.text); q != nil && name != "" {
		q.Columns = append(q.Columns, signal.NamedColumn{Name: name, Unsure: unsure, Line: int(t.line)})
	}
}
