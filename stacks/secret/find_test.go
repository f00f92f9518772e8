package secret

import (
	"strings"
	"testing"

	"estate/stacks/secret/secrettest"
)

func found(text string) bool {
	for range Find(text) {
		return true
	}
	return false
}

// Some generated values happen to read as words. This bounds how many.
func TestFindMissesFewGeneratedValues(t *testing.T) {
	const draws = 2000
	for _, template := range []string{
		`password = "<a16>"`, `password = "<a24>"`, `api_key: <h32>`, `SECRET=<h64>`, `token = "<l32>"`, `secret_key = "<a40>"`,
		`mysql://app:<a16>@db`, `mysql://app:<a20>@db`, `Bearer <a32>`, `glpat-<a20>`, `sk_live_<a24>`, `AKIA<U16>`,
	} {
		missed := 0
		for seed := range uint64(draws) {
			if !found(secrettest.Fill(template, seed)) {
				missed++
			}
		}
		if t.Logf("%s: %d missed", template, missed); missed > draws/200 {
			t.Errorf("%s: missed %d of %d", template, missed, draws)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(secrettest.Fill(`a://b:<a20>@c password: "<a20>" -p<a20> ghp_<a36>`, 1))
	f.Fuzz(func(t *testing.T, text string) {
		for match := range Find(text) {
			if match.Start < 0 || match.Start >= match.End || match.End > len(text) {
				t.Errorf("%q: %+v", text, match)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for name, line := range map[string]string{
		"code":     "\tpublic OrderSummary findOrderSummary(String accountId) { return repository.findByAccount(accountId); }\n",
		"anchors":  "-----BEGIN ",
		"unbroken": "a:b=c@",
	} {
		text := strings.Repeat(line, 1<<20/len(line))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				found(text)
			}
		})
	}
}
