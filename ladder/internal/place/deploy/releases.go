package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Release is one installation of a chart.
type Release struct {
	Name, Namespace, Object string
	Chart                   Place
	Sources                 []Source
	// Origin is that of the objects beside the one that declares it.
	Env, Origin string
	// Implied says that no file declares it: it stands for a chart, or a file of values, that nothing else uses.
	Implied bool
	Line    int
}

// Source is a file of values, a ConfigMap that holds some, or else the values themselves.
type Source struct {
	Place
	ConfigMap string
	Inline    signal.Values
}

func (p *planner) releasesIn(file signal.File, s site) (releases []Release) {
	name := p.inWorkspace(file.Path)
	for _, from := range file.Deployment.Releases {
		r := Release{
			Name: from.Name, Namespace: first(from.Namespace, s.scope.Namespace), Object: from.Object,
			Chart: Place{from.Chart, first(s.root, p.root), name},
			Env:   s.env, Origin: s.origin, Line: from.Line,
		}
		for _, source := range from.Sources {
			source.Inline.File = name
			r.Sources = append(r.Sources, Source{Place{source.File, r.Chart.Root, name}, source.ConfigMap, source.Inline})
		}
		releases = append(releases, r)
	}
	return releases
}

// declared returns the releases of the repository's files, with the values of their ConfigMaps put in.
func (p *planner) declared(c *catalog) (releases []Release) {
	for _, r := range p.releases {
		var sources []Source
		for _, source := range r.Sources {
			if source.ConfigMap == "" {
				sources = append(sources, source)
				continue
			}
			held, ok := p.heldValues[[2]string{r.Origin, source.ConfigMap}]
			if !ok {
				held = p.heldValues[[2]string{"", source.ConfigMap}]
			}
			for _, values := range held {
				if c.values[values.File] != nil {
					sources = append(sources, Source{Place: placeIn(p.root, values.File)})
				} else {
					sources = append(sources, Source{Inline: values})
				}
			}
		}
		r.Sources = sources
		releases = append(releases, c.expanded(r)...)
	}
	return releases
}

// placeIn gives a path in the workspace as a Place.
func placeIn(root, name string) Place {
	if root == "." {
		return Place{signal.Location{Path: "/" + name}, root, name}
	}
	return Place{signal.Location{Path: path.Join("/", strings.TrimPrefix(name, root))}, root, name}
}

// expanded returns a release once for each word that the wildcard in the paths of its values can stand for.
func (c *catalog) expanded(r Release) (releases []Release) {
	var found []string
	for _, source := range r.Sources {
		if !strings.Contains(source.Path, signal.Wildcard) || c.ofRepo[source.Root] == nil {
			continue
		}
		for _, pattern := range c.paths(source.Place) {
			before, after, _ := strings.Cut(pattern, signal.Wildcard)
			for _, values := range c.ofRepo[source.Root].Values {
				rest, ok := strings.CutPrefix(values.File, before)
				word := rest[:strings.IndexAny(rest+"/", "/.")]
				if ok && strings.ReplaceAll(after, signal.Wildcard, word) == rest[len(word):] {
					found = append(found, word)
				}
			}
		}
	}
	slices.Sort(found)
	for _, word := range slices.Compact(found) {
		one := r
		one.Sources = slices.Clone(r.Sources)
		for i := range one.Sources {
			one.Sources[i].Path = strings.ReplaceAll(one.Sources[i].Path, signal.Wildcard, word)
		}
		if one.Chart.Path = strings.ReplaceAll(r.Chart.Path, signal.Wildcard, word); r.Name == "" && !environments.Has(word) {
			one.Name = word
		} else {
			one.Env = strings.ToLower(word)
		}
		releases = append(releases, one)
	}
	if releases == nil {
		return []Release{r}
	}
	return releases
}

// implied returns a release for each chart, and for each file of values, that is not used.
func (c *catalog) implied(charts *Charts, used map[string]bool) (releases []Release) {
	for i := range charts.Bundles {
		a := assembly{catalog: c}
		if a.bundle(&charts.Bundles[i], nil); len(a.used) > 1 {
			for _, part := range a.used[1:] {
				used[part] = true
			}
		}
	}
	for _, chart := range charts.Bundles {
		if at := placeIn(charts.Root, chart.Dir); !used[chart.Dir] && !chart.Library {
			at.File = chart.File
			releases = append(releases, Release{Name: chart.Name, Chart: at, Implied: true, Line: 1})
		}
	}
	keys := newKeyIndex(charts.Bundles)
	for i := range charts.Values {
		values := &charts.Values[i]
		if used[values.File] || words.Set(" ci tests ").Has(path.Base(path.Dir(values.File))) {
			continue
		}
		if chart := c.chartFor(values, charts.Root, keys); chart != nil || !values.Doubtful {
			releases = append(releases, c.releaseOf(values, charts.Root, chart))
		}
	}
	return releases
}

// chartFor finds the chart that a file of values is for: the one that it lies in, or that it is named after, or that alone knows its keys.
func (c *catalog) chartFor(values *signal.Values, root string, keys *keyIndex) *signal.Bundle {
	for dir := path.Dir(values.File); len(dir) >= len(root) || root == "."; dir = path.Dir(dir) {
		if chart := c.byDir[dir]; chart != nil && (!values.Doubtful || keys.knows(chart, values)) {
			return chart
		} else if chart != nil || dir == "." {
			break
		}
	}
	for _, chart := range c.byName[[2]string{root, subjectOf(values)}] {
		if keys.knows(chart, values) {
			return chart
		}
	}
	return keys.only(values)
}

// subjectOf returns the word of a file's name, or else of its folders, that does not only say that it holds values for an environment.
func subjectOf(values *signal.Values) string {
	const fillers words.Set = " values value helm chart charts deploy deployment deployments " +
		"k8s kubernetes env envs environments overrides config "
	isFiller := func(word string) bool { return fillers.Has(word) || environments.Has(word) }
	stem, _, _ := strings.Cut(path.Base(values.File), ".y")
	for _, name := range slices.Backward(append(strings.Split(path.Dir(values.File), "/"), stem)) {
		if own := slices.DeleteFunc(strings.FieldsFunc(name, func(r rune) bool {
			return r == '-' || r == '.' || r == '_'
		}), isFiller); len(own) > 0 {
			return strings.Join(own, "-")
		}
	}
	return ""
}

// releaseOf makes a release of a file of values. One that brings its own image is another application's, and else an environment
// of the chart's.
func (c *catalog) releaseOf(values *signal.Values, root string, chart *signal.Bundle) Release {
	at := placeIn(root, values.File)
	r := Release{
		Name: subjectOf(values), Chart: Place{Root: root, File: at.File}, Env: values.Env, Implied: true,
		Line: max(1, imageIn(values).Line),
	}
	// The values for all environments lie beside those for one.
	general := c.values[path.Join(path.Dir(values.File), "values.yaml")]
	if general != nil && general != values && (chart == nil || general != &chart.Defaults) && environments.Has(values.Env) {
		r.Sources, r.Name = []Source{{Place: placeIn(root, general.File)}}, subjectOf(general)
	} else {
		general = values
	}
	r.Sources = append(r.Sources, Source{Place: at})
	if chart == nil {
		r.Env = strings.TrimPrefix(r.Env, r.Name)
		return r
	}
	r.Chart = placeIn(c.rootOf[chart.Dir], chart.Dir)
	r.Chart.File = at.File
	if image := first(imageIn(values).Text, imageIn(general).Text); image == "" ||
		baseName(image) == baseName(imageIn(&chart.Defaults).Text) {
		if strings.HasPrefix(values.File, chart.Dir+"/") || image != "" || imageIn(&chart.Defaults).Text != "" {
			r.Name, r.Env = chart.Name, first(r.Env, strings.TrimPrefix(r.Name, chart.Name))
		}
	} else if !environments.Has(r.Env) {
		r.Env = ""
	}
	return r
}

func baseName(image string) string {
	name, _, _ := strings.Cut(path.Base(image), ":")
	return name
}

func imageIn(values *signal.Values) (image signal.Data) {
	for _, item := range values.Root.Items {
		if item.Key == "image" {
			image = item
		}
	}
	for _, item := range image.Items {
		if item.Key == "repository" || item.Key == "name" {
			return item
		}
	}
	return image
}

// keyIndex finds charts by the keys at the top of their values.
type keyIndex struct {
	charts []signal.Bundle
	// knowing is filled when it is first needed.
	knowing map[string][]*signal.Bundle
	known   map[[2]string]bool
}

func newKeyIndex(charts []signal.Bundle) *keyIndex { return &keyIndex{charts: charts} }

func (k *keyIndex) fill() {
	if k.knowing != nil {
		return
	}
	k.knowing, k.known = map[string][]*signal.Bundle{}, map[[2]string]bool{}
	for i := range k.charts {
		chart := &k.charts[i]
		add := func(key string) {
			if at := [2]string{chart.Dir, key}; !k.known[at] && !chart.Library {
				k.known[at], k.knowing[key] = true, append(k.knowing[key], chart)
			}
		}
		for _, item := range chart.Defaults.Root.Items {
			add(item.Key)
		}
		for _, sub := range chart.Subcharts {
			add(first(sub.Alias, sub.Name))
		}
		for _, template := range chart.Templates {
			for _, use := range strings.Split(template.Text, ".Values.")[1:] {
				add(use[:max(0, strings.IndexAny(use, " .)}|\n"))])
			}
		}
	}
}

// knows says whether a chart has most of the keys of some values.
func (k *keyIndex) knows(chart *signal.Bundle, values *signal.Values) bool {
	k.fill()
	unknown := 0
	for _, item := range values.Root.Items {
		if !k.known[[2]string{chart.Dir, item.Key}] && item.Key != "global" {
			unknown++
		}
	}
	return 4*unknown < len(values.Root.Items)
}

// maxCandidates is how many charts may know the rarest key of some values before they are taken to be for none.
const maxCandidates = 16

func (k *keyIndex) only(values *signal.Values) (found *signal.Bundle) {
	k.fill()
	var candidates []*signal.Bundle
	for _, item := range values.Root.Items {
		if knowing := k.knowing[item.Key]; len(knowing) > 0 && (candidates == nil || len(knowing) < len(candidates)) {
			candidates = knowing
		}
	}
	for _, chart := range candidates {
		if len(candidates) > maxCandidates || found != nil && k.knows(chart, values) {
			return nil
		} else if k.knows(chart, values) {
			found = chart
		}
	}
	return found
}
