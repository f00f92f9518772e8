// Package doctor says which of the five levels a repo has reached, and what to do next.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"estate/internal/guard/friction"
	"estate/internal/guard/wiring"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/toolchain"
	"estate/internal/repo/upkeep"
)

// Diagnosis is how far a repo has come.
type Diagnosis struct {
	// Level is 0 to 4. Each needs those below it.
	Level    int               `json:"level"`
	Name     string            `json:"level_name"`
	Next     string            `json:"next_step"`
	Findings []finding.Finding `json:"findings"`
}

var levelNames = [...]string{"the agent is guessing", "the repo explains itself",
	"mistakes are blocked", "the estate is mapped", "it stays true"}

// Examine looks at the repo that holds dir. It runs the repo's configured hooks, and writes nothing.
func Examine(ctx context.Context, dir string) Diagnosis {
	root, err := deed.Find(dir)
	if err != nil {
		return diagnose(step{false,
			[]finding.Finding{{Level: finding.Error, Kind: "no-deed", Message: "there is no " + deed.Path, Fix: "run `estate init`"}}})
	}
	repo, bad := upkeep.Open(root)
	if repo == nil {
		return diagnose(step{false, bad})
	}
	return diagnose(explained(repo), guarded(ctx, repo), mapped(repo), watched(repo))
}

// step is what was seen of one level.
type step struct {
	reached  bool
	findings []finding.Finding
}

func diagnose(steps ...step) Diagnosis {
	d := Diagnosis{Next: "write down what the code cannot say: `estate vault` makes a place for it"}
	for i, s := range steps {
		d.Findings = append(d.Findings, s.findings...)
		switch {
		case d.Level < i:
		case s.reached:
			d.Level++
		default:
			d.Next = nextStep(s.findings)
		}
	}
	d.Name = levelNames[d.Level]
	return d
}

func nextStep(findings []finding.Finding) string {
	first := findings[max(0, slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Level == finding.Error }))]
	if first.Fix == "" {
		return "mend this: " + first.Message
	}
	return first.Fix
}

// unlessFailed is a step that is reached, and says so, if none of the findings is an error.
func unlessFailed(findings []finding.Finding, kind, message string) step {
	if finding.Count(findings, finding.Error) > 0 {
		return step{false, findings}
	}
	return step{true, append([]finding.Finding{{Level: finding.OK, Kind: kind, Message: message}}, findings...)}
}

func explained(repo *upkeep.Repo) step {
	findings := repo.Check()
	if !repo.Deed.HasTests() {
		findings = append(findings, finding.Finding{Level: finding.Warning, Kind: "no-test-command", File: deed.Path,
			Message: "an agent is not told how to run the tests", Fix: "add `test:` under `commands:`"})
	}
	return unlessFailed(findings, "context", fmt.Sprintf("the context files match the deed, at tier %d", repo.Deed.Tier()))
}

func guarded(ctx context.Context, repo *upkeep.Repo) step {
	findings := repo.Guard(finding.Error)
	var proven []string
	for _, proof := range wiring.Prove(ctx, repo.Root) {
		if proof.Problem == "" {
			proven = append(proven, proof.Assistant)
		} else {
			findings = append(findings, finding.Finding{Level: finding.Error, Kind: "guard-failed", Message: proof.Assistant + ": " + proof.Problem})
		}
	}
	for _, s := range wiring.Inspect(repo.Root) {
		if (s.State == wiring.Wired || s.State == wiring.Outdated) && s.MissingRules > 0 {
			findings = append(findings, finding.Finding{Level: finding.Warning, Kind: "permissions", File: s.File,
				Message: fmt.Sprintf("%d deny rules of the profile are missing", s.MissingRules), Fix: "run `estate init`"})
		}
	}
	findings = slices.Concat(findings, busiestRules(repo.Root), repo.NoisyRules())
	return unlessFailed(findings, "guard", "the hook was run, and refused a force-push, for "+strings.Join(proven, ", "))
}

func busiestRules(root string) []finding.Finding {
	// NoisyRules reports a record that cannot be read.
	summary, _ := friction.Report(root)
	if len(summary.Rules) == 0 {
		return nil
	}
	f := finding.Finding{Level: finding.OK, Kind: "friction", Message: "the rules that fired most"}
	for _, rule := range summary.Rules[:min(5, len(summary.Rules))] {
		f.Detail = append(f.Detail, fmt.Sprintf("%s: %d blocked, %d exempted", rule.Rule, rule.Blocked, rule.Exempted))
	}
	return []finding.Finding{f}
}

func mapped(repo *upkeep.Repo) step {
	estate, err := upkeep.EstateAround(repo.Root)
	if err == nil && !estate.Holds(repo.Root) {
		err = errors.New("the workspace's map does not hold this repo")
	}
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), ": run ")
		return step{
			false, []finding.Finding{{Level: finding.Warning, Kind: "no-map", Message: cause,
				Fix: "run `estate scan DIR` on the folder that holds your repos"}},
		}
	}
	return unlessFailed(nil, "map", "the repo is on its workspace's map")
}

func watched(repo *upkeep.Repo) step {
	if file := toolchain.Pipeline(os.DirFS(repo.Root), regexp.MustCompile(`\bestate(?:\.exe)?"? +check\b`)); file != "" {
		return unlessFailed(nil, "ci", file+" runs `estate check`")
	}
	return step{
		false, []finding.Finding{{Level: finding.Warning, Kind: "no-ci", Message: "nothing fails when the files drift",
			Fix: "add `estate check --quiet` to the repo's CI"}},
	}
}
