package address

import "testing"

var urls = map[string]Address{
	"http://Orders:8080/v1?x=1":  {Scheme: "http", Host: "orders", Port: 8080, HostEnd: 13, Path: "/v1?x=1"},
	"https+http://catalog":       {Scheme: "https+http", Host: "catalog", HostEnd: 20},
	"orders:80/v1":               {Host: "orders", Port: 80, HostEnd: 6, Path: "/v1"},
	"api/orders":                 {Path: "api/orders"},
	"/go?to=http://x":            {Path: "/go?to=http://x"},
	"${BASE}/v1":                 {Unknown: true, Open: true, HostEnd: 7, Path: "/v1"},
	"{base}api/orders":           {Unknown: true, Open: true, HostEnd: 6, Path: "api/orders"},
	"http://${HOST}:81/v1":       {Scheme: "http", Unknown: true, Port: 81, HostEnd: 14, Path: "/v1"},
	"http://user{domain}/v1":     {Scheme: "http", Host: "user", HostEnd: 19, Path: "/v1"},
	"https://{shop}.vendor.com/": {Scheme: "https", Host: "*.vendor.com", HostEnd: 14, Path: "/"},
}

func TestParse(t *testing.T) {
	for text, want := range urls {
		if got := Parse(text, false); got != want {
			t.Errorf("Parse(%q) = %+v, want %+v", text, got, want)
		}
	}
}

var stores = map[string]Store{
	"jdbc:postgresql://pg:5432/orders?ssl=true":  {"postgres", "pg", 5432, "orders", ""},
	"jdbc:sqlserver://sql;databaseName=orders":   {"sqlserver", "sql", 0, "orders", ""},
	"jdbc:oracle:thin:@//ora:1521/orders":        {"oracle", "ora", 1521, "orders", ""},
	"mongodb+srv://{user}@m1:1,m2:2/orders":      {"mongodb", "m1", 1, "orders", "m2 "},
	"Server=tcp:sql,1433;Initial Catalog=orders": {"", "sql", 1433, "orders", ""},
	"host=pg port=5433 dbname=orders":            {"", "pg", 5433, "orders", ""},
	"mysql:host=db;dbname=orders":                {"mysql", "db", 0, "orders", ""},
	"app@tcp(db:3306)/orders":                    {"mysql", "db", 3306, "orders", ""},
	"cache:6379,abortConnect=false":              {"", "cache", 6379, "", ""},
}

func TestParseStore(t *testing.T) {
	for text, want := range stores {
		if got := ParseStore(text); got != want {
			t.Errorf("ParseStore(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range urls {
		f.Add(text)
	}
	for text := range stores {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ParseStore(text)
		if a := Parse(text, false); a.HostEnd+len(a.Path) > len(text) {
			t.Fatalf("Parse(%q) = %+v", text, a)
		}
	})
}

func TestResolverTargetsKeepTheirHost(t *testing.T) {
	for text, want := range map[string]string{
		"dns:///pay:50051": "pay", "dns://10.0.0.2/pay:50051": "pay", "dns:pay:50051": "pay", "xds:///pay": "pay",
		"dns:53": "dns", "consul://agent:8500": "agent", "file:///etc/pay": "",
	} {
		if got := Parse(text, true).Host; got != want {
			t.Errorf("%s has the host %q, want %q", text, got, want)
		}
	}
}
