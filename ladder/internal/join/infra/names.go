package infra

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/words"
)

// This file holds what makes one instance of the several names that it answers to.

// endpoint is a kind of host name that a provider or an operator gives to one part of an instance.
type endpoint struct {
	form *regexp.Regexp
	// whole is the name of the instance itself.
	whole string
}

var endpoints = sync.OnceValue(func() (all []endpoint) {
	for _, pair := range [][2]string{
		// The writer, readers and proxy of RDS and DocumentDB, and the primary and replicas of ElastiCache.
		{`^(.+)\.(?:cluster-ro-|cluster-)?(\w+\.[\w-]+\.(?:rds|docdb)\.amazonaws\.com)$`, "$1.$2"},
		{`^(?:master\.|replica\.|clustercfg\.)?([\w-]+?)(?:-ro|-00\d)?\.(\w+)\.(?:ng\.|clustercfg\.)?(?:\d{4}\.)?(\w+\.cache\.amazonaws\.com)$`,
			"$1.$2.$3"},
		{`^(?:b|boot)-[\w-]+\.(.+\.kafka\.[\w-]+\.amazonaws\.com)$`, "$1"},
		{`^(.+)-shard-\d+-\d+\.(.+\.mongodb\.net)$`, "$1.$2"},
		{`^(.+)\.privatelink\.(.+\.(?:azure\.com|windows\.net))$`, "$1.$2"},
		// A pod of a StatefulSet, and the Services that charts and operators make beside the main one.
		{`^([\w-]+)-\d+\.([\w-]+-(?:headless|hl))(\..+)?$`, "$2$3"},
		{`^([\w-]+)-(?:headless|hl|master|primary|replicas|replica|read|rw|ro)(\.[\w-]+\.svc.*)?$`, "$1$2"},
	} {
		all = append(all, endpoint{regexp.MustCompile(pair[0]), pair[1]})
	}
	return all
})

// wholeOf returns the name of the instance that a host is an endpoint of.
func wholeOf(host string) string {
	if host = strings.TrimSuffix(host, "."); !strings.ContainsAny(host, "-.") {
		return host
	}
	for _, e := range endpoints() {
		host = e.form.ReplaceAllString(host, e.whole)
	}
	return host
}

// regionalKind returns the kind of a host at which a cloud serves all its customers, and which so names no instance.
func regionalKind(host string) string {
	label := address.Label(host)
	if strings.HasSuffix(host, ".amazonaws.com") && words.Set(" sqs s3 dynamodb ").Has(label) {
		return label
	}
	return ""
}

// node is a host of one kind of store.
type node struct{ kind, host string }

// joinClusters gives one host to the uses whose lists of hosts overlap, or name one of a list.
func joinClusters(byService [][]use) {
	leaders := map[node]string{}
	leaderOf := func(kind, host string) string {
		for leaders[node{kind, host}] != "" {
			host = leaders[node{kind, host}]
		}
		return host
	}
	for _, uses := range byService {
		for _, one := range uses {
			for peer := range strings.FieldsSeq(one.Peers) {
				if a, b := leaderOf(one.Kind, one.Host), leaderOf(one.Kind, peer); a != b && one.isReal() && one.server == nil {
					leaders[node{one.Kind, max(a, b)}] = min(a, b)
				}
			}
		}
	}
	for _, uses := range byService {
		for i, one := range uses {
			uses[i].Host = cmp.Or(leaderOf(one.Kind, one.Host), one.Host)
		}
	}
}

// speaks says whether a server of one kind takes clients of another, as some brokers do.
func speaks(server, client string) bool {
	return server == "" || client == "" || server == cmp.Or(address.KindNamed(client), client) ||
		(server == "rabbitmq" || server == "activemq") && address.IsBroker(client) && client != "kafka" ||
		relational.Has(server) && relational.Has(client)
}
