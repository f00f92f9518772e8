package deed

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/internal/base/yamledit"
)

// Observed is what Estate saw in a repo, and around it. It feeds the context files, and never the map.
type Observed struct {
	// InWorkspace says that Calls names services, and that CalledBy, MostUsed and Fields were looked for.
	InWorkspace bool
	// Foreign says that a person uses the key for something else.
	Foreign bool

	Layout, Serves, Publishes, Subscribes, Calls, CalledBy, MostUsed, Fields []string
}

// AndMore ends a list that was too long.
const AndMore = "and more"

const observedKey = "observed"

var observedLists = []string{"layout", "serves", "publishes", "subscribes", "calls", "called_by", "most_used", "most_used_fields"}

// lists is in the order of observedLists.
func (o *Observed) lists() []*[]string {
	return []*[]string{&o.Layout, &o.Serves, &o.Publishes, &o.Subscribes, &o.Calls, &o.CalledBy, &o.MostUsed, &o.Fields}
}

// IsEmpty says whether it lists nothing.
func (o *Observed) IsEmpty() bool {
	return !slices.ContainsFunc(o.lists(), func(list *[]string) bool { return len(*list) > 0 })
}

// observed reads with a reader of its own, since no fault in what is generated may make the deed unreadable.
func (r *reader) observed(node *yaml.Node) (o Observed) {
	lenient := &reader{budget: r.budget}
	top := lenient.fields(node, observedKey)
	o.Foreign, o.InWorkspace = lenient.problem != nil || len(top) > 0, lenient.text(top, "seen_in") == "workspace"
	for i, list := range o.lists() {
		*list = lenient.texts(top, observedLists[i])
		o.Foreign = o.Foreign && top.get(observedLists[i]) == nil && top.get("seen_in") == nil
	}
	return o
}

// SetObserved replaces the key whole.
func SetObserved(data []byte, o Observed) ([]byte, error) {
	d, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if d.Observed.Foreign {
		return nil, errors.New("the key `observed` holds something of yours, and Estate now writes there: give yours another name")
	}
	fields := []yamledit.Field{textField("about", "Generated. `estate upkeep` replaces all of this key."), textField("seen_in", "repo")}
	if o.InWorkspace {
		fields[1] = textField("seen_in", "workspace")
	}
	for i, list := range o.lists() {
		var items []yamledit.Value
		for _, item := range *list {
			items = append(items, yamledit.Text(strings.Join(strings.Fields(item), " ")))
		}
		if items != nil {
			fields = append(fields, yamledit.Field{Key: observedLists[i], Value: yamledit.List(items...)})
		}
	}
	return yamledit.Set(data, observedKey, yamledit.Map(fields...))
}
