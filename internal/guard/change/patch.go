package change

import "strings"

// FromPatch reads a unified diff, or a patch in the "*** Begin Patch" form of apply_patch.
func FromPatch(patch string) []Change {
	var p patchReader
	lines := strings.Split(strings.TrimRight(unixLines(patch), "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch header, name, _ := strings.Cut(strings.TrimSpace(line), ": "); {
		case header == "*** Add File":
			p.open(name, Replace)
		case header == "*** Update File":
			p.open(name, Edit)
		case header == "*** Delete File":
			p.open(name, Delete)
		case header == "*** Move to" && len(p.changes) > 0:
			p.changes[len(p.changes)-1].Kind = Delete
			p.open(name, Opaque)
		case strings.HasPrefix(line, "rename from "), strings.HasPrefix(line, "rename to "):
			p.open(strings.SplitN(line, " ", 3)[2], Opaque)
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			i++
			p.openDiff(diffName(line), diffName(lines[i]))
		case line == "" || strings.ContainsAny(line[:1], " +-"):
			p.add(line)
		default:
			p.endHunk()
		}
	}
	p.endHunk()
	return p.changes
}

type patchReader struct {
	changes  []Change
	old, new []string
}

func diffName(header string) string {
	name, _, _ := strings.Cut(header[len("--- "):], "\t")
	name = strings.Trim(name, `" `)
	if strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/") {
		return name[2:]
	}
	return name
}

func (p *patchReader) openDiff(from, to string) {
	switch {
	case to == "/dev/null":
		p.open(from, Delete)
	case from == "/dev/null":
		p.open(to, Replace)
	default:
		p.open(to, Edit)
	}
}

func (p *patchReader) open(name string, kind Kind) {
	p.endHunk()
	p.changes = append(p.changes, Change{Path: strings.TrimSpace(name), Kind: kind})
}

func (p *patchReader) add(line string) {
	text := line[min(1, len(line)):]
	if !strings.HasPrefix(line, "+") {
		p.old = append(p.old, text)
	}
	if !strings.HasPrefix(line, "-") {
		p.new = append(p.new, text)
	}
}

func (p *patchReader) endHunk() {
	if len(p.changes) > 0 && len(p.old)+len(p.new) > 0 {
		if current := &p.changes[len(p.changes)-1]; current.Kind == Replace {
			current.Text += strings.Join(p.new, "\n") + "\n"
		} else {
			current.Edits = append(current.Edits, Replacement{Old: strings.Join(p.old, "\n"), New: strings.Join(p.new, "\n")})
		}
	}
	p.old, p.new = nil, nil
}
