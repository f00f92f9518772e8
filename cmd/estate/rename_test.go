package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestNamesDoNotDecide gives a program's own functions, types, parameters and variables meaningless names.
func TestNamesDoNotDecide(t *testing.T) {
	source, err := os.ReadFile(filepath.Join("..", "..", "testdata", "renames", "clients.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := mapCase(t, txtar.Parse(renamed(source, seed)))
			for _, client := range strings.Fields("js ts py go java kt cs rb php swift") {
				c.check("consumers", []string{"depot", "GET", "/v1/" + client + "/{id}/stock", "=", client})
				c.check("consumers", []string{"depot", "GET", "/v1/" + client + "/{id}/spare", "="})
			}
		})
	}
}

// renamed keeps every name for seed 0, replaces all for seed 1, and about half for any other.
func renamed(source []byte, seed uint64) []byte {
	random, names := rand.New(rand.NewPCG(seed, seed)), map[string]string{}
	return regexp.MustCompile(`‹\w+›`).ReplaceAllFunc(source, func(marked []byte) []byte {
		name := strings.Trim(string(marked), "‹›")
		if names[name] == "" {
			if names[name] = name; seed == 1 || seed > 1 && random.IntN(2) == 0 {
				first := map[bool]string{true: "Q", false: "q"}[name < "a"]
				names[name] = fmt.Sprintf("%s%c%c", first, 'k'+random.IntN(8), 'a'+len(names))
			}
		}
		return []byte(names[name])
	})
}
