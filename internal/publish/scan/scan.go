// Package scan publishes the map: the register, graph.json, the page, and each deed's neighbours.
package scan

import (
	"errors"
	"fmt"
	"path/filepath"

	"estate/internal/base/own"
	"estate/ladder/graph"
)

// Options say where and what to write.
type Options struct {
	// Root is the workspace's folder.
	Root string
	// Out is a folder for the register, graph.json and the page; empty for their usual places.
	Out string
	// KeepDeeds leaves deeds and context files alone.
	KeepDeeds bool
	DryRun    bool
}

// Result says what was done. Its paths are relative to the workspace where they can be, with "/".
type Result struct {
	Register string `json:"register"`
	Graph    string `json:"graph"`
	Page     string `json:"page"`
	// Written lists the files that changed, or that would in a dry run.
	Written []string `json:"written"`
	// Notes say what was left alone or put elsewhere, and why.
	Notes []string `json:"notes"`
}

// publisher carries one scan. A file that fails does not stop the others.
type publisher struct {
	Options
	Result
	errs []error
}

// Publish writes the map that index makes. It calls index again if it changed a
// deed, since the map cites deeds by line. Beside an error, the result says what was done.
func Publish(options Options, index func() (*graph.Graph, error)) (Result, error) {
	p := &publisher{Options: options, Result: Result{Written: []string{}, Notes: []string{}}}
	g, err := index()
	if err != nil {
		return p.Result, err
	}
	folder, err := p.outputFolder()
	if err != nil {
		return p.Result, err
	}
	if !p.KeepDeeds {
		p.writeBack(g, lastPublished(folder, g))
	}
	if len(p.Written) > 0 && !p.DryRun {
		if g, err = index(); err != nil {
			return p.Result, err
		}
	}
	p.writeOutputs(g, folder)
	return p.Result, errors.Join(p.errs...)
}

// write lists the file if it changes.
func (p *publisher) write(file own.File, data []byte) error {
	do := file.Write
	if p.DryRun {
		do = file.Check
	}
	changed, err := do(data)
	if changed {
		p.record(file.Path, nil)
	}
	return err
}

func (p *publisher) record(file string, err error) {
	if err != nil {
		p.errs = append(p.errs, fmt.Errorf("cannot write %s: %w", p.name(file), err))
	} else {
		p.Written = append(p.Written, p.name(file))
	}
}

func (p *publisher) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *publisher) name(file string) string {
	if relative, err := filepath.Rel(p.Root, file); err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	return filepath.ToSlash(file)
}
