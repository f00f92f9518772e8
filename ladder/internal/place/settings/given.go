package settings

import (
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Given is an address that a service holds, though no call was seen to use it.
type Given struct {
	Located
	// At is where the code reads it, or else where it is set.
	At   string
	Hold Hold
}

// Hold says how surely a service takes up an address.
type Hold uint8

// The holds, the surest first.
const (
	// Read is an address that the code reads, or that is on its command line.
	Read Hold = iota
	// Configured is one that has a key in the service's own config files.
	Configured
	// Deployed is one that a deployment gives to this service alone.
	Deployed
)

// Unused returns the real addresses that the service holds and that no text passed to
// Resolve has used, the surest first and none weaker than weakest. Those for links are left out.
func (r *Resolver) Unused(weakest Hold) []Given {
	var found []Given
	links := map[string]bool{}
	add := func(text signal.Text, at string, hold Hold) {
		isSpent := func(s Source) bool { return s.Name != "" && (r.Used(s.Name) || links[s.Name] || isForLinks(s.Name)) }
		for _, l := range locate(r.Peek(text), true) {
			if l.IsReal() && !slices.ContainsFunc(l.HostSources(), isSpent) && (l.Scheme != "" || l.Port != 0 || namesHost(text)) {
				found = append(found, Given{l, at, hold})
			}
		}
	}
	for _, part := range r.service.Parts {
		for _, variable := range part.Unit.Findings.Reads {
			if variable.Link {
				links[variable.Part.Name] = true
			} else if !r.Used(variable.Part.Name) && !slices.Contains(part.Unit.SharedReads, variable.Part.Name) {
				add(signal.Text{variable.Part}, part.Cite(variable.At), Read)
			}
		}
	}
	for _, v := range r.views {
		command, at := v.command(r.service)
		for _, argument := range arguments(command) {
			if isAddress(argument.value) && !v.profile && (argument.flag == "" || !r.Used(argument.flag) && !isForLinks(argument.flag)) {
				add(argument.value, at, Read)
			}
		}
	}
	found = append(found, r.peers(weakest)...)
	for hold := Configured; hold <= weakest; hold++ {
		for _, setting := range r.Settings(func(s Setting) bool {
			return s.hold() == hold && !s.Shared && s.Role == signal.NoRole && !r.Used(s.Key)
		}) {
			add(setting.Text(), setting.At(), hold)
		}
	}
	return found
}

// peers returns the services that the service's own config gives a local address, which deployments replace in ways that no file
// may show. The key has to name a service, and the port has to be that service's. One listed under "clients" is surely called.
func (r *Resolver) peers(weakest Hold) (found []Given) {
	for _, setting := range r.Settings(func(s Setting) bool {
		return s.hold() == Configured && !s.Shared && s.Role == signal.NoRole && strings.Contains(s.Key, ".") && !r.Used(s.Key) &&
			!isForLinks(s.Key)
	}) {
		written := address.Parse(directory.Stated(setting.Value), true)
		if !address.IsLocal(written.Host) {
			continue
		}
		section := setting.Key[:strings.LastIndexByte(setting.Key, '.')]
		if written.Port == 0 {
			written.Port, _ = strconv.Atoi(r.Peek(signal.Text{{Kind: signal.Variable, Name: section + ".port"}})[0].Text)
		}
		hold, name := Configured, words.Last(section, ".")
		if slices.Contains(words.Split(section), "clients") {
			hold = Read
		}
		peer := r.directory.Called(r.service, name)
		if hold > weakest || peer == nil || !slices.Contains(r.directory.OnPort(peer, written.Port), peer) {
			continue
		}
		value := Value{
			Text: "http://" + name + written.Path, Sources: []Source{{Kind: signal.Variable, Name: setting.Key, At: setting.At()}},
		}
		found = append(found, Given{Located{value, address.Parse(value.Text, true)}, setting.At(), hold})
	}
	return found
}

func (s Setting) hold() Hold {
	if s.Deployed || s.kind != signal.AppConfig && s.kind != signal.LooseConfig {
		return Deployed
	}
	return Configured
}

// isForLinks says whether a variable's name marks an address that is handed to others, or that only watches the service.
func isForLinks(variable string) bool {
	const marks words.Set = " redirect redirects callback return origins cors link links " +
		"external issuer audience logout webhook allowed advertised self "
	return marks.HasAny(words.Split(variable))
}

// namesHost says whether a text is a variable whose name shows that a bare word in it is a host.
func namesHost(text signal.Text) bool { return words.Addresses.HasAny(words.Split(text[0].Name)) }
