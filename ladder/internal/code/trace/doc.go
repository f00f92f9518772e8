// Package trace follows references through one service's code, and so turns its signals into routes, calls, messages and stores.
// It reads no configuration: what the code takes from there stays a variable in the Text.
//
// Its parts call each other, since a name's meaning can depend on a value. Where to start reading:
//
//   - the order of the work: trace.go, and findings.go for its results
//   - what a name means: names.go, modules.go, classes.go, members.go
//   - what an expression may be: value.go, text.go, eval.go, invoke.go, and solve.go for trying each caller
//   - what is served: routes.go, mounts.go, controllers.go
//   - what is sent: calls.go, clients.go, messages.go, resources.go
//   - who reaches what: symbols.go, links.go, entries.go, reach.go
//   - libraries: lent.go, lift.go
//   - what other packages see: program.go, view.go, flow.go
package trace
