package directory

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Match is the services that a name fits best.
type Match struct {
	Services []*Service
	// Exact is false when words had to be dropped or bent, as when ledger finds pay-ledger-service.
	Exact bool
}

type nameTable map[string][]*Service

func (t nameTable) add(key string, s *Service) {
	if list := t[key]; key != "" && (len(list) == 0 || list[len(list)-1] != s) {
		t[key] = append(list, s)
	}
}

// nameTables are tried in order.
type nameTables struct {
	// own holds deeds and registered names; published, remotes and packages;
	// short, those without a common prefix or a word like "service"; singular, the short ones without a plural.
	folders, own, published, short, singular nameTable
}

func (n nameTables) exactly(key string) []*Service {
	for _, table := range [...]nameTable{n.folders, n.own, n.published} {
		if found := table[key]; len(found) > 0 {
			return found
		}
	}
	return nil
}

// commonPrefixFrom is how many services must start with the same words before those count as a prefix.
const commonPrefixFrom = 3

// writtenIn holds the words that end a name such as orders-go, and that its callers leave out.
const writtenIn words.Set = " go golang java kotlin py python rs rust node nodejs js ts net dotnet php rb ruby "

func (d *Directory) fileNames(aliases map[string][]string) {
	n := len(d.Services)
	d.names = nameTables{make(nameTable, n), make(nameTable, n), nameTable{}, make(nameTable, n), make(nameTable, n)}
	prefixes := map[string]int{}
	for _, s := range d.Services {
		list := words.Split(path.Base(s.Name))
		for n := 1; n < len(list); n++ {
			prefixes[strings.Join(list[:n], "")]++
		}
	}
	for _, s := range d.Services {
		d.names.folders.add(words.Fold(path.Base(s.Name)), s)
		own := append(s.ownNames(), aliases[s.Name]...)
		for i, name := range append(own, s.publishedNames()...) {
			if i < len(own) {
				d.names.own.add(words.Fold(name), s)
			} else if !words.IsGeneric(name) {
				d.names.published.add(words.Fold(name), s)
			} else {
				continue
			}
			s.addAlias(name)
			list := words.Split(name)
			d.fileShortNames(s, list, prefixes)
			if last := len(list) - 1; last > 0 && writtenIn.Has(list[last]) && s.mayRun() {
				d.fileShortNames(s, list[:last], prefixes)
			}
		}
	}
}

func (d *Directory) fileShortNames(s *Service, list []string, prefixes map[string]int) {
	for n := range list {
		prefix := strings.Join(list[:n], "")
		if n > 0 && prefixes[prefix] < min(commonPrefixFrom, len(d.Services)) && !d.company[prefix] && !words.Roles.Has(prefix) {
			continue
		}
		if short := shorten(list[n:]); !words.Roles.Has(short) {
			d.names.short.add(strings.Join(list[n:], ""), s)
			d.names.short.add(short, s)
			d.names.singular.add(words.Singular(short), s)
		}
	}
}

// shorten drops the words at the end of a name that only say it is a service.
func shorten(list []string) string {
	for len(list) > 1 && words.Roles.Has(list[len(list)-1]) {
		list = list[:len(list)-1]
	}
	name := strings.Join(list, "")
	if short := strings.TrimSuffix(strings.TrimSuffix(name, "service"), "svc"); short != "" {
		return short
	}
	return name
}

func (s *Service) ownNames() []string {
	names := []string{path.Base(s.Name), s.Unit.Deed.Name}
	if strings.Contains(s.Name, "/") || s.Unit.Dir != "." && words.IsGeneric(s.Name) {
		names = append(names, s.Repo.Name+"-"+path.Base(s.Name))
	}
	if parent := folderAbove(s.Unit.Dir); parent != "." && words.IsGeneric(path.Base(s.Name)) && strings.Contains(s.Name, "/") {
		names = append(names, path.Base(parent)+"-"+path.Base(s.Name))
	}
	for _, name := range s.Unit.Findings.Names {
		names = append(names, name.Name)
	}
	for _, layer := range s.Unit.Layers {
		for _, setting := range layer.Settings {
			if setting.Role == signal.AppName && !layer.Shared {
				names = append(names, Stated(setting.Value))
			}
		}
	}
	return names
}

func (s *Service) publishedNames() []string {
	var names []string
	if s.Unit.Dir == "." && s.Repo.Remote != "" {
		names = append(names, path.Base(s.Repo.Remote))
	}
	// A repo may be named for the host that it answers under.
	if name := strings.ToLower(path.Base(s.Name)); address.LooksLikeHost(name) && !address.IsPrivate(name) {
		if label, found := strings.CutSuffix(name, "."+address.Domain(name)); found {
			names = append(names, label)
		}
	}
	// A client library is often published under its server's name.
	if len(s.Unit.Packages) > 0 && s.mayRun() {
		names = append(names, words.Last(s.Unit.Packages[0], ":/"))
	}
	return names
}

// mayRun says whether anything shows that a unit is started or serves, and is not only imported.
func (s *Service) mayRun() bool {
	u := s.Unit
	return u.HasMain || u.Traits.Runnable || u.Traits.Browser || u.Traits.Server != "" || u.Traits.Ship != "" ||
		len(u.Findings.Routes)+len(u.Findings.RPCServers)+len(u.Findings.Listens)+
			len(u.Findings.Messages)+len(u.Dockerfiles)+len(u.Contracts) > 0 ||
		len(u.Languages) > 0 && !u.Languages[0].Covered
}

func (s *Service) addAlias(name string) {
	if name != "" && !strings.EqualFold(name, s.Name) && !slices.Contains(s.Aliases, name) {
		s.Aliases = append(s.Aliases, name)
	}
}

// Stated returns a text with each variable at its default, or "" if one has none.
func Stated(text signal.Text) string {
	var out strings.Builder
	for _, part := range text {
		piece := part.Name
		if part.Kind != signal.Literal {
			piece = Stated(part.Default)
		}
		if piece == "" {
			return ""
		}
		out.WriteString(piece)
	}
	return out.String()
}

// Named finds the services that answer to a name. from is who asks, and may be nil.
func (d *Directory) Named(from *Service, name string) Match {
	origin := ""
	if from != nil {
		origin = from.Path
	}
	return d.named(origin, name)
}

func (d *Directory) named(origin, name string) Match {
	if match := d.keyed(origin, words.Fold(name)); len(match.Services) > 0 {
		return match
	}
	list := words.Split(name)
	if len(list) > 1 && d.company[list[0]] {
		list = list[1:]
	}
	short := shorten(list)
	if found := d.names.short[short]; len(found) > 0 {
		return Match{Services: nearestFiled(origin, found)}
	}
	return Match{Services: nearestFiled(origin, d.names.singular[words.Singular(short)])}
}

// keyed looks a folded name up. A short name close by outranks an exact one far away.
func (d *Directory) keyed(origin, key string) Match {
	exact, short := nearestFiled(origin, d.names.exactly(key)), nearestFiled(origin, d.names.short[key])
	if len(exact) > 0 && (len(short) == 0 || sharedFolders(origin, exact[0].Repo.Path) >= sharedFolders(origin, short[0].Repo.Path)) {
		return Match{Services: exact, Exact: true}
	}
	return Match{Services: short}
}

// Variable finds the services that the name of a variable points at.
func (d *Directory) Variable(from *Service, variable string) Match {
	// Kubernetes sets such a variable for each Service of the namespace.
	if name, ok := strings.CutSuffix(variable, "_SERVICE_HOST"); ok {
		if answer := d.Host(strings.ReplaceAll(strings.ToLower(name), "_", "-"), from, nil); answer.At != "" && answer.Exact {
			return answer.Match
		}
	}
	stems := words.Stems(variable)
	for _, stem := range stems {
		if match := d.keyed(from.Path, stem); len(match.Services) > 0 {
			match.Exact = match.Exact && !words.IsGeneric(variable)
			return match
		}
	}
	for _, stem := range stems {
		if found := d.names.singular[words.Singular(shorten([]string{stem}))]; len(found) > 0 {
			return Match{Services: nearestFiled(from.Repo.Path, found)}
		}
	}
	return Match{}
}

// Hinted finds the other services that some of the words of a name point at. That alone proves nothing.
func (d *Directory) Hinted(from *Service, name string) []*Service {
	var found []*Service
	for _, stem := range words.LooseStems(name) {
		for _, s := range nearestFiled(from.Repo.Path, d.names.singular[words.Singular(stem)]) {
			if s != from {
				found = Add(found, s)
			}
		}
	}
	return found
}

const forges words.Set = " com org net gov edu io dev co github gitlab bitbucket www "

// learnCompany gathers the company's names from remotes and packages, and its domains from the config and the ingresses.
func (d *Directory) learnCompany(domains []string) {
	d.company, d.domains = map[string]bool{}, map[string]bool{}
	for _, domain := range domains {
		d.AddDomain(domain)
	}
	d.firstWords = map[string]int{}
	for _, repo := range d.Repos {
		if list := words.Split(repo.Name); len(list) > 1 && !address.Vendors.Has(list[0]) && !words.IsGeneric(list[0]) {
			d.firstWords[list[0]]++
		}
		if repo.Remote != "" {
			d.addCompany(path.Base(path.Dir(repo.Remote)))
		}
		for _, rule := range repo.Plan.Rules {
			d.addDomains(rule.Hosts)
		}
		for _, unit := range repo.Units {
			for _, publisher := range unit.Publishers {
				d.addCompany(Publisher(publisher))
			}
			for _, rule := range unit.Forwards {
				d.addDomains(rule.Hosts)
			}
		}
	}
}

// Publisher returns the word that names the company in @acme/x, com.acme.shop:x or github.com/acme/x.
func Publisher(name string) string {
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("@./:", r) }) {
		if !forges.Has(strings.ToLower(word)) && len(word) > 2 {
			return words.Fold(word)
		}
	}
	return ""
}

// companyEndings are what an organisation adds to its name when that is taken.
var companyEndings = []string{"org", "inc", "hq", "labs", "project", "software"}

func (d *Directory) addCompany(name string) {
	for _, ending := range companyEndings {
		if short, ok := strings.CutSuffix(words.Fold(name), ending); ok && len(short) > 4 {
			d.addCompany(short)
		}
	}
	if name = words.Fold(name); name != "" && !address.Vendors.Has(name) {
		d.company[name] = true
	}
}

func (d *Directory) addDomains(hosts []string) {
	for _, host := range hosts {
		if domain := address.Domain(strings.ToLower(host)); strings.Contains(domain, ".") &&
			!address.Vendors.Has(address.Label(domain)) && !address.IsHosted(host) {
			d.domains[domain] = true
		}
	}
}

// AddDomain makes a domain or host the company's.
func (d *Directory) AddDomain(domain string) {
	d.domains[strings.ToLower(strings.TrimLeft(domain, "*."))] = true
}

// IsCompany says whether a folded word is one of the company's names.
func (d *Directory) IsCompany(word string) bool { return d.company[word] }

// IsOurs says whether a host is private, or under one of the company's domains.
func (d *Directory) IsOurs(host string) bool {
	label := words.Fold(address.Label(address.Domain(host)))
	if address.IsPrivate(host) || d.company[label] || d.firstWords[label] >= max(commonPrefixFrom, len(d.Repos)/2) {
		return true
	}
	for rest := host; rest != ""; _, rest, _ = strings.Cut(rest, ".") {
		if d.domains[rest] {
			return true
		}
	}
	return false
}
