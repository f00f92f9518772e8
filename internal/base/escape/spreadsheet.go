package escape

import "strings"

// Spreadsheet keeps a cell from being run as a formula, by the apostrophe that marks text. The CSV writer does the quoting.
func Spreadsheet(text string) string {
	text = Terminal(text)
	if first := strings.TrimLeft(text, " \u00a0\ufeff"); first != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(first)[0]) {
		text = "'" + text
	}
	// Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
	return afterSemicolon.Replace(text)
}

var afterSemicolon = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@")
