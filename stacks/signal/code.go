package signal

// Code is the part of a source file that could carry an address, a path or a topic.
type Code struct {
	// Language is the name of the language profile that read the file.
	Language string
	// Main says that a program starts in this file.
	Main bool
	// Generated says that a tool wrote the file.
	Generated bool
	// Imports are the modules that the file imports, as written.
	Imports []string
}
