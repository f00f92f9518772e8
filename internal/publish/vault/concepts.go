package vault

import (
	"errors"
	"fmt"
	"io/fs"

	"estate/internal/base/regular"

	"go.yaml.in/yaml/v3"
)

// Concept is a concern that spans services, as a person named it in concepts.yaml.
type Concept struct {
	Name, Description string
	Services          []string
}

// ReadConcepts reads a concepts.yaml. Having none is no error.
func ReadConcepts(file string) ([]Concept, error) {
	data, err := regular.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var content struct{ Concepts []Concept }
	if err == nil {
		err = yaml.Unmarshal(data, &content)
	}
	for i, c := range content.Concepts {
		if c.Name == "" && err == nil {
			err = fmt.Errorf("concept %d has no name", i+1)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w\nUnder `concepts:`, give each a name, a description and a list of services", file, err)
	}
	return content.Concepts, nil
}
