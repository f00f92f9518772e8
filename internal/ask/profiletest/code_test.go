package profiletest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"estate/ladder"
	"estate/stacks"
	"estate/stacks/signal"
)

var builtIn = sync.OnceValues(func() (*stacks.Set, error) { return stacks.Load() })

func extracted(t testing.TB, path, text string) ([]signal.File, error) {
	t.Helper()
	set, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	signals, err := set.Extract(path, []byte(text))
	return []signal.File{{Path: path, Signals: signals}}, err
}

// These are ways of writing code that belong to no framework, and so to no profile's examples.
func TestReferencesAreFollowed(t *testing.T) {
	for _, c := range []struct {
		name, path, code string
		want             []string
	}{
		{"an else starts from before its if", "a.js", `let p = 'http://a'; if (old) { p += '/x' } else { p += '/api/x' } fetch(p)`,
			[]string{"call GET http://a/x", "call GET http://a/api/x"}},
		{"a wrapper that switches on its verb", "a.js", `
			function send(method, path) { if (method === 'POST') return axios.post('http://a' + path); return axios.get('http://a' + path) }
			send('POST', '/orders'); send('GET', '/stock')`,
			[]string{"call POST http://a/orders", "call GET http://a/stock"}},
		{"two objects of one class", "a.ts", `
			class Api { constructor(private base: string) {} get<T = unknown>({ path }: Args) { return fetch(this.base + path) } }
			new Api('http://a').get({ path: '/x' }); new Api('http://b').get({ path: '/y' })`,
			[]string{"call GET http://a/x", "call GET http://b/y"}},
		{"a verb chosen by index", "a.js",
			`const axios = require('axios'); const use = ({ url, method }) => axios[method](url); use({ url: '/users/in', method: 'post' })`,
			[]string{"call? POST /users/in"}},
		{"a chain of defaults", "a.js", `fetch((process.env.A_URL || process.env.B_URL || 'http://c') + '/d')`,
			[]string{"call GET ${A_URL:-${B_URL:-http://c}}/d"}},
		{"a router from a factory", "a.js",
			`function make(db) { const r = express.Router(); r.post('/six', h); return r } app.use('/v1', make(db))`,
			[]string{"route POST /v1/six"}},
		{"constants defined by each other", "A.java",
			`class A { static String A_URL = A.B_URL + A.B_URL; static String B_URL = A_URL + "/x"; void f() { new HttpGet(A_URL); } }`,
			[]string{"call GET ${A_URL}/x${A_URL}/x"}},
		{"a generic method", "A.java",
			`class S { public <T, B> T post(String uri, B b) { new HttpPost(uri); } } class C { S s; void f() { s.post("http://a/b", r); } }`,
			[]string{"call POST http://a/b"}},
		{"an enum's constants", "A.java",
			`enum Api { BINS("/bins"), TAX("/tax"); String path; Api(String path) { this.path = path; ` +
				`} } class C { void f() { new HttpGet("http://a" + Api.TAX.path); } }`,
			[]string{"call GET http://a/tax"}},
		{"with as", "a.py", "async def f():\n    async with httpx.AsyncClient(base_url='http://a') as c:\n        await c.get('/two')\n",
			[]string{"call GET http://a/two"}},
		{"a helper that reads the environment", "a.go",
			"package a\nfunc get(key, other string) string { if v, ok := os.LookupEnv(key); ok { return v }; return other }\n" +
				"func f() { http.Get(get(\"A_URL\", \"http://a\") + \"/b\") }",
			[]string{"call GET ${A_URL:-http://a}/b"}},
		{"a joiner of any number of parts", "A.cs",
			`class A { static string CombineUri(params string[] parts) { var uri = parts[0]; return uri; ` +
				`} void F(HttpClient h) { h.GetAsync(CombineUri("http://a", "b")); } }`,
			[]string{"call GET http://a/b"}},
		{"a loop over literals", "a.py", "for kind in ['hats', 'caps']:\n    requests.get('http://a/' + kind)\n",
			[]string{"call GET http://a/hats", "call GET http://a/caps"}},
		{"a loop with an index", "a.go",
			"package a\nfunc f() { for _, kind := range []string{\"hats\", \"caps\"} { http.Get(\"http://a/\" + kind) } }",
			[]string{"call GET http://a/hats", "call GET http://a/caps"}},
		{"a verb among options", "a.js",
			`import { fetchJson } from '@org/net'; fetchJson(process.env.A_URL + '/a', { method: 'PATCH' }); fetchJson(process.env.A_URL + '/b')`,
			[]string{"call PATCH ${A_URL}/a", "call? GET ${A_URL}/b"}},
		{"options that are reworked", "a.js",
			`function go(url, given) { const { options } = split(given); return fetch(url, options) } go('http://a/b', { method: 'DELETE' })`,
			[]string{"call DELETE http://a/b"}},
		{"nested settings", "A.java",
			`@ConfigurationProperties("app") record Props(Bins bins) { record Bins(String url) {} } class C { Props p; ` +
				`void f() { new HttpGet(p.bins().url()); } }`,
			[]string{"call GET ${property:app.bins.url}"}},
		{"a router that is its function's result", "a.rs",
			`fn meters() -> Router { Router::new().route("/a", get(list)) } fn main() { Router::new().nest("/v1", meters()); }`,
			[]string{"route GET /v1/a"}},
		{"a catalogue that is partly used", "api.js", `
			export const listHats = () => fetch('/hats'), listCaps = () => fetch('/caps'), listPins = () => fetch('/pins');
			export const listFelt = () => fetch('/felt'), listBows = () => fetch('/bows'), listNets = () => fetch('/nets');
			listHats(); listCaps();`,
			[]string{"call GET /hats", "call GET /caps"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			files, err := extracted(t, c.path, c.code)
			if err != nil {
				t.Fatal(err)
			}
			for _, message := range differences(texts(ladder.Findings(files)), c.want) {
				t.Error(message)
			}
		})
	}
}

func TestNoSecretInSourceIsKept(t *testing.T) {
	const secret = "walrus-Tusk-4417"
	for path, code := range map[string]string{
		"user-info.js": `fetch('https://me:%s@a.internal/v1')`,
		"query.js":     `fetch(BASE_URL + '/v1?user=' + user + '&key=%s')`,
		"named.js": `const apiKey = '%s'; axios.create({ baseURL: 'http://a', token: '%[1]s', ` +
			`auth: { password: '%[1]s' } }); call('/v1', apiKey)`,
		"default.py": `requests.get(os.getenv("A_URL") + "/" + os.getenv("A_TOKEN", "%s"))`,
		"joined.py":  `requests.get("https://" + user + ":" + "%s" + "@a/v1")`,
		"Placed.java": `class A { void f() { connect("jdbc:postgresql://db/a", "me", "%s"); ` +
			`DriverManager.getConnection(url, "me", "%[1]s"); } }`,
		"Constants.java": `class ServiceConstants { static final String CLIENT_SECRET = "%s"; static final String DB_PASS = "%[1]s"; }`,
		"Pairs.cs":       `class A { void F() { Open("Host=" + host + ";Password=" + "%s"); Open("Host=db;Password=%[1]s;Port=5432/"); } }`,
		"header.go":      "package a\nfunc f() { client.SetHeader(\"Authorization\", \"%s\").Get(baseURL + \"/v1\") }",
	} {
		files, err := extracted(t, path, fmt.Sprintf(code, secret))
		if err != nil {
			t.Fatal(err)
		}
		if kept := files[0].Code.Strings; slices.ContainsFunc(kept, func(text string) bool { return strings.Contains(text, secret) }) {
			t.Errorf("%s keeps the secret: %q", path, kept)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, unit := range []string{"(\n", "f([{a:\n", "a =\n", "if (a)\n", "() =>\n", "a ? b :\n"} {
		if _, err := extracted(t, "a.ts", strings.Repeat(unit, 10000)+"fetch('/a')"); !errors.Is(err, stacks.ErrTooDeep) {
			t.Errorf("%q: got %v", unit, err)
		}
	}
}

func TestInsertsThatNeverCloseAreNotTriedEveryWay(t *testing.T) {
	for path, unit := range map[string]string{"a.js": "`${", "a.kt": `"${`, "a.rb": `"#{`, "a.swift": `"\(`, "a.sh": `"$(`} {
		if _, err := extracted(t, path, strings.Repeat(unit, 1000)); err != nil && !errors.Is(err, stacks.ErrTooDeep) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// Any text in any language is read and traced without a panic, which Extract would report as a bug.
func FuzzCode(f *testing.F) {
	set, err := builtIn()
	if err != nil {
		f.Fatal(err)
	}
	var paths []string
	for _, p := range set.Profiles() {
		examples, err := set.Examples(p)
		if err != nil {
			f.Fatal(err)
		}
		for _, example := range examples {
			path := example.Paths()[0]
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
			f.Add(uint8(slices.Index(paths, path)), example.Files[path])
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, code string) {
		files, err := extracted(t, paths[int(which)%len(paths)], code)
		// A copy in another folder gives every name a second meaning.
		files = append(files, signal.File{Path: "copy/" + files[0].Path, Signals: files[0].Signals})
		if said := fmt.Sprint(err, ladder.Findings(files)); strings.Contains(said, "bug in estate") && !strings.Contains(code, "bug in estate") {
			t.Fatal(said)
		}
	})
}
