package ladder

import (
	"log"
	"testing"

	"estate/stacks"
)

// TestMain loads the profiles, whose words the join weighs names by.
func TestMain(m *testing.M) {
	if _, err := stacks.Load(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
