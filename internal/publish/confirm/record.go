package confirm

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/base/yamledit"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/workspace"
	"estate/internal/workspace/outdir"
	"estate/ladder/graph"
)

// Session writes answers down, and keeps the map in step with them.
type Session struct {
	Workspace workspace.Workspace
	Map       *graph.Graph
	// Index makes the map again.
	Index func() (*graph.Graph, error)
	// WorkspaceOnly keeps every answer out of the repos.
	WorkspaceOnly bool
	DryRun        bool
}

// Recorded is an answer and the file, relative to the workspace, that holds it.
type Recorded struct {
	Answer
	File string `json:"file"`
	// AlsoSettled holds the values of the other questions that the answer closed.
	AlsoSettled []string `json:"also_settled,omitempty"`
}

// IsOpen says whether a question is still unanswered. One answer can settle several.
func (s *Session) IsOpen(q graph.Question) bool { return isAsked(s.Map, q.From, q.Value) }

// Record writes an answer down, makes the map again, and checks that it follows the answer.
func (s *Session) Record(answer Answer) (Recorded, error) {
	recorded, err := s.write(answer)
	if err != nil || s.DryRun {
		return recorded, err
	}
	g, err := s.Index()
	if err != nil {
		return recorded, fmt.Errorf("the answer is in %s, but the map was not made again: %w", recorded.File, err)
	}
	for _, q := range s.Map.Questions {
		if q.From == answer.From && q.Value != answer.Value && !isAsked(g, q.From, q.Value) {
			recorded.AlsoSettled = append(recorded.AlsoSettled, q.Value)
		}
	}
	if s.Map = g; !answer.holdsIn(g) {
		return recorded,
			fmt.Errorf(
				"the answer is in %s, but the map does not follow it: look for an entry that says otherwise in the workspace's config, "+
					"or in the deed of %s",
				recorded.File, answer.From)
	}
	return recorded, nil
}

// write puts a picked service in the caller's deed, if it has one, and every other answer in the workspace's config.
// A merged map reads no deed here, so all its answers go in the config.
func (s *Session) write(answer Answer) (Recorded, error) {
	at := slices.IndexFunc(s.Map.Services, func(service graph.Service) bool { return service.Name == answer.From })
	if answer.Verdict == Confirmed && !s.WorkspaceOnly && at >= 0 && !s.Workspace.IsMerged() {
		folder := s.Map.Services[at].Path
		if err := s.inDeed(folder, answer); !errors.Is(err, errNoDeed) {
			return Recorded{Answer: answer, File: path.Join(folder, deed.Path)}, err
		}
	}
	file, err := s.inConfig(answer)
	return Recorded{Answer: answer, File: file}, err
}

var errNoDeed = errors.New("the service has no deed")

func (s *Session) inDeed(folder string, answer Answer) error {
	root := filepath.Join(s.Workspace.Root, filepath.FromSlash(folder))
	old, err := deed.Read(root)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoDeed
	} else if err != nil {
		return err
	}
	dependency := deed.Dependency{Service: answer.To, Via: string(answer.Via)}
	// Evidence in a deed is relative to its folder, and cannot lie in another repo.
	if evidence, inside := strings.CutPrefix(answer.Evidence, folder+"/"); inside || folder == "." {
		dependency.Evidence = evidence
	}
	data, err := deed.AddConsumes(old, dependency)
	if err != nil {
		return fmt.Errorf("%s: %w\nMend it, or keep the answer in the workspace with --workspace-only", deed.File(root), err)
	}
	d, err := deed.Parse(data)
	if err != nil || s.DryRun {
		return err
	}
	if err := deed.Save(root, old, data); err != nil {
		return fmt.Errorf("cannot write %s: %w\nKeep the answer in the workspace with --workspace-only", deed.File(root), err)
	}
	_, err = contextfile.Sync(root, d)
	return err
}

func (s *Session) inConfig(answer Answer) (name string, err error) {
	file := s.Workspace.ConfigFile()
	folder := filepath.Dir(file)
	if ours, _ := outdir.Find(s.Workspace.Root); ours != folder {
		return "", fmt.Errorf("the answer belongs in %s, but that folder is a repo: clone that repo under another name, and answer again", file)
	}
	old, err := regular.ReadFile(file)
	data := old
	if errors.Is(err, fs.ErrNotExist) {
		data = fmt.Appendf(nil, "# Corrections to the map of this workspace.\nversion: %d\n", workspace.ConfigVersion)
	} else if err != nil {
		return "", err
	}
	if data, err = yamledit.Append(data, string(answer.Verdict), configEntry(answer)); err == nil {
		_, err = workspace.ParseConfig(data)
	}
	if err == nil && !s.DryRun {
		if err = outdir.Mark(folder); err == nil {
			_, err = own.At(file, own.Edited(old)).Write(data)
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return path.Join(filepath.Base(folder), filepath.Base(file)), nil
}

func configEntry(answer Answer) yamledit.Value {
	field := func(key, text string) yamledit.Field { return yamledit.Field{Key: key, Value: yamledit.Text(text)} }
	return yamledit.Map(field("from", answer.From), field("value", answer.Value), field("to", answer.To), field("via", string(answer.Via)))
}
