// Package signal is what one file says about its service, in terms that belong
// to no language. Signals depend on a file's name and bytes alone, and hold no secrets.
package signal

// Repo is a repository with the signals of its files.
type Repo struct {
	// Path is relative to the workspace, with "/"; "." when the workspace is itself the repo.
	Path string
	// Name is the folder's name.
	Name string
	// Remote is the web address of origin, without credentials.
	Remote         string
	Branch, Commit string
	// Files is sorted by Path, and leaves out those that say nothing.
	Files []File
}

// File is a file's signals and its place.
type File struct {
	// Path is relative to the repo, with "/".
	Path string
	*Signals
}

// Signals is all that one file says.
type Signals struct {
	// Code is set for source files.
	Code *Code
}
