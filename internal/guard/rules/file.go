package rules

import (
	"strings"

	"estate/internal/guard/shell"
)

// CredentialFile returns the rule by which a path, with "/", names a file of credentials.
// If sure is false, files of that name are often harmless, and the content should decide.
func CredentialFile(path string) (rule Rule, sure, found bool) {
	parts := strings.Split(strings.ToLower(path), "/")
	for _, rule := range All() {
		if !strings.HasSuffix(rule.ID, "-file") {
			continue
		}
		if sure = rule.names("file", parts); (sure || rule.names("maybe", parts)) &&
			!rule.names("spare", parts) && !Get("any-file").names("spare", parts) {
			return rule, sure, true
		}
	}
	return Rule{}, false, false
}

func (r Rule) names(keyword string, parts []string) bool {
	for line := range r.Lines(keyword) {
		for pattern := range strings.SplitSeq(line, " ") {
			if pathEndsLike(parts, pattern) {
				return true
			}
		}
	}
	return false
}

// pathEndsLike matches the last parts of a path. A pattern that ends in "/" names a folder and all in it.
func pathEndsLike(parts []string, pattern string) bool {
	if folder, ok := strings.CutSuffix(pattern, "/"); ok {
		for end := range parts {
			if pathEndsLike(parts[:end+1], folder) {
				return true
			}
		}
		return false
	}
	for i := len(parts) - 1; i >= 0; i-- {
		slash := strings.LastIndexByte(pattern, '/')
		if !shell.Like(parts[i], pattern[slash+1:]) {
			return false
		} else if slash < 0 {
			return true
		}
		pattern = pattern[:slash]
	}
	return false
}
