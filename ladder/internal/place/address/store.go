package address

import (
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/words"
)

// Store is where a connection string leads.
type Store struct {
	// Kind is empty when the address does not tell.
	Kind     string
	Host     string
	Port     int
	Database string
	// Peers are the other hosts of a list, with spaces between them.
	Peers string
}

type technology struct {
	kind string
	// names are its URL schemes and image names.
	names  words.Set
	port   int
	broker bool
}

var technologies = [...]technology{
	{"postgres", " postgres postgresql pgsql postgis pgvector timescaledb alloydb ", 5432, false},
	{"mysql", " mysql mysql2 mariadb percona ", 3306, false},
	{"sqlserver", " sqlserver mssql ", 1433, false},
	{"oracle", " oracle ", 1521, false},
	{"db2", " db2 as400 ", 50000, false},
	{"mongodb", " mongodb mongo ", 27017, false},
	{"redis", " redis rediss valkey ", 6379, false},
	{"memcached", " memcached ", 11211, false},
	{"elasticsearch", " elasticsearch opensearch ", 9200, false},
	{"cassandra", " cassandra scylla ", 9042, false},
	{"clickhouse", " clickhouse ", 8123, false},
	{"neo4j", " neo4j bolt ", 7687, false},
	{"s3", " s3 minio ", 0, false},
	{"kafka", " kafka redpanda ", 9092, true},
	{"rabbitmq", " rabbitmq amqp amqps ", 5672, true},
	{"activemq", " activemq artemis ", 61616, true},
	{"nats", " nats ", 4222, true},
	{"mqtt", " mqtt mqtts mosquitto ", 1883, true}, //nolint:misspell // The broker's name.
}

func find(fits func(technology) bool) technology {
	for _, t := range technologies {
		if fits(t) {
			return t
		}
	}
	return technology{}
}

// KindNamed returns the technology that a URL scheme, an image or a host is named after, if any.
func KindNamed(name string) string {
	list := words.Split(name)
	// RabbitMq and SqlServer are one word each.
	for i := range len(list) - 1 {
		if second := list[i+1]; second == "mq" || second == "sql" || second == "search" || list[i] == "sql" {
			list = append(list, list[i]+second)
		}
	}
	return find(func(t technology) bool { return t.names.HasAny(list) }).kind
}

// KindOnPort returns the technology that usually listens on port, if any.
func KindOnPort(port int) string {
	return find(func(t technology) bool { return port != 0 && t.port == port }).kind
}

// DefaultPort returns the port that a kind of store usually listens on, or 0.
func DefaultPort(kind string) int {
	return find(func(t technology) bool { return t.kind == kind }).port
}

// IsBroker says whether a kind of store carries messages.
func IsBroker(kind string) bool {
	return find(func(t technology) bool { return t.kind == kind }).broker
}

// ParseStore reads a URL, a JDBC, ADO.NET, libpq, PDO or Go DSN, or a list of host:port.
func ParseStore(text string) Store {
	text = strings.TrimSpace(text)
	if before, rest, ok := strings.Cut(text, "tcp("); ok && !strings.Contains(before, "//") {
		host, database, _ := strings.Cut(rest, ")")
		text = "mysql://" + host + database
	}
	if before, rest, ok := strings.Cut(text, ":@"); ok && strings.HasPrefix(before, "jdbc:") && !strings.Contains(before, "//") {
		text = before + "://" + strings.TrimPrefix(rest, "//")
	}
	head, _, isPairs := strings.Cut(text, "=")
	if isPairs && !strings.Contains(head, "//") && !strings.Contains(head, ",") {
		return parsePairs(text)
	}
	text, peers := leastHostFirst(text)
	a := Parse(text, true)
	database, options, _ := strings.Cut(strings.ReplaceAll(a.Path, "?", ";"), ";")
	store := Store{Kind: KindNamed(a.Scheme), Host: a.Host, Port: a.Port, Database: strings.Trim(database, "/"), Peers: peers}
	if store.Database == "" {
		store.Database = parsePairs(options).Database
	}
	return store
}

// leastHostFirst keeps the least of a list of hosts, so that their order does not matter, and returns the others.
func leastHostFirst(text string) (single, peers string) {
	if !strings.Contains(text, ",") {
		return text, ""
	}
	start := 0
	if i := strings.Index(text, "://"); i >= 0 {
		start = i + len("://")
	}
	end := start + strings.IndexAny(text[start:]+"/", "/?;")
	start += strings.LastIndexByte(text[start:end], '@') + 1
	hosts := strings.Split(strings.ReplaceAll(text[start:end], " ", ""), ",")
	// What follows a comma may be an option or a port instead.
	if slices.ContainsFunc(hosts, func(host string) bool {
		return strings.Trim(host, "0123456789") == "" || strings.ContainsAny(host, "={") || strings.HasSuffix(host, ":")
	}) {
		return text, ""
	}
	slices.Sort(hosts)
	for _, host := range hosts[1:] {
		peers += Parse(host, true).Host + " "
	}
	return text[:start] + hosts[0] + text[end:], peers
}

// onThisMachine gives localhost for SQL Server's ways to say so: (localdb)\x, (local), .\SQLEXPRESS.
func onThisMachine(server string) string {
	if machine, _, _ := strings.Cut(strings.ToLower(server), `\`); words.Set(" . (local) (localdb) localhost ").Has(machine) {
		return "localhost"
	}
	return server
}

func parsePairs(text string) Store {
	var store Store
	if driver, rest, ok := strings.Cut(text, ":"); ok && !strings.Contains(driver, "=") {
		store.Kind, text = KindNamed(driver), rest
	}
	separator := " "
	if strings.Contains(text, ";") {
		separator = ";"
	}
	for pair := range strings.SplitSeq(text, separator) {
		key, value, _ := strings.Cut(pair, "=")
		value = strings.Trim(value, ` '"`)
		switch words.Fold(key) {
		case "host", "server", "datasource", "address", "hostname", "endpoint":
			a := Parse(strings.Replace(onThisMachine(strings.TrimPrefix(value, "tcp:")), ",", ":", 1), true)
			store.Host, store.Port = a.Host, max(store.Port, a.Port)
		case "port":
			store.Port, _ = strconv.Atoi(value)
		case "database", "dbname", "databasename", "initialcatalog":
			store.Database = value
		}
	}
	return store
}
