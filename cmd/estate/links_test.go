package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob(filepath.Join("..", "..", "*.md"))
	docs, _ := filepath.Glob(filepath.Join("..", "..", "docs", "*.md"))
	link, checked := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), 0
	for _, page := range append(top, docs...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			checked++
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !hasHeading(t, target, anchor) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), found[0][1:])
			}
		}
	}
	if checked == 0 {
		t.Error("found no link")
	}
}

// hasHeading names a page's headings as GitHub does.
func hasHeading(t *testing.T, page, anchor string) bool {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	signs := regexp.MustCompile(`[^a-z0-9 _-]`)
	for line := range strings.Lines(string(text)) {
		title := strings.TrimSpace(signs.ReplaceAllString(strings.ToLower(line), ""))
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(title, " ", "-") == anchor {
			return true
		}
	}
	return false
}
