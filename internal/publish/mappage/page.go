// Package mappage writes the map as one web page that works offline.
package mappage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io/fs"
	"strings"

	"estate/internal/base/own"
	"estate/ladder/graph"
)

// IsPage reports whether a file is a page that Render made.
func IsPage(old []byte) bool { return own.Signed(`<meta name="generator" content="Estate">`)(old) }

// The library is Cytoscape.js, as npm has it. Its MIT licence opens the file, and so goes into every page.
//
//go:embed third_party/cytoscape-3.35.1.min.js
var library string

//go:embed assets/page.html
var skeleton string

//go:embed assets/page.css
var style string

//go:embed assets/*.js
var scripts embed.FS

// Render returns the page. The map goes in as JSON, which the scripts show only as text nodes.
func Render(g *graph.Graph) ([]byte, error) {
	data, err := json.Marshal(g) // Marshal escapes "<", so nothing in the map can end its element.
	if err != nil {
		return nil, err
	}
	script, err := joinScripts()
	if err != nil {
		return nil, err
	}
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; " +
		"style-src " + digest(style) + "; script-src " + digest(library) + " " + digest(script)
	return []byte(strings.NewReplacer(
		"{{policy}}", policy,
		"{{workspace}}", html.EscapeString(g.Workspace),
		"{{style}}", style,
		"{{map}}", string(data),
		"{{library}}", library,
		"{{script}}", script,
	).Replace(skeleton)), nil
}

// joinScripts makes one script of the files, whose order does not matter: each only declares.
func joinScripts() (string, error) {
	names, err := fs.Glob(scripts, "assets/*.js")
	if err != nil {
		return "", err
	}
	var out strings.Builder
	out.WriteString("'use strict';\n")
	for _, name := range names {
		text, err := scripts.ReadFile(name)
		if err != nil {
			return "", err
		}
		out.Write(text)
	}
	return out.String() + "const app = new App(JSON.parse(document.getElementById('map').textContent));\n", nil
}

// digest lets one inline element, and no other, past the content security policy.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
