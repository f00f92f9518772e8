package signal

import "testing"

func TestSunsetIn(t *testing.T) {
	for text, want := range map[string]string{
		"2027-06-30":                    "2027-06-30",
		"2027-06-30T00:00:00Z":          "2027-06-30",
		"Wed, 30 Jun 2027 23:59:59 GMT": "2027-06-30",
		"Deprecated on 2026-01-05, to be removed on 2027-06-30": "2027-06-30",
		"Use v2. Sunset: 30 June 2027":                          "2027-06-30",
		"Works until September 3, 2027":                         "2027-09-03",
		"Deprecated since 2026-01-05":                           "",
		"Will be removed. Since 2026-01-05":                     "",
		"2027-13-45":                                            "",
	} {
		if got := SunsetIn(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
