package profiletest

import (
	"testing"

	"estate/stacks"
)

func TestBuiltInProfilesPassTheirExamples(t *testing.T) {
	set, err := stacks.Load()
	if err != nil {
		t.Fatal(err)
	}
	results, err := Run(set)
	if err != nil {
		t.Fatal(err)
	}
	examples := 0
	for _, result := range results {
		examples += result.Examples
		for _, failure := range result.Failures {
			t.Errorf("%s.yaml:%d: %s", result.Profile, failure.Line, failure.Message)
		}
	}
	if examples == 0 {
		t.Error("no profile has an example")
	}
}
