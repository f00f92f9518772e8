package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const longestOpening = 2 * time.Second

// page times the map page from navigation to its first picture, each time in a new browser.
func (s *suite) page(on *subject) error {
	file := filepath.Join(s.scratch, "map.html")
	export, err := s.estate("export", "html", "-w", on.dir, "-o", file).once()
	if err != nil {
		return err
	}
	written, err := os.Stat(file)
	if err != nil {
		return err
	}
	var times []time.Duration
	for range s.runs {
		milliseconds, err := result[*float64](task{argv: []string{*openPageFlag, file}})
		if err != nil {
			return err
		}
		if milliseconds == nil {
			s.row("opening the map page", "not measured: no Chromium", "", "", "", false)
			return nil
		}
		times = append(times, time.Duration(*milliseconds*float64(time.Millisecond)))
	}
	slices.Sort(times)
	opening := sample{wall: times[(len(times)-1)/2]}
	made := fmt.Sprintf("%s, written in %s", megabytes(written.Size()), export)
	s.row("opening the map page", opening.String(), made, "", fmt.Sprint("at most ", longestOpening), opening.wall <= longestOpening)
	return nil
}
