// Package buildinfo says which build of Estate this is.
package buildinfo

import "runtime/debug"

// Version is the release.
const Version = "0.1.0"

// commit is set by the linker in builds made with make.
var commit string

// Commit is the revision that was built, or "unknown".
func Commit() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return "unknown"
}
