package survey

import (
	"testing"

	"estate/stacks"
	"estate/stacks/signal"
)

func TestABugWithALibraryCostsOnlyWhatTheLibraryAdds(t *testing.T) {
	profiles, err := stacks.Load()
	if err != nil {
		t.Fatal(err)
	}
	repoOf := func(name, manifest string) signal.Repo {
		signals, err := profiles.Extract("package.json", []byte(manifest))
		if err != nil {
			t.Fatal(err)
		}
		return signal.Repo{Path: name, Name: name, Files: []signal.File{{Path: "package.json", Signals: signals}}}
	}
	shop := repoOf("shop", `{"name": "shop", "dependencies": {"kit": "1"}}`)
	alone := Of(shop, profiles, nil)
	catalog := CatalogOf([]*Repo{alone, Of(repoOf("kit", `{"name": "kit"}`), profiles, nil)})
	shelf := NewShelf(catalog, func(string) (signal.Repo, error) { panic("a bug") })
	if units := shelf.SurveyAgain(alone, shop, profiles).Units; len(units) != 1 || len(units[0].Findings.Faults) != 1 {
		t.Errorf("got %+v, want the unit with one fault", units)
	}
}
