package upkeep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"estate/internal/base/yamledit"
	"estate/internal/guard/friction"
	"estate/internal/guard/wiring"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/ladder/graph"
)

// Run repairs what is safe and reports the rest. The estate is nil if the repo is in no indexed workspace.
func (r *Repo) Run(estate *Estate, dryRun bool) []finding.Finding {
	findings := slices.Concat(r.migrate(dryRun), r.followEvidence(dryRun), r.observe(estate, dryRun), r.Sync(SyncOptions{DryRun: dryRun}))
	// Replacing an earlier hook of ours only tightens. A guard that a person took out is not put back.
	statuses := wiring.Inspect(r.Root)
	has := func(state wiring.State) bool {
		return slices.ContainsFunc(statuses, func(s wiring.Status) bool { return s.State == state })
	}
	if has(wiring.Python) {
		findings = append(findings, r.Wire("guard", wiring.Install, dryRun)...)
	} else if has(wiring.Outdated) {
		findings = append(findings, r.Wire("guard", wiring.Renew, dryRun)...)
	}
	if !dryRun || !has(wiring.Python) && !has(wiring.Outdated) {
		findings = append(findings, r.Guard(finding.Warning)...)
	}
	return slices.Concat(findings, r.doubts(), r.goneServices(estate), r.NoisyRules())
}

// migrate has only the version to set, since every earlier deed has today's fields.
func (r *Repo) migrate(dryRun bool) []finding.Finding {
	if r.Deed.Version == graph.FormatVersion || isNewer(r.Deed.Version) {
		return nil
	}
	done := finding.Finding{Kind: "migrated", Message: "brought to version " + graph.FormatVersion}
	return []finding.Finding{r.set("estate_agent_version", graph.FormatVersion, done, dryRun)}
}

// set changes one value of the deed, and returns done, or why it could not.
func (r *Repo) set(path, value string, done finding.Finding, dryRun bool) finding.Finding {
	data, err := yamledit.Set(r.Data, path, yamledit.Text(value))
	if err == nil {
		err = r.save(data, dryRun)
	}
	if err != nil {
		return finding.Failure(deed.Path, err)
	}
	done.Level, done.File = finding.Done(dryRun), deed.Path
	return done
}

func isNewer(version string) bool {
	numbers := func(version string) (list []int) {
		for part := range strings.SplitSeq(strings.TrimPrefix(version, "v"), ".") {
			n, _ := strconv.Atoi(part)
			list = append(list, n)
		}
		return list
	}
	return slices.Compare(numbers(version), numbers(graph.FormatVersion)) > 0
}

// NoisyRules reports the guard's rules that people often override. Only a person relaxes one.
func (r *Repo) NoisyRules() []finding.Finding {
	summary, err := friction.Report(r.Root)
	if err != nil {
		return []finding.Finding{{Level: finding.Warning, Kind: "friction", File: friction.RecordFile, Message: err.Error()}}
	}
	var findings []finding.Finding
	for _, rule := range summary.Rules {
		if rule.Noisy {
			findings = append(findings, finding.Finding{
				Level: finding.Warning, Kind: "friction", File: friction.RecordFile,
				Message: fmt.Sprintf("the rule %s was overridden in %d of %d calls", rule.Rule, rule.Exempted, rule.Exempted+rule.Blocked),
				Fix:     "review " + friction.ExemptionsFile + ", and report the rule if its alarms are false",
			})
		}
	}
	return findings
}
