package secret

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"estate/stacks/secret/secrettest"
)

func TestCleanCuts(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"", "postgres://app:hunter2@db:5432/orders", "postgres://db:5432/orders"},
		{"", "amqp://app:p@ss/w0rd@mq/vhost", "amqp://mq/vhost"},
		{"", "redis://:a/b#c@cache:6379", "redis://cache:6379"},
		{"", "amqp://a:b@one,amqp://c:d@two", "amqp://one,amqp://two"},
		{"", "https://<h32>@errors.invalid/4", "https://errors.invalid/4"},
		{"", "postgres://%s:hunter2@%s/orders", "postgres://%s@%s/orders"},
		{"", "${DB:mysql://app:pw@db/x?ssl=1}", "${DB:mysql://db/x?}"},
		{"", "jdbc:mysql://db/orders?user=app&password=hunter2", "jdbc:mysql://db/orders?"},
		{"", "jdbc:sqlserver://db:1433;user=app;password=hunter2", "jdbc:sqlserver://db:1433;user=app;password="},
		{"", "jdbc:oracle:thin:app/hunter2@db:1521/x", "jdbc:oracle:thin:db:1521/x"},
		{"", "Server=db;Password=two words;Database=x", "Server=db;Password=;Database=x"},
		{"", "host=db password=hunter2 dbname=x", "host=db password= dbname=x"},
		{"", "app:hunter2@tcp(db:3306)/orders", "tcp(db:3306)/orders"},
		{"", "cache:6379,password=hunter2,ssl=true", "cache:6379,password=,ssl=true"},
		{"", "redis-server --requirepass hunter2 --port 1", "redis-server --requirepass  --port 1"},
		{"", `{"db":{"password":"hunter2"}}`, `{"db":{"password":""}}`},
		{"", "/orders?id=", "/orders?"},
		{"", "Bearer hunter2", "Bearer "},
		{"", "${DB_PASSWORD:-hunter2}", "${DB_PASSWORD}"},
		{"", "https://hooks.slack.com/services/T<U8>/B<U10>/<a24>", "https://hooks.slack.com/{secret}"},
		{"", "https://ci.invalid/hook/<h32>/run", "https://ci.invalid/hook/{secret}/run"},
		{"", "ghp_<a36>", ""},
		{"DB_PASSWORD", "hunter2", ""},
		{"PGPASSWORD", "${X:hunter2}", ""},
		{"stripeKey", "hunter2", ""},
		{"jwt.secret", "my.dev.words", ""},
		{"AWS_SECRET_ACCESS_KEY", "/<a39>", ""},
	} {
		if got := Clean(c.name, secrettest.Fill(c.value, 1)); got != c.want {
			t.Errorf("Clean(%q, %q) = %q, want %q", c.name, c.value, got, c.want)
		}
	}
}

var ordinary = [][2]string{
	{"TOKEN_URL", "http://auth/token"}, {"TOKEN_PATH", "/v1/tokens/{id}"}, {"TOKEN", "/v1/tokens/{id}"},
	{"TOKEN_SERVICE_HOST", "auth"}, {"routing_key", "orders"}, {"routingKey", "order.created"}, {"key", "PAY_URL"},
	{"password", "${DB_PASSWORD}"}, {"token", "%s"}, {"key", "{id}"}, {"proxy_pass", "backend"}, {"AUTH", "auth:8080"},
	{"", "${DB_HOST}"}, {"", "postgres://%s:%s@%s/orders"}, {"", "%s:%s@tcp(%s)/%s"}, {"", "/orders/{id?}"}, {"", "/orders/:id?/lines"},
	{"", `^orders/(?P<id>\d+)$`}, {"", "https://registry.invalid:8443/@scope/name"}, {"", "orders:1.2@sha256:abc"},
	{"", "git@host.invalid:org/repo.git"}, {"url", "http://ts-order-service:12031/api/v1/orderservice/order"},
	{"", "OrderStatusChangedToPaidIntegrationEvent"}, {"", "http://pay/v1/api/accounts/{accountId}/telephone-charges"},
}

func TestCleanKeeps(t *testing.T) {
	for _, c := range ordinary {
		if got := Clean(c[0], c[1]); got != c[1] {
			t.Errorf("Clean(%q, %q) = %q", c[0], c[1], got)
		}
	}
}

func TestEveryShapeFindsItsExample(t *testing.T) {
	if len(shapes().all) < 60 {
		t.Errorf("%d shapes, want at least 60", len(shapes().all))
	}
	for _, s := range shapes().all {
		for seed := range uint64(50) {
			token := secrettest.Fill(s.example, seed)
			if found, _ := nextToken(`x = "`+token+`"`, 0); found.Kind != s.id {
				t.Errorf("%s: found %q in %s", s.id, found.Kind, token)
			}
			if got := Clean("", "use "+token); strings.Contains(got, token) {
				t.Errorf("%s: Clean kept %s", s.id, token)
			}
		}
	}
}

func TestTheQuickTestsAgreeWithRegexps(t *testing.T) {
	beginnings := regexp.MustCompile(`(?i)pas|pwd|sec|tok|key|cre|aut|sal|bea`)
	run := regexp.MustCompile(`[a-zA-Z0-9]{10,}`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		const alphabet = "pasweddctokyrulbpaswectokyrulbK7/-"
		bytes := make([]byte, random.IntN(40))
		for i := range bytes {
			bytes[i] = alphabet[random.IntN(len(alphabet))]
		}
		text := string(bytes)
		want := slices.ContainsFunc(run.FindAllString(text, -1), func(run string) bool { return len(run) >= 20 || strings.ContainsAny(run, "K7") })
		if mayBeSecret(text) != beginnings.MatchString(text) || hasTokenRun(text) != want {
			t.Fatalf("%q: mayBeSecret %v, hasTokenRun %v", text, mayBeSecret(text), hasTokenRun(text))
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, c := range ordinary {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		if got := Clean(name, value); len(got) > len(value) {
			t.Errorf("Clean(%q, %q) grew to %q", name, value, got)
		}
	})
}

func BenchmarkCleanMixed(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		c := ordinary[i%len(ordinary)]
		Clean(c[0], c[1])
	}
}

func BenchmarkCleanOrdinary(b *testing.B) {
	for b.Loop() {
		Clean("baseUrl", "/api/v1/orders/{id}")
	}
}
