package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/diff/rules"
)

// remark is a finding that has users, as a CI system shows it beside a line.
type remark struct {
	*group
	fails       bool
	file        string
	line        int
	fingerprint string
}

// remarks puts each on the line of the change where there is one, and else on that of the base.
func (r *Report) remarks() []remark {
	var all []remark
	seen := map[string]int{}
	for _, g := range groups(r.Removed, r.Changed, r.Unserved) {
		if g.Verdict() == Safe {
			break
		}
		// GitLab shows only the first of two with one fingerprint.
		identity := g.Service + "\n" + g.Name() + "\n" + string(g.Rule)
		sum := sha256.Sum256([]byte(identity + strings.Repeat("\n", seen[identity])))
		seen[identity]++
		file, line := FileAndLine(cmp.Or(g.Now, g.Was))
		all = append(all, remark{g, g.Verdict() == Breaks, file, line, fmt.Sprintf("%x", sum[:16])})
	}
	return all
}

func (r remark) level(failing, unsure string) string {
	if r.fails {
		return failing
	}
	return unsure
}

func (r remark) sentence() string {
	return r.heading(plain()) + ". Used by " + strings.Join(r.users(plain()), "; ")
}

// Annotations is a GitHub workflow command for each finding that has users, and then the text.
func (r *Report) Annotations() string {
	var out strings.Builder
	for _, remark := range r.remarks() {
		title := remark.Name() + remark.level(" is still used", " may still be used")
		if remark.Field != "" || remark.isCall() {
			title = string(remark.Rule) + " for " + remark.Name()
		}
		fmt.Fprintln(&out, escape.Annotation{
			Level: remark.level("error", "warning"), File: remark.file, Line: remark.line,
			Title: title, Message: strings.Join(remark.users(plain()), "\n"),
		})
	}
	// The runner takes this older form of a command anywhere in a line.
	return out.String() + strings.ReplaceAll(r.Text(), "##[", "## [")
}

// QualityIssue is an entry of a GitLab Code Quality report.
type QualityIssue struct {
	Description string     `json:"description"`
	Check       rules.Rule `json:"check_name"`
	Fingerprint string     `json:"fingerprint"`
	Severity    string     `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// CodeQuality is the report for a GitLab merge request.
func (r *Report) CodeQuality() []QualityIssue {
	issues := []QualityIssue{}
	for _, remark := range r.remarks() {
		issue := QualityIssue{
			Description: remark.sentence(), Check: remark.Rule, Fingerprint: remark.fingerprint, Severity: remark.level("blocker", "minor"),
		}
		issue.Location.Path, issue.Location.Lines.Begin = remark.file, max(1, remark.line)
		issues = append(issues, issue)
	}
	return issues
}

// SARIFLog is a log in SARIF 2.1.0.
type SARIFLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    rules.Rule `json:"id"`
	Short sarifText  `json:"shortDescription"`
	Full  sarifText  `json:"fullDescription"`
	Help  sarifText  `json:"help"`
}

type sarifResult struct {
	Rule         rules.Rule      `json:"ruleId"`
	Level        string          `json:"level"`
	Message      sarifText       `json:"message"`
	Locations    []sarifLocation `json:"locations"`
	Fingerprints struct {
		Change string `json:"change/v1"`
	} `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// SARIF is the report for code scanning tools, as made by that version of Estate.
func (r *Report) SARIF(version string) SARIFLog {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "Estate", version
	for _, row := range rules.Table() {
		short, _, _ := strings.Cut(row.Says, ". ")
		help := row.Says + " Move the users first, or record the break with `estate diff --accept --why TEXT`."
		driver.Rules = append(driver.Rules, sarifRule{row.Rule, sarifText{short}, sarifText{row.Says}, sarifText{help}})
	}
	// In a message, square brackets make a link and braces a placeholder.
	literal := strings.NewReplacer(`[`, `\[`, `]`, `\]`, `{`, `{{`, `}`, `}}`)
	for _, remark := range r.remarks() {
		var at sarifLocation
		at.Physical.Artifact.URI, at.Physical.Region.Line = (&url.URL{Path: remark.file}).String(), max(1, remark.line)
		result := sarifResult{
			Rule: remark.Rule, Level: remark.level("error", "warning"),
			Message: sarifText{literal.Replace(remark.sentence())}, Locations: []sarifLocation{at},
		}
		result.Fingerprints.Change = remark.fingerprint
		run.Results = append(run.Results, result)
	}
	return SARIFLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
