package ladder

import (
	"fmt"
	"testing"
)

// BenchmarkJoin resolves estates with 20 routes and 10 calls for each service, named in four ways.
func BenchmarkJoin(b *testing.B) {
	for _, size := range []int{500, 5000} {
		var repos []testRepo
		for i := range size {
			var routes, requests, env []string
			for r := range 20 {
				routes = append(routes, fmt.Sprintf("GET /api/v1/thing%d/{id}/part%d", i, r))
			}
			for c := range 10 {
				to := (i + 1 + c/2*37) % size
				base := []string{"http://svc%d-api:80", "${SVC%d_URL}", "${UP%d}", "{base%d}"}[c/2%4]
				requests = append(requests, fmt.Sprintf("GET "+base+"/api/v1/thing%d/{id}/part%d", to, to, c))
				env = append(env, fmt.Sprintf("UP%d=http://svc%d-api", to, to))
			}
			repos = append(repos, service(fmt.Sprintf("svc%d-api", i), serves(routes...), calls(requests...), dotenv(env...)))
		}
		surveys := surveysOf(repos)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if edges := len(Join(surveys, Options{}).Edges); edges != 5*size {
					b.Fatalf("got %d edges, want %d", edges, 5*size)
				}
			}
		})
	}
}
