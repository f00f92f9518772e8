package main

import (
	"testing"

	"estate/bench/synth"
	"estate/ladder"
)

func TestAGeneratedEstateGivesItsTrueMap(t *testing.T) {
	estate := synth.Plan(synth.Spec{Seed: 2, Services: 60, Bare: true})
	for _, difference := range estate.Differences(ladder.Join(surveysOf(t, signalsOf(t, estate)), ladder.Options{})) {
		t.Error(difference)
	}
}
