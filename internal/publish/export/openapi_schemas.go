package export

import (
	"cmp"
	"strconv"
	"strings"

	"estate/ladder/graph"
)

type schema struct {
	Ref        string             `json:"$ref,omitempty"`
	Type       graph.Kind         `json:"type,omitempty"`
	Properties map[string]*schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Items      *schema            `json:"items,omitempty"`
	Entries    *schema            `json:"additionalProperties,omitempty"`
	Enum       []string           `json:"enum,omitempty"`
	Open       bool               `json:"x-estate-open,omitempty"`
	Evidence   []string           `json:"x-estate-evidence,omitempty"`
}

// schemas writes a service's shapes, and keeps the types that they refer to.
type schemas struct {
	graph.Types
	// names gives each type that is referred to its component's name, and pending lists those not yet written.
	names   map[string]string
	taken   map[string]bool
	pending []*graph.Type
}

func newSchemas(types graph.Types) *schemas {
	return &schemas{Types: types, names: map[string]string{}, taken: map[string]bool{}}
}

func (s *schemas) content(shape *graph.Shape) map[string]media {
	if shape == nil {
		return nil
	}
	return map[string]media{"application/json": {s.of(shape)}}
}

func (s *schemas) of(shape *graph.Shape) *schema {
	shape, named := s.Resolve(shape)
	if named != nil {
		return &schema{Ref: "#/components/schemas/" + s.nameOf(named)}
	}
	written := &schema{Type: shape.Kind, Open: shape.Open}
	switch shape.Kind {
	case graph.KindList:
		written.Type, written.Items = "array", s.of(shape.Items)
	case graph.KindMap:
		written.Type, written.Entries = graph.KindObject, s.of(shape.Items)
	case graph.KindString:
		for _, value := range shape.Values {
			written.Enum = append(written.Enum, value.Text)
		}
	default:
	}
	for _, field := range shape.Fields {
		if written.Properties == nil {
			written.Properties = map[string]*schema{}
		}
		if written.Properties[field.Name] = s.ofField(field); field.Required {
			written.Required = append(written.Required, field.Name)
		}
	}
	return written
}

func (s *schemas) ofField(field graph.Field) *schema {
	written := s.of(&field.Shape)
	written.Evidence = []string{field.Evidence}
	return written
}

func (s *schemas) nameOf(named *graph.Type) string {
	name, known := s.names[named.Name]
	if !known {
		name = cmp.Or(componentName(named.Name), "Type")
		for base, n := name, 2; s.taken[name]; n++ {
			name = base + strconv.Itoa(n)
		}
		s.names[named.Name], s.taken[name], s.pending = name, true, append(s.pending, named)
	}
	return name
}

// used writes the types that have been referred to, and those that they refer to.
func (s *schemas) used() map[string]*schema {
	written := map[string]*schema{}
	for i := 0; i < len(s.pending); i++ {
		named := s.pending[i]
		own := named.Shape
		own.Type = ""
		component := s.of(&own)
		component.Evidence = []string{named.Evidence}
		written[s.names[named.Name]] = component
	}
	return written
}

// componentName keeps to the characters that OpenAPI allows in a name.
func componentName(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-' && r != '.'
	}), "_")
}
