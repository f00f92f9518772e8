package adopt

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/repo/toolchain"
	"estate/ladder/graph"
)

// survey returns the deed that the map of a repo alone, and its files, give grounds for.
func survey(root string, g *graph.Graph) *deed.Deed {
	d := describe(g.Services)
	d.Name = cmp.Or(deed.Name(d.Name), deed.Name(filepath.Base(root)), "repo")
	d.Commands = toolchain.Commands(os.DirFS(root))
	if !d.HasTests() {
		d.Commands = append(d.Commands, serviceTests(root, g.Services)...)
	}
	return d
}

// serviceTests gives each service of a monorepo a test command of its own.
func serviceTests(root string, services []graph.Service) []deed.Command {
	var commands []deed.Command
	for _, s := range services {
		if folder, inside := strings.CutPrefix(s.Path, s.Repo+"/"); inside {
			for _, c := range toolchain.CommandsIn(os.DirFS(root), folder) {
				if c.Name == "test" {
					commands = append(commands, deed.Command{Name: "test-" + strings.ToLower(deed.Name(strings.ReplaceAll(s.Name, ".", "-"))), Run: c.Run})
				}
			}
		}
	}
	// Two names may differ only in what a key cannot hold.
	slices.SortStableFunc(commands, func(a, b deed.Command) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(commands, func(a, b deed.Command) bool { return a.Name == b.Name })
}

// describe sums up a repo's services. A repo of several has no name or summary of theirs.
func describe(services []graph.Service) *deed.Deed {
	d := &deed.Deed{}
	stacks := map[string]int{}
	for _, s := range services {
		if stacks[s.Stack]++; s.Stack != "unknown" && (d.Stack == "" || stacks[s.Stack] > stacks[d.Stack]) {
			d.Stack = s.Stack
		}
		if s.Path == s.Repo {
			d.Name = s.Name
			// A manifest's description is often its name again.
			if strings.Contains(s.Summary, " ") {
				d.Summary = contextfile.WithoutSecrets(s.Summary)
			}
		}
		if s.Ship == graph.ShipLegacy {
			d.StatedTier = deed.Restricted
		}
		d.Owners = append(d.Owners, s.Owners...)
		for _, contract := range s.Contracts {
			d.Contracts = append(d.Contracts, strings.TrimPrefix(contract, s.Repo+"/"))
		}
	}
	d.StatedTier = d.Tier()
	d.Owners = slices.Compact(slices.Sorted(slices.Values(d.Owners)))
	d.Contracts = slices.Compact(slices.Sorted(slices.Values(d.Contracts)))
	return d
}
