package signal

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// Deprecation is a line that says that an operation is going away.
type Deprecation struct {
	Line int
	// Sunset is the day on which it goes, as 2006-01-02, or empty.
	Sunset string
}

// A date in a remark is as often that of the remark, so it counts only after a word for an end.
var sunsetForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)(?:^(?:[a-z]{3}, )?|(?:sunset|remov|retire|until|delet|shut|switched off|end of life|gone)[^\d.;]{0,30}?\b)` +
			`(\d{4}-\d\d-\d\d|\d\d? [a-z]{3,9} \d{4}|[a-z]{3,9} \d\d?, \d{4})`)
})

// SunsetIn returns the day that a text is, or gives for a removal, as 2006-01-02. It is empty if there is none.
func SunsetIn(text string) string {
	if found := sunsetForm().FindStringSubmatch(strings.TrimSpace(text)); found != nil {
		for _, layout := range []string{time.DateOnly, "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
			if day, err := time.Parse(layout, found[1]); err == nil {
				return day.Format(time.DateOnly)
			}
		}
	}
	return ""
}
