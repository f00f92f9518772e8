// Package stacks turns a file's name and bytes into signals, by the profiles of
// languages, frameworks and ecosystems. It knows no other file and never reads the disk,
// except to load users' profiles.
package stacks

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"estate/stacks/decode"
	"estate/stacks/internal/glob"
	"estate/stacks/internal/profile"
	"estate/stacks/internal/source"
	"estate/stacks/signal"
)

// extractorVersion must change whenever code changes what a file gives.
const extractorVersion = "3"

// BuiltIn is the Origin of the profiles that come with the program.
const BuiltIn = "built in"

//go:embed *.yaml
var builtIn embed.FS

// Set is the profiles in use. It is safe for concurrent use.
type Set struct {
	// entries has users' profiles first, so that their rules outrank the built-in ones.
	entries []*entry
	// Each of these is built when first needed: a run that reads no file needs only files.
	files     func() (*glob.Table[*handler], error)
	knowledge func() (*knowledge, error)
	dialects  sync.Map
}

// entry is a profile that is decoded when first needed.
type entry struct {
	source.Profile
	head    []byte
	decoded func() (*profile.Profile, error)
	// reader is set for a language, once files have been looked up.
	reader func() (*source.Reader, error)
}

// knowledge is the detect and settings sections of all profiles.
type knowledge struct {
	detectors profile.Detectors
	roles     *profile.Roles
}

// Profile describes one profile of a Set.
type Profile struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Languages are those that a framework's profile is for.
	Languages []string `json:"languages,omitempty"`
	// Files are the globs of a language's source files.
	Files []string `json:"files,omitempty"`
	// Coverage is strong, partial or weak, and Why says what is missed.
	Coverage string `json:"coverage"`
	Why      string `json:"why"`
	// Origin is BuiltIn, or the path of a user's file.
	Origin string `json:"origin"`
	YAML   []byte `json:"-"`
}

// Load returns the built-in profiles and those in dirs, which add to them or replace them by name.
func Load(dirs ...string) (*Set, error) {
	s := &Set{}
	s.files, s.knowledge = sync.OnceValues(s.buildFiles), sync.OnceValues(s.buildKnowledge)
	if err := s.addBuiltIn(); err != nil {
		return nil, err
	}
	// The built-in words stay, even where a user's profile takes the name of theirs.
	if err := s.each(func(_ *entry, p *profile.Profile) { signal.Learn(p.Words) }, "\nwords:"); err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		if err := s.addFolder(dir); err != nil {
			return nil, err
		}
	}
	if err := s.checkUsersProfiles(); err != nil {
		return nil, err
	}
	return s, nil
}

// addBuiltIn parses nothing: a built-in profile is named after its file.
func (s *Set) addBuiltIn() error {
	files, err := builtIn.ReadDir(".")
	for _, file := range files {
		text, err := builtIn.ReadFile(file.Name())
		if err != nil {
			return err
		}
		e := &entry{Profile: source.Profile{Name: strings.TrimSuffix(file.Name(), ".yaml"), File: file.Name(), YAML: text, BuiltIn: true},
			head: profile.Head(text)}
		e.decoded = sync.OnceValues(func() (*profile.Profile, error) { return profile.Decode(e.File, e.head) })
		s.entries = append(s.entries, e)
	}
	return err
}

func (s *Set) addFolder(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("reading profiles: %w", err)
	}
	named := map[string]string{}
	for _, file := range files {
		if extension := strings.ToLower(filepath.Ext(file.Name())); extension != ".yaml" && extension != ".yml" ||
			strings.HasPrefix(file.Name(), ".") {
			continue
		}
		e, err := readProfile(filepath.Join(dir, file.Name()))
		if err != nil {
			return err
		}
		if other := named[e.Name]; other != "" {
			return fmt.Errorf("%s:1: %s has the same name, %q: rename one of them", e.File, other, e.Name)
		}
		named[e.Name] = e.File
		s.entries = slices.Insert(slices.DeleteFunc(s.entries, func(old *entry) bool { return old.Name == e.Name }), len(named)-1, e)
	}
	return nil
}

func readProfile(file string) (*entry, error) {
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > MaxFileSize) {
		return nil, fmt.Errorf("reading profiles: %s is not a regular file of at most %d MiB", file, MaxFileSize>>20)
	}
	data, err := os.ReadFile(file)
	if err == nil {
		data, err = decode.Text(nil, data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading profiles: %w", err)
	}
	text := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	decoded, err := profile.Decode(file, text)
	if err != nil {
		return nil, err
	}
	signal.Learn(decoded.Words)
	return &entry{
		Profile: source.Profile{Name: decoded.Name, File: file, YAML: text},
		decoded: func() (*profile.Profile, error) { return decoded, nil },
	}, nil
}

// checkUsersProfiles compiles the languages that users' profiles touch, so that a fault shows at once.
func (s *Set) checkUsersProfiles() error {
	for _, e := range s.entries {
		if e.BuiltIn {
			break
		}
		decoded, _ := e.decoded()
		languages := decoded.Language
		if len(decoded.Files) > 0 {
			languages = []string{e.Name}
		}
		for _, name := range languages {
			at := slices.IndexFunc(s.entries, func(other *entry) bool { return other.Name == name && other.isLanguage() })
			if at < 0 {
				before, _, _ := bytes.Cut(e.YAML, []byte("language:"))
				return fmt.Errorf("%s:%d: no language is called %q: `estate stacks` lists them", e.File, 1+bytes.Count(before, []byte("\n")), name)
			}
			if _, err := s.compile(s.entries[at]); err != nil {
				return profile.Reword(e.File, err)
			}
		}
	}
	return nil
}

func (e *entry) isLanguage() bool {
	decoded, err := e.decoded()
	return err == nil && len(decoded.Files) > 0
}

// each visits the decoded profiles, passing over the built-in ones whose head holds none of the keys.
func (s *Set) each(visit func(*entry, *profile.Profile), keys ...string) error {
	for _, e := range s.entries {
		if e.BuiltIn && !slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(e.head, []byte(key)) }) {
			continue
		}
		decoded, err := e.decoded()
		if err != nil {
			return err
		}
		visit(e, decoded)
	}
	return nil
}

func (s *Set) readerOf(language *entry) func() (*source.Reader, error) {
	if language.isLanguage() {
		language.reader = sync.OnceValues(func() (*source.Reader, error) { return s.compile(language) })
	}
	return language.reader
}

func (s *Set) compile(language *entry) (*source.Reader, error) {
	var frameworks []source.Profile
	err := s.each(func(e *entry, decoded *profile.Profile) {
		if slices.Contains(decoded.Language, language.Name) {
			frameworks = append(frameworks, e.Profile)
		}
	}, "\nlanguage:")
	if err != nil {
		return nil, err
	}
	reader, err := source.Compile(language.Profile, frameworks)
	if err == nil {
		reader.TableWords = sync.OnceValue(func() *signal.TableWords { return &s.Dialect(language.Name).Tables })
	}
	return reader, err
}

func (s *Set) buildKnowledge() (*knowledge, error) {
	var detectors []profile.Detector
	var settings []profile.SettingRule
	err := s.each(func(_ *entry, decoded *profile.Profile) {
		detectors, settings = append(detectors, decoded.Detect...), append(settings, decoded.Settings...)
	}, "\ndetect:", "\nsettings:")
	return &knowledge{profile.NewDetectors(detectors), profile.NewRoles(settings)}, err
}

// Digest changes whenever the same file could give other signals.
func (s *Set) Digest() uint64 {
	digest := xxhash.New()
	_, _ = digest.WriteString(extractorVersion)
	for _, e := range s.entries {
		_, _ = digest.WriteString("\x00")
		_, _ = digest.Write(e.YAML)
	}
	return digest.Sum64()
}

// Profiles lists the profiles by name.
func (s *Set) Profiles() []Profile {
	var profiles []Profile
	// Only a built-in profile could fail to decode here, and a test holds those.
	_ = s.each(func(e *entry, p *profile.Profile) {
		origin := e.File
		if e.BuiltIn {
			origin = BuiltIn
		}
		profiles = append(profiles, Profile{
			Name: e.Name, Summary: p.Summary, Languages: p.Language, Files: p.Files,
			Coverage: p.Coverage, Why: strings.TrimSpace(p.Why), Origin: origin, YAML: e.YAML,
		})
	}, "")
	slices.SortFunc(profiles, func(a, b Profile) int { return cmp.Compare(a.Name, b.Name) })
	return profiles
}
