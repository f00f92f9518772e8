package settings

import (
	"strings"

	"estate/stacks/signal"
)

// Invoked reads a path with which a Dapr sidecar is asked to call a service. It returns that service's address and the path there.
func Invoked(path string) (address signal.Text, rest string) {
	inner, isInvocation := strings.CutPrefix(path, "/v1.0/invoke/")
	name, rest, hasMethod := strings.Cut(inner, "/method")
	if !isInvocation || !hasMethod || name == "" || strings.ContainsAny(name, "/{$") {
		return nil, path
	}
	return signal.Text{{Kind: signal.Discovered, Name: name}}, rest
}
