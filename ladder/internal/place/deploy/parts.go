package deploy

import (
	"path"

	"estate/stacks/signal"
)

// maxModuleUses stops modules that multiply each other.
const maxModuleUses = 5000

// findParts finds the files and folders that other deployment files take in.
func (p *planner) findParts() {
	p.includedBy, p.modules = map[string]string{}, map[string]bool{}
	for _, file := range p.files {
		if file.Deployment == nil {
			continue
		}
		for _, name := range file.Deployment.Includes {
			p.includedBy[path.Join(path.Dir(file.Path), name)] = file.Path
		}
		for _, w := range file.Deployment.Workloads {
			if base := path.Join(path.Dir(file.Path), w.ExtendsFile); w.ExtendsFile != "" && base != file.Path {
				p.extended[[2]string{base, w.Extends}] = true
			}
		}
		for _, module := range file.Deployment.Modules {
			p.modules[path.Join(path.Dir(file.Path), module.Chart)] = true
		}
	}
}

// includer returns the compose file at the top of the project that a file is part of.
func (p *planner) includer(name string) string {
	for range maxDepth {
		name = first(p.includedBy[name], name)
	}
	return name
}

// addModules applies each Terraform module that a file uses, with the inputs that it is given.
func (p *planner) addModules(file signal.File, s site, depth int) {
	if file.Deployment == nil || depth > maxDepth {
		return
	}
	for _, module := range file.Deployment.Modules {
		if p.moduleUses++; p.moduleUses > maxModuleUses {
			p.limit(p.inWorkspace(file.Path), module.Line, "too many modules are used")
			return
		}
		dir, inner := path.Join(path.Dir(file.Path), module.Chart), s
		inner.values = p.valuesIn(dir, signal.TerraformValues, "")
		inner.values.add(p.inWorkspace(file.Path), s.values.settings(module.Values))
		for _, part := range p.byDir[dir] {
			if part.Deployment != nil && part.Deployment.Platform == signal.Terraform {
				p.add(part, inner)
				p.addModules(part, inner, depth+1)
			}
		}
	}
}
