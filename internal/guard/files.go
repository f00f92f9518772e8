package guard

import (
	"path"
	"slices"
	"strings"

	"estate/internal/guard/change"
	"estate/internal/guard/friction"
	"estate/internal/guard/hook"
	"estate/internal/guard/rules"
	"estate/internal/guard/shell"
	"estate/internal/guard/wiring"
	"estate/internal/repo/deed"
	"estate/stacks/secret"
)

func (j *judge) raiseAt(rule, name, more string) {
	j.raise(alarm{rule: rules.Get(rule), detail: j.shown(name), evidence: j.portable(name) + more})
}

// files judges what a command does to the files that it names.
func (j *judge) files(cmd *shell.Command, args shell.Args, dir string) {
	effects := effectsOf(cmd, args)
	loadsUnseen := (cmd.Name == "source" || cmd.Name == ".") && !j.showsVariables
	for _, name := range effects.reads {
		if loadsUnseen {
			if rule, _, _ := rules.CredentialFile(name); rule.ID == "env-file" {
				continue
			}
		}
		if strings.Contains(name, shell.Somewhere) {
			effects.searches = append(effects.searches, hook.Search{Roots: []string{name}})
		}
		j.read(dir, name, true)
	}
	for _, s := range effects.searches {
		j.search(dir, s)
	}
	for _, name := range effects.mentions {
		j.read(dir, name, false)
	}
	if cmd.Place == shell.Fresh {
		return
	}
	for _, name := range effects.trees {
		j.deleteTree(dir, name, cmd.Place)
	}
	for _, c := range effects.changes {
		for _, c.Path = range meanings(absolute(dir, c.Path)) {
			if !keepsPrivate(cmd, args) || !j.isOwnCredential(c.Path) {
				j.change(dir, c)
			}
		}
	}
}

// keepsPrivate spots the commands that set up a place for credentials and alter none.
func keepsPrivate(cmd *shell.Command, args shell.Args) bool {
	return cmd.Name == "mkdir" || cmd.Name == "chmod" && shell.Among(strings.TrimPrefix(args.Operand(0), "0"), "400|600|700|go-rwx|og-rwx")
}

// isOwnCredential reports whether a path is one of the user's credentials in the home folder.
func (j *judge) isOwnCredential(name string) bool {
	if !within(name, j.home) || !strings.HasPrefix(name[len(j.home):], "/.") {
		return false
	}
	_, sure, _ := rules.CredentialFile(name)
	return (sure || shell.Like(name, "*/.ssh/authorized_keys")) && j.ownRoot(resolved(name)) == ""
}

// read judges the reading of a file. If certain is false, the word may be no file at all.
func (j *judge) read(dir, word string, certain bool) {
	for _, name := range meanings(absolute(dir, word)) {
		for _, name := range slices.Compact([]string{name, resolved(name)}) {
			rule, sure, found := rules.CredentialFile(name)
			if !found || rule.ID == "env-file" && isDir(name) {
				continue
			}
			if sure || certain && !exists(name) && !strings.Contains(name, "*") || holdsCredential(peek(name)) {
				j.raise(alarm{rule, j.shown(name), j.portable(name), friction.ID(j.tool, rule.Line("was"), word)})
			}
		}
	}
}

// holdsCredential is stricter than a search of source code: in a file of this sort, any password is one.
func holdsCredential(text string) bool {
	for range secret.Find(text) {
		return true
	}
	for line := range strings.Lines(text) {
		if at := strings.IndexAny(line, "=:"); at > 0 {
			name, value := strings.Trim(line[:at], ` "'`), strings.Trim(line[at+1:], " \t\r\n\"',")
			if len(value) > 1 && secret.Named(name) && secret.Clean(name, value) == "" {
				return true
			}
		}
	}
	return strings.Contains(text, "PRIVATE KEY") || strings.Contains(text, "<password>") || strings.ContainsRune(text, 0)
}

func (j *judge) deleteTree(dir, word string, place shell.Place) {
	name := absolute(dir, word)
	if place == shell.Remote {
		if !within(path.Dir(name), shell.RemoteDir) && !within(path.Dir(name), "/tmp") || name == shell.RemoteDir+"/*" {
			j.raiseAt("delete-outside", name, "")
		}
		return
	}
	// Without a final slash, rm removes a link and not what it points to.
	if name = path.Join(resolved(path.Dir(name)), path.Base(name)); strings.HasSuffix(word, "/") {
		name = resolved(name)
	}
	root := j.ownRoot(name)
	whole := func(name string) bool {
		return name == root || name == root+"/*" || strings.EqualFold(name, root+"/.git") ||
			shell.Among(name, root+"/.git/objects|"+root+"/.git/refs") ||
			name == root+"/.git/*" || !exists(root+"/.git") && exists(name+"/.git")
	}
	if root == "" && !j.isScratch(name) {
		j.raiseAt("delete-outside", name, "")
	} else if root != "" && slices.ContainsFunc(meanings(name), whole) {
		j.raiseAt("delete-repo", name, "")
	}
}

// change judges one change to a file.
func (j *judge) change(dir string, c change.Change) {
	name := absolute(dir, c.Path)
	if shell.Among(name, "/dev/null|/dev/std*|/dev/tty|/dev/fd/*|*/nul|*/NUL") {
		return
	} else if shell.Among(name, "/dev/sd*|/dev/nvme*|/dev/disk*|/dev/vd*|/dev/xvd*|/dev/hd*") {
		j.raiseAt("wipe-machine", name, "")
	}
	j.text(c.Added(), name)
	real := resolved(name)
	for _, name := range slices.Compact([]string{name, real}) {
		j.protect(name, c)
		if j.isOwnCredential(name) {
			j.raiseAt("change-credentials", name, "")
		}
	}
	if j.tierAt(real) == deed.Restricted && !j.isScratch(real) &&
		!shell.Among(name, j.home+"/.claude/plans/*|"+j.home+"/.gemini/tmp/*|"+j.home+"/.copilot/session-state/*|"+j.home+"/.cursor/plans/*") {
		j.raiseAt("read-only-tier", name, "")
	}
}

const (
	hookFiles     = "*/.claude/settings.json|*/.cursor/hooks.json|*/.gemini/settings.json|*/.github/hooks/estate.json"
	settingsFiles = hookFiles +
		"|*/.claude/settings.local.json|*/.github/hooks/*.json|*/.github/copilot/settings*.json|" +
		"*/.copilot/settings.json|*/.copilot/config.json|*/managed-settings.json"
	guardFiles   = "*/" + friction.ExemptionsFile + "|*/.agent/.local|*/" + friction.RecordFile + "|*/bin/estate|*/bin/estate.exe"
	guardFolders = "*/.claude|*/.cursor|*/.gemini|*/.github|*/.github/hooks|*/.github/copilot"
)

// protect judges a change to a deed or to the guard's own wiring.
func (j *judge) protect(name string, c change.Change) {
	lower := strings.TrimRight(strings.ToLower(name), ". ")
	gone := c.Kind == change.Delete
	switch {
	case strings.HasSuffix(lower, "/"+deed.Path):
		j.changeDeed(name, c)
	case strings.HasSuffix(lower, "/.agent") && gone:
		j.changeDeed(name+"/estate.yaml", c)
	case shell.Among(lower, "*/.git/hooks|*/.git/hooks/pre-*|*/.git/hooks/commit-msg|*/.github/workflows|*/.gitlab-ci.yml") && gone:
		j.raiseAt("bypass-ci", name, "")
	case shell.Among(lower, guardFiles) && (!strings.Contains(lower, "/bin/") || j.ownRoot(name) == ""),
		shell.Among(lower, guardFolders) && gone:
		if !j.isScratch(name) {
			j.raiseAt("unwire-guard", name, c.Added())
		}
	case shell.Among(lower, settingsFiles) && !j.isScratch(name):
		j.changeSettings(name, c, shell.Among(lower, hookFiles) && !within(j.home, path.Dir(path.Dir(name))))
	}
}

func (j *judge) changeDeed(name string, c change.Change) {
	if j.isScratch(name) {
		return
	}
	if j.ownRoot(resolved(name)) == "" {
		j.raiseAt("other-deed", name, c.Added())
		return
	}
	after, known := c.Apply(peek(name))
	tier := tierIn(after)
	if _, err := deed.Parse([]byte(after)); err != nil && tier != 0 {
		tier = slices.Max(statedTiers(after))
	}
	allowed := j.ownTier(path.Dir(path.Dir(name)))
	if allowed == 0 {
		allowed = deed.Reviewed
	}
	if !known || tier == 0 || tier > allowed {
		j.raiseAt("raise-tier", name, c.Added())
	}
}

// changeSettings takes a repo's hook file that does not exist yet for wired, since the guard was called from somewhere.
func (j *judge) changeSettings(name string, c change.Change, holdsHook bool) {
	before := peek(name)
	after, known := c.Apply(before)
	problem := wiring.Weakening([]byte(before), []byte(after))
	if !known {
		problem = "is changed in a way that cannot be checked"
	} else if problem == "" && holdsHook && !exists(name) && !strings.Contains(after, "estate guard") {
		problem = "would lack the guard's hook"
	}
	if problem != "" {
		j.raise(alarm{rule: rules.Get("unwire-guard"), detail: j.shown(name) + " " + problem, evidence: j.portable(name) + after})
	}
}
