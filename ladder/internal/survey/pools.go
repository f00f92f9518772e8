package survey

import (
	"strings"

	"estate/stacks/signal"
)

// withPools sends each rule whose upstream names a pool in one of files to that pool's servers.
func withPools(rules []Forward, files []signal.File) []Forward {
	pools := map[string][]signal.Text{}
	for _, file := range files {
		for _, pool := range file.Pools {
			pools[pool.Name] = append(pools[pool.Name], pool.Servers...)
		}
	}
	if len(pools) == 0 {
		return rules
	}
	var sent []Forward
	for _, rule := range rules {
		name := rule.Upstream.String()
		servers, pooled := pools[name[strings.LastIndexByte(name, '/')+1:]]
		if !pooled {
			sent = append(sent, rule)
		}
		for _, rule.Upstream = range servers {
			sent = append(sent, rule)
		}
	}
	return sent
}
