package config

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// SelectedDatabase reads the database that a schema script selects with USE, as the setting sql.use.
func SelectedDatabase(f *format.File) {
	number := 0
	for line := range strings.Lines(f.Text) {
		number++
		if words := strings.Fields(line); len(words) == 2 && strings.EqualFold(words[0], "use") {
			selected := tree.Entry{Key: "sql.use", Value: strings.Trim(words[1], "`[]\";"), Line: number}
			f.Configure(signal.Config{Settings: value.Braces.Settings([]tree.Entry{selected})})
			break
		}
	}
}
