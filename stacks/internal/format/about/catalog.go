package about

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Catalog reads the owners of the components in Backstage's catalog-info.yaml.
func Catalog(f *format.File) error {
	entities, err := tree.Documents(f.Text, nil)
	for _, entity := range entities {
		// An owner is written [kind:][namespace/]name.
		owner := entity.Text("spec", "owner")
		owner = strings.TrimPrefix(owner[strings.IndexByte(owner, ':')+1:], "default/")
		if strings.EqualFold(entity.Text("kind"), "Component") && owner != "" && owner != "unknown" && !strings.Contains(owner, "{{") {
			f.Components = append(f.Components, signal.Component{Name: value.Plain(entity.Text("metadata", "name")), Owner: value.Plain(owner)})
		}
	}
	return err
}
