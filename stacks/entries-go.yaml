format: 1
name: entries-go
summary: Middleware and scheduled jobs in Go.
language: go
coverage: strong
why: Middleware that is wrapped around a whole server is taken to run for every route.
rules:
  - match: $router.Use($run...)
    imports: ["*/gin", "*/echo*", "*/fiber*"]
    named: &routers [r, e, g, app, api, engine, group, srv, server, "v*"]
    middleware: {router: $router, run: $run, ordered: yes}
  - match: $router.Use($run...)
    named: *routers
    middleware: {router: $router, run: $run}
  - match: $router.Group($_, $run...)
    imports: ["*/gin", "*/echo*", "*/fiber*"]
    fallback: true
    middleware: {router: $value, run: $run}
  - match: next|h|handler|inner.ServeHTTP($_, $_)
    middleware: {run: $self, otherwise: yes}
  - match: $_.AddFunc|AddJob($_, $run)
    imports: ["*/cron*"]
    entry: {kind: job, run: $run}
examples:
  - code: |
      package main
      import ("github.com/gin-gonic/gin"; "github.com/robfig/cron/v3")
      func signedIn() gin.HandlerFunc { return func(c *gin.Context) { http.Get("http://gate/check") } }
      func staff(c *gin.Context) { http.Get("http://gate/staff") }
      func logged(next http.Handler) http.Handler {
      	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
      		http.Get("http://log/seen")
      		next.ServeHTTP(w, r)
      	})
      }
      func sweep() { http.Get("http://bins/empty") }
      func main() {
      	r := gin.New()
      	r.GET("/open", show)
      	r.Use(signedIn())
      	admin := r.Group("/admin", staff)
      	admin.GET("/keys", show)
      	cron.New().AddFunc("@daily", sweep)
      	serve(logged(r))
      }
    gives:
      - route GET /open
      - route GET /admin/keys
      - call GET http://gate/check
      - call GET http://gate/staff
      - call GET http://log/seen
      - call GET http://bins/empty
      - reach http://gate/check from GET /admin/keys
      - reach http://gate/staff from GET /admin/keys
      - reach http://log/seen from GET /admin/keys, GET /open
      - reach http://bins/empty from job sweep
  - code: |
      package main
      import "github.com/gorilla/mux"
      func signedIn(h http.Handler) http.Handler { http.Get("http://gate/check"); return h }
      func routes() {
      	r := mux.NewRouter()
      	r.HandleFunc("/pens", show).Methods("GET")
      	r.Use(signedIn)
      }
    gives: [route GET /pens, call GET http://gate/check, reach http://gate/check from GET /pens]
  - code: |
      package main
      import ("github.com/gorilla/mux"; "example.com/net/handlers")
      func pens() http.HandlerFunc {
      	return handlers.WithLanguage(func(w http.ResponseWriter, r *http.Request, language string) { http.Get("http://stock/count") })
      }
      func routes() { mux.NewRouter().Path("/pens").Methods("GET").HandlerFunc(pens()) }
    gives: [route GET /pens, call GET http://stock/count, reach http://stock/count from GET /pens]
