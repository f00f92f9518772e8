package sql

import (
	"fmt"
	"strings"
	"testing"

	"estate/stacks/signal"
)

// worded writes each step and query: "!" marks a required column, and "?" one that may be another table's.
func worded(text string) string {
	var tables signal.Tables
	Read(&tables, Part{text, 1})
	mark := func(is bool, sign string) string { return map[bool]string{true: sign}[is] }
	var all []string
	for _, s := range tables.Steps {
		verb := []string{"create", "drop", "rename", "name", "+", "-", "~", "="}[s.Action]
		required := mark(s.Column.Null == signal.No && s.Column.Filled != signal.Yes, "!")
		step := fmt.Sprint(verb, " ", s.Table, " ", s.Column.Name, required, " ", s.To, mark(s.Open, " *"))
		all = append(all, strings.Join(strings.Fields(step), " "))
	}
	for _, q := range tables.Queries {
		words := []string{mark(q.Writes, "write ") + q.Table + mark(q.Star, " *")}
		for _, c := range q.Columns {
			words = append(words, c.Name+mark(c.Unsure, "?"))
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

var scripts = map[string]string{
	"CREATE TABLE s.t (id serial NOT NULL, a int(5) NOT NULL, key text, KEY k (a), UNIQUE (id))": "create t; + t id; + t a!; + t key",

	"CREATE TABLE [dbo].[T] ([Id] int)\nGO\nALTER TABLE T ADD A int, B int\nDROP TABLE U":    "create T; + T Id; + T A; + T B; drop U",
	"ALTER TABLE ONLY t DROP COLUMN IF EXISTS a, DROP CONSTRAINT c, DROP b, DROP INDEX i":    "- t a; - t b",
	"ALTER TABLE t RENAME a TO b; ALTER TABLE t RENAME TO u; RENAME TABLE u TO v":            "~ t a b; rename t u; rename u v",
	"ALTER TABLE `t` CHANGE `a` `b` int NOT NULL, MODIFY c text":                             "~ t a b; = t b!; = t c",
	"ALTER TABLE t ALTER COLUMN a SET NOT NULL, ALTER a SET STATISTICS 5":                    "= t a!",
	"EXEC sp_rename 'dbo.T.A', 'B', 'COLUMN'; EXEC sp_rename N'T', N'U'":                     "~ T A B; rename T U",
	"DO $$ BEGIN ALTER TABLE t DROP COLUMN a; END $$; -- DROP TABLE t\n/* DROP TABLE u */":   "- t a",
	"CREATE TEMP TABLE x (a int); CREATE INDEX i ON t (a); CREATE VIEW v AS SELECT a FROM t": "create v *; t a",
	"CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE ON UPDATE CASCADE)":                "create t; + t a",
	"INSERT INTO t VALUES (1, 'DROP TABLE t;'), (2, 'it''s'); ALTER TABLE t DROP a":          "- t a; write t",

	"SELECT m.a, b AS c, count(*) n FROM m LEFT JOIN g ON g.h = m.id ORDER BY c": "m a b? id; g b? h",
	"SELECT * FROM t WHERE a IN (SELECT b FROM u WHERE u.c = t.d) FOR UPDATE":    "t * a d; u b c",
	"WITH w AS (SELECT a FROM t) SELECT b FROM w UNION ALL SELECT c FROM u":      "t a; u c",
	"INSERT INTO t (a, b) VALUES (:a, @b) ON CONFLICT (a) DO UPDATE SET b = $1":  "write t a b a b",
	"INSERT INTO t (a) SELECT b FROM u":                                          "write t a; u b",
	"UPDATE x SET a = %(a)s FROM t x JOIN u ON u.b = x.c":                        "write t a c; u b",
	"DELETE FROM t WHERE extract(year from a) = ? AND b::text = {b}":             "write t year a b",
	`SELECT "A" FROM t WHERE pass = "hunter" OR word IN ("letmein", "sesame")`:   "t A pass word",
	"SELECT a FROM " + Hole + " JOIN t_{n} JOIN pg_class JOIN unnest(b)":         "",
	"update settings for user_id = ?":                                            "",
	"select o from Order o join o.lines l":                                       "Order",
}

func TestRead(t *testing.T) {
	for text, want := range scripts {
		if got := worded(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEachPartKeepsItsLines(t *testing.T) {
	var tables signal.Tables
	Read(&tables, Part{"SELECT a,\n b ", 3}, Part{"FROM t ", 9}, Part{"WHERE c", 20})
	q := tables.Queries[0]
	if got := fmt.Sprint(q.Line, q.Columns[0].Line, q.Columns[1].Line, q.Columns[2].Line); got != "9 3 4 20" {
		t.Errorf("got the lines %s", got)
	}
}

func TestIsProse(t *testing.T) {
	for text, want := range map[string]bool{
		"Select a colour from the list": true, "Update failed.": true, "Delete from favourites": true,
		"Create table view": true, "select id from member where id = 1": false,
		"SELECT name FROM member": false, "select a, b from t": false,
	} {
		if IsProse([]Part{{text, 1}}) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range scripts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var tables signal.Tables
		Read(&tables, Part{text, 1})
		IsProse([]Part{{text, 1}})
		for _, q := range tables.Queries {
			if !IsName(q.Table) || q.Line < 1 || q.Line > 1+strings.Count(text, "\n") {
				t.Fatalf("%q gives %+v", text, q)
			}
		}
	})
}
