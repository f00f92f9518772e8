format: 1
name: go-modules
summary: What go.mod says about a project.
coverage: strong
why: A server built on the standard library alone shows only in its code.
detect:
  - {ecosystem: go, stack: go}
  - {ecosystem: go, dependency: ["fyne.io/fyne*", "github.com/wailsapp/wails*"], ship: client}
  - {ecosystem: go, dependency: [github.com/gin-gonic/gin, "github.com/go-chi/chi*", "github.com/labstack/echo*", github.com/gorilla/mux, "github.com/gofiber/fiber*", github.com/julienschmidt/httprouter], server: true}
  - {ecosystem: go, dependency: ["github.com/beego/beego*", github.com/astaxie/beego, "github.com/kataras/iris*", "github.com/danielgtaylor/huma*", github.com/cloudwego/hertz, github.com/zeromicro/go-zero, github.com/gobuffalo/buffalo, github.com/revel/revel, "github.com/gogf/gf*", "goa.design/goa*", github.com/go-fuego/fuego, github.com/uptrace/bunrouter, github.com/fasthttp/router, gopkg.in/macaron.v1, github.com/go-martini/martini], server: true}
  - {ecosystem: go, dependency: [github.com/99designs/gqlgen, "github.com/graph-gophers/*", github.com/graphql-go/graphql], graphql: true}
  - {ecosystem: go, dependency: [github.com/lib/pq, "github.com/jackc/pgx*", gorm.io/driver/postgres], store: postgres}
  - {ecosystem: go, dependency: [github.com/go-sql-driver/mysql, gorm.io/driver/mysql], store: mysql}
  - {ecosystem: go, dependency: ["*/go-mssqldb"], store: sqlserver}
  - {ecosystem: go, dependency: ["go.mongodb.org/*", "*/mgo*"], store: mongodb}
  - {ecosystem: go, dependency: ["*redis*", "*/redigo"], store: redis}
  - {ecosystem: go, dependency: ["*/gomemcache"], store: memcached}
  - {ecosystem: go, dependency: ["*elasticsearch*"], store: elasticsearch}
  - {ecosystem: go, dependency: ["*/sarama", "*kafka*", "*/franz-go"], store: kafka}
  - {ecosystem: go, dependency: ["*/amqp", "*/amqp091-go"], store: rabbitmq}
  - {ecosystem: go, dependency: ["github.com/nats-io/*"], store: nats}
