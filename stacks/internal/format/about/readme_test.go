package about

import "testing"

func TestSummarySaysWhatTheRepoIs(t *testing.T) {
	const says = "Takes card payments and refunds them."
	for readme, want := range map[string]string{
		"# Pay\n" + says:                              says,
		"# Build service\n" + says:                    says,
		"# Pay\n" + says + " These include:\n- cards": says,
		"# Pay\n## Installation\nYou will need a recent JDK.\n## Overview\n" + says:    says,
		"Pay\n===\nUsage\n-----\nStart it from the top folder.":                        "",
		"# Pay\nRun this command to fetch the dependencies:":                           "",
		"# Web\nThis project was bootstrapped with [a generator](https://a.invalid).":  "",
		"# Introduction\nTODO: say in a few words what this is.":                       "",
		"build:\nmvn clean package -DskipTests\n\nlocation /a { proxy_pass http://a }": "",
	} {
		if got := firstProse(readme); got != want {
			t.Errorf("%q gives %q, want %q", readme, got, want)
		}
	}
}
