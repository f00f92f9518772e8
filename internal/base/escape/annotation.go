package escape

import (
	"strconv"
	"strings"
)

// Annotation is a GitHub Actions workflow command that marks a line of a pull request.
type Annotation struct {
	// Level is error, warning or notice.
	Level string
	// File is relative to the repository. It and Line may be left out.
	File           string
	Line           int
	Title, Message string
}

// String is the command, on one line with no line end. Message may have several lines.
func (a Annotation) String() string {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var properties []string
	if a.File != "" {
		properties = append(properties, "file="+property.Replace(Terminal(a.File)))
		if a.Line > 0 {
			properties = append(properties, "line="+strconv.Itoa(a.Line))
		}
	}
	if a.Title != "" {
		properties = append(properties, "title="+property.Replace(Terminal(a.Title)))
	}
	lines := strings.Split(a.Message, "\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(Terminal(line), "%", "%25")
	}
	return strings.TrimSpace("::"+a.Level+" "+strings.Join(properties, ",")) + "::" + strings.Join(lines, "%0A")
}
