package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"estate/internal/base/regular"
	"estate/ladder"
	"estate/ladder/graph"
)

// ConfigVersion is the format of config.yaml that this release writes, and the newest that it reads.
const ConfigVersion = 1

const maxConfigSize = 4 << 20

// Config is what one person corrects for a whole workspace. Its keys in
// config.yaml are version and the names of these fields, in lower case.
type Config struct {
	// Domains are the company's own.
	Domains []string
	// Aliases gives services, by name, their other names and hosts.
	Aliases map[string][]string
	// Owners gives the services that fit a glob their owners.
	Owners []graph.Ownership
	// Skip and Keep are globs of repos, folders and files, relative to the workspace. Keep outranks every skip.
	Skip, Keep []string
	Confirmed  []ladder.Confirmed
	Rejected   []ladder.Rejected
	External   []ladder.MarkedExternal
}

// ConfigFile is where the workspace's config is, if it has one.
func (w Workspace) ConfigFile() string { return filepath.Join(w.Root, "estate", "config.yaml") }

// Config reads the workspace's config. Having none is no error; a fault in it is given with its line.
func (w Workspace) Config() (Config, error) {
	if w.Root == "" || !isDir(filepath.Dir(w.ConfigFile())) {
		return Config{}, nil
	}
	data, err := regular.ReadUpTo(w.ConfigFile(), maxConfigSize+1)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, w.misnamedConfig()
	} else if err != nil {
		return Config{}, err
	}
	config, err := ParseConfig(data)
	switch {
	case err == nil:
		return config, nil
	case errors.Is(err, errForeignConfig) && !w.isOutput("estate"):
		return Config{}, nil // It belongs to a repo that happens to be called estate.
	}
	return Config{}, fmt.Errorf("%s: %w", w.ConfigFile(), err)
}

func (w Workspace) misnamedConfig() error {
	near := filepath.Join(w.Root, "estate", "config.yml")
	if exists(near) && !exists(filepath.Join(w.Root, "estate", ".git")) {
		return fmt.Errorf("%s is not read: rename it to config.yaml", near)
	}
	return nil
}

// LadderOptions is what the config means for joining this workspace's surveys.
func (w Workspace) LadderOptions(c Config) ladder.Options {
	return ladder.Options{
		Workspace: filepath.Base(w.Root), Domains: c.Domains, Aliases: c.Aliases, Owners: c.Owners,
		Confirmed: c.Confirmed, Rejected: c.Rejected, External: c.External,
	}
}

// unknownNames lists the services that the config names and the map does not have.
func (c Config) unknownNames(g *graph.Graph) []string {
	names := slices.Collect(maps.Keys(c.Aliases))
	for _, entry := range c.Confirmed {
		names = append(names, entry.From, entry.To)
	}
	for _, entry := range c.Rejected {
		names = append(names, entry.From, entry.To)
	}
	for _, entry := range c.External {
		names = append(names, entry.From)
	}
	for _, rule := range c.Owners {
		if !slices.ContainsFunc(g.Services, func(s graph.Service) bool { return rule.Names(&s) }) {
			names = append(names, rule.Pattern)
		}
	}
	if len(names) == 0 {
		return nil
	}
	known := map[string]bool{"": true}
	for _, s := range g.Services {
		for _, name := range append([]string{s.Name, s.Path, path.Base(s.Path)}, s.Aliases...) {
			known[Folded(name)] = true
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return known[Folded(name)] })
}

// Folded is a service's name without the case and the separators in which people's spellings differ.
func Folded(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_. ", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
