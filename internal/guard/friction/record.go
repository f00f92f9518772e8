// Package friction keeps the record of what the guard refused, and the list of false alarms that a person exempted.
package friction

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"estate/internal/base/buildinfo"
	"estate/internal/base/own"
)

const (
	// RecordFile has one JSON object a line. It is the Python implementation's file too.
	RecordFile = ".agent/.local/friction.jsonl"
	// Unrecorded is the environment variable that keeps a trial call out of the record.
	Unrecorded = "ESTATE_GUARD_TRIAL"
)

// What became of a call.
const (
	Blocked  = "blocked"
	Exempted = "allowlisted"
)

// Event is a line of the record. It holds no command, path or content.
type Event struct {
	Event   string `json:"event"`
	Version string `json:"guard_version"`
	ID      string `json:"id"`
	// Rule is the rule's id, or in a line of the Python implementation its label.
	Rule string    `json:"kind"`
	Tool string    `json:"tool,omitempty"`
	Time time.Time `json:"time,omitzero"`
}

// Record appends an event to the repo's record.
func Record(repo string, event Event) error {
	if os.Getenv(Unrecorded) != "" {
		return nil
	}
	event.Version, event.Time = buildinfo.Version, time.Now().UTC().Truncate(time.Millisecond)
	line, err := json.Marshal(event)
	if err != nil {
		return err
	}
	path, err := own.Resolve(repo, filepath.Join(repo, RecordFile))
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		if err := makeIgnoredFolder(filepath.Dir(path)); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	// One write, so that lines from guards that run at once do not mix.
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// makeIgnoredFolder keeps the record out of git without touching the repo's own .gitignore.
func makeIgnoredFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignore); err == nil {
		return nil
	}
	return os.WriteFile(ignore, []byte("*\n"), 0o644)
}

// Count is how often one rule fired.
type Count struct {
	Rule     string `json:"rule"`
	Blocked  int    `json:"blocked"`
	Exempted int    `json:"exempted"`
	// Noisy marks a rule that was overridden in over 34% of at least 3 events.
	Noisy bool `json:"noisy"`
	// LastID is the id of its latest refusal.
	LastID string `json:"last_id,omitempty"`
}

// Summary is the record, counted.
type Summary struct {
	// Rules has the rule that fired most first.
	Rules []Count `json:"rules"`
	// Unreadable counts the lines that are no event.
	Unreadable int `json:"unreadable_lines"`
}

// sameCall is how close two like events must be to count once: some assistants run two hooks for one call.
const sameCall = time.Second

// Report counts the repo's record. A repo without one has an empty summary.
func Report(repo string) (Summary, error) {
	counts := map[string]*Count{}
	var last Event
	unreadable, err := read(repo, func(event Event) {
		repeat := event.ID == last.ID && event.Event == last.Event && !event.Time.IsZero() && event.Time.Sub(last.Time).Abs() < sameCall
		if last = event; repeat {
			return
		}
		if counts[event.Rule] == nil {
			counts[event.Rule] = &Count{Rule: event.Rule}
		}
		if count := counts[event.Rule]; event.Event == Exempted {
			count.Exempted++
		} else {
			count.Blocked, count.LastID = count.Blocked+1, event.ID
		}
	})
	summary := Summary{Rules: []Count{}, Unreadable: unreadable}
	for _, count := range counts {
		total := count.Blocked + count.Exempted
		count.Noisy = total >= 3 && count.Exempted*100 > total*34
		summary.Rules = append(summary.Rules, *count)
	}
	slices.SortFunc(summary.Rules, func(a, b Count) int {
		return cmp.Or(cmp.Compare(b.Blocked+b.Exempted, a.Blocked+a.Exempted), cmp.Compare(a.Rule, b.Rule))
	})
	return summary, err
}

func read(repo string, visit func(Event)) (unreadable int, err error) {
	file, err := os.Open(filepath.Join(repo, RecordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var event Event
		line := bytes.Trim(lines.Bytes(), "\ufeff \t\r")
		if json.Unmarshal(line, &event) == nil && event.Rule != "" {
			visit(event)
		} else if len(line) > 0 {
			unreadable++
		}
	}
	return unreadable, lines.Err()
}
