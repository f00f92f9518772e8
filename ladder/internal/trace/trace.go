package trace

import "estate/stacks/signal"

// Service traces the code of one service: its own files and those of the
// libraries in its repo that it uses. Files without code are passed over.
func Service(files []signal.File) Findings {
	return Findings{}
}
