package ladder

import (
	"testing"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func TestMessaging(t *testing.T) {
	sends := func(name, broker, exchange, topic string) testRepo {
		return service(name, message(trace.Publish, broker, exchange, topic, ""))
	}
	receives := func(broker, topic string) testRepo {
		return service("reader", message(trace.Subscribe, broker, "", topic, ""))
	}
	feed := repo("cloud", deployment("main.tf",
		signal.Deployment{Platform: signal.Terraform, Feeds: []signal.Feed{{From: text("enrolled"), To: text("packs"), Line: 1}}}))
	runEstates(t, []estateTest{
		{name: "a topic", repos: []testRepo{sends("gates", "kafka", "", "trip.ended"),
			sends("lifts", "kafka", "", "lift.trip.ended"), receives("kafka", "trip.ended")},
			want: []string{"reader -> gates by path trip.ended"}},
		{name: "another broker", repos: []testRepo{sends("gates", "nats", "", "trips"), receives("kafka", "trips")},
			want: []string{"reader uses external trips"}},
		{name: "a wildcard", repos: []testRepo{sends("gates", "nats", "", "trip.{id}.ended"), receives("nats", "trip.>")},
			want: []string{"reader -> gates by path trip.*.ended"}},
		{name: "a binding", want: []string{"reader -> vans by path van.fault.engine"}, repos: []testRepo{
			sends("vans", "rabbitmq", "depot", "van.fault.engine"), sends("parcels", "rabbitmq", "depot", "parcel.lost"),
			service("reader", message(trace.Bind, "rabbitmq", "depot", "van.#", "repairs"),
				message(trace.Subscribe, "rabbitmq", "", "", "repairs"))}},
		{name: "a publisher that declares the binding", want: []string{"reader -> vans by path fault"}, repos: []testRepo{
			service("vans", message(trace.Publish, "rabbitmq", "depot", "fault", ""), message(trace.Bind, "rabbitmq", "depot", "fault", "repairs")),
			receives("rabbitmq", "repairs")}},
		{name: "a topic that feeds a queue",
			repos: []testRepo{sends("school", "sns", "", "arn:aws:sns:eu:1:enrolled"), receives("sqs", "https://sqs.example/1/packs"), feed},
			want:  []string{"reader -> school by path enrolled"}},
		{name: "a queue known by its variable",
			repos: []testRepo{sends("till", "sqs", "", "${REFUND_QUEUE_URL}"), receives("sqs", "${REFUND_QUEUE_URL}")},
			want:  []string{"reader -> till by env $REFUND_QUEUE_URL", "reader till share sqs"}},
		{name: "a variable that any queue could have",
			repos: []testRepo{sends("till", "sqs", "", "${QUEUE_URL}"), receives("sqs", "${QUEUE_URL}")}},
		{name: "both ends in a library", want: []string{"a -> bus by dependency", "b -> bus by dependency"}, repos: []testRepo{
			service("a", dependsOn("bus")), service("b", dependsOn("bus")),
			service("bus", manifest(signal.Manifest{Name: "bus"}), message(trace.Publish, "kafka", "", "all", ""),
				message(trace.Subscribe, "kafka", "", "all", ""))}},
		{name: "keys that start alike", want: []string{"reader -> lifts by path van.*.late", "reader -> vans by path van.fault.late"},
			repos: []testRepo{
				sends("vans", "rabbitmq", "depot", "van.fault.late"), sends("lifts", "rabbitmq", "depot", "van.{kind}.late"),
				sends("short", "rabbitmq", "depot", "van.fault"), sends("other", "rabbitmq", "depot", "van.wash.late"),
				sends("wild", "rabbitmq", "depot", "bus.{kind}.late"),
				service("reader", message(trace.Subscribe, "rabbitmq", "depot", "van.fault.late", ""))}},
		{name: "a queue of its own",
			repos: []testRepo{service("reader", message(trace.Bind, "rabbitmq", "bus", "{key}", "mine"),
				message(trace.Subscribe, "rabbitmq", "", "", "mine"))}},
		{name: "a task that its own service starts", repos: []testRepo{receives("celery", "send-mail")}},
		{name: "a wildcard first", want: []string{"reader -> gates by path north.gate.shut"}, repos: []testRepo{
			sends("gates", "nats", "", "north.gate.shut"), sends("lifts", "nats", "", "north.lift.shut"), receives("nats", "*.gate.shut")}},
		{name: "a tail needs a word", repos: []testRepo{sends("gates", "nats", "", "trip"), receives("nats", "trip.>")},
			want: []string{"reader uses external trip.>"}},
		{name: "an expression", want: []string{"reader -> gates by path trip.ended"}, repos: []testRepo{
			sends("gates", "kafka", "", "trip.ended"), sends("lifts", "kafka", "", "trip.paid"), receives("kafka", `^trip\.(began|ended)`)}},
		{name: "two environments", repos: []testRepo{sends("gates", "kafka", "", "dev.trips"), receives("kafka", "prod.trips")},
			want: []string{"reader uses external prod.trips"}},
		{name: "any environment", repos: []testRepo{sends("gates", "kafka", "", "prod.trips"), receives("kafka", "${STAGE}.trips")},
			want: []string{"reader -> gates by path prod.trips"}},
		{name: "a fanout", want: []string{"reader -> vans by path late"}, repos: []testRepo{
			service("vans", message(trace.Broadcast, "rabbitmq", "news", "", ""), message(trace.Publish, "rabbitmq", "news", "late", "")),
			service("reader", message(trace.Subscribe, "rabbitmq", "news", "signs", ""))}},
		{name: "an exchange bound to another", want: []string{"reader -> vans by path van.late"},
			repos: []testRepo{sends("vans", "rabbitmq", "depot", "van.late"),
				service("reader", message(trace.Bind, "rabbitmq", "depot", "van.#", "inner"), message(trace.Subscribe, "rabbitmq", "inner", "#", ""))}},
		{name: "a request", want: []string{"desk -> reader by path stock"}, repos: []testRepo{receives("nats", "stock"),
			service("desk", message(trace.Publish, "nats", "", "stock", ""), finds(func(f *trace.Findings) { f.Messages[0].Waits = true }))}},
		{name: "an event class", repos: []testRepo{sends("till", "class", "", "Events.Paid"), receives("class", "Paid")},
			want: []string{"reader -> till by path Paid"}},
		{name: "an event class that stays in its process", repos: []testRepo{sends("till", "class", "", "Paid"),
			service("reader", message(trace.Publish, "class", "", "Paid", ""), message(trace.Subscribe, "class", "", "Paid", ""))}},
	})
}

func TestSharedStores(t *testing.T) {
	redis := signal.Workload{Name: text("cache"), Image: text("redis"), Store: "redis"}
	withOwnRedis := func(name string) testRepo {
		return service(name, store("redis", "cache:6379"), compose(running(name, name), redis))
	}
	named := func(kind, name string) option {
		return finds(func(f *trace.Findings) { f.Stores = []trace.Store{{Kind: kind, Database: text(name), At: line(0)}} })
	}
	holds := func(name, variable string) testRepo {
		return service(name, config("config.yaml", signal.AppConfig, "", variables("queueUrl=${"+variable+"}")...))
	}
	bound := config("application.yml", signal.AppConfig, "",
		signal.Setting{Key: "db.url", Value: text("jdbc:postgresql://pg.internal/b"), Role: signal.StoreAddress})
	given := func(name string) signal.Workload {
		w := running(name, name, "SPRING_DATASOURCE_URL=jdbc:postgresql://pg/"+name)
		w.Env[0].Role = signal.StoreAddress
		return w
	}
	runEstates(t, []estateTest{
		{name: "one server written in three ways", want: []string{"a b c share postgres"}, repos: []testRepo{
			service("a", store("postgres", "${DB_HOST}"), dotenv("DB_HOST=pg.internal")), service("b", bound),
			service("c", store("postgres", "Host=PG.internal;Port=5432;Database=c")), service("d",
				store("postgres", "${DB_HOST}"), dotenv("DB_HOST=other.internal"))}},
		{name: "localhost", repos: []testRepo{service("a", store("redis", "localhost")), service("b", store("redis", "localhost"))}},
		{name: "a compose project each", repos: []testRepo{withOwnRedis("a"), withOwnRedis("b")}},
		{name: "a compose project each, and one cluster", want: []string{"a b share redis"},
			repos: []testRepo{withOwnRedis("a"), withOwnRedis("b"),
				repo("deploy", deployment("k8s.yaml",
					signal.Deployment{Platform: signal.Kubernetes, Workloads: []signal.Workload{running("a", "a"), running("b", "b"), redis}}))}},
		{name: "an address that could not be read, and one such store", want: []string{"a b share redis"}, repos: []testRepo{
			service("a", store("redis", "cache")), service("b", store("redis", "{host}")),
			repo("deploy", compose(running("a", "a"), running("b", "b"), redis))}},
		{name: "a list of hosts in another order", want: []string{"a b share mongodb"}, repos: []testRepo{
			service("a", store("", "mongodb://m1.internal,m2.internal/a")), service("b", store("", "mongodb://m2.internal,m1.internal/b"))}},
		{name: "lists of hosts that overlap", want: []string{"a b share kafka"}, repos: []testRepo{
			service("a", store("kafka", "k1.internal:9092,k2.internal:9092")), service("b", store("kafka", "k2.internal:29092")),
			service("c", store("kafka", "k3.internal:9092"))}},
		{name: "the writer and the reader of a cluster", want: []string{"a b share postgres"}, repos: []testRepo{
			service("a", store("postgres", "shop.cluster-c1x.eu-west-1.rds.amazonaws.com")),
			service("b", store("postgres", "shop.cluster-ro-c1x.eu-west-1.rds.amazonaws.com")),
			service("c", store("postgres", "rota.cluster-c1x.eu-west-1.rds.amazonaws.com"))}},
		{name: "a pod of a set, and its replicas' service", want: []string{"a b share redis"}, repos: []testRepo{
			service("a", store("redis", "carts-0.carts-headless.shop.svc.cluster.local")), service("b", store("redis", "carts-replicas.shop.svc"))}},
		{name: "a cloud's address for everyone", repos: []testRepo{
			service("a", store("", "https://sqs.eu-west-1.amazonaws.com")), service("b", store("", "https://sqs.eu-west-1.amazonaws.com"))}},
		{name: "a client of another kind than the server", repos: []testRepo{
			service("a", store("mongodb", "cache")), service("b", store("mongodb", "cache")),
			repo("deploy", compose(running("a", "a"), running("b", "b"), redis))}},
		{name: "a telling variable with no value", want: []string{"b asks BILLING_DB_URL: a"}, repos: []testRepo{
			service("a", store("postgres", "${BILLING_DB_URL}")), service("b", store("postgres", "${BILLING_DB_URL}")),
			service("c", store("postgres", "${DATABASE_URL}")), service("d", store("postgres", "${DATABASE_URL}"))}},
		{name: "a schema registry is no broker",
			repos: []testRepo{service("a", store("kafka", "http://schemas:8081")), service("b", store("kafka", "http://schemas:8081"))}},
		{name: "a file or bucket by its name", want: []string{"a b share db2"}, repos: []testRepo{
			service("a", named("db2", "ordhdr")), service("b", named("db2", "ORDHDR")),
			service("c", named("db2", "stock")), service("d", named("mysql", "ordhdr"))}},
		{name: "a broker that carries their messages", want: []string{"a b share kafka", "b -> a by path trips"}, repos: []testRepo{
			service("a", store("kafka", "localhost"), message(trace.Publish, "kafka", "", "trips", "")),
			service("b", store("kafka", "${BROKERS}"), message(trace.Subscribe, "kafka", "", "trips", "")),
			service("c", store("kafka", "localhost"))}},
		{name: "a queue whose variable names a service", want: []string{"ledger till share sqs"},
			repos: []testRepo{holds("till", "SQS_LEDGER_QUEUE_URL"), holds("ledger", "SQS_LEDGER_QUEUE_URL")}},
		{name: "a queue that each could have of its own",
			repos: []testRepo{holds("till", "SQS_RETRY_QUEUE_URL"), holds("ledger", "SQS_RETRY_QUEUE_URL")}},
		{name: "a managed instance by its name", want: []string{"a b share redis"},
			repos: []testRepo{service("a"), service("b"), service("c"), repo("deploy", compose(
				running("a", "a", "REDIS_INSTANCE_ID=carts"), running("b", "b", "REDIS_INSTANCE_ID=carts"),
				running("c", "c", "REDIS_INSTANCE_ID=rates")))}},
		{name: "an address for a service with no such driver", repos: []testRepo{
			service("a", drivers("postgres")), service("b", drivers("redis")),
			repo("deploy", compose(running("a", "a", "DB_URL=postgres://pg/a"), running("b", "b", "DB_URL=postgres://pg/a")))}},
		{name: "a framework's setting for a service with no such driver", repos: []testRepo{
			service("a", drivers("postgres")), service("b", drivers("redis")), repo("deploy", compose(given("a"), given("b")))}},
		{name: "one compose project", want: []string{"a b share redis"}, repos: []testRepo{
			service("a", store("redis", "cache")), service("b", store("", "redis://cache/1")),
			repo("deploy", compose(running("a", "a"), running("b", "b"), redis))}},
	})
}

func drivers(kinds ...string) option {
	return manifest(signal.Manifest{Traits: signal.Traits{Stores: kinds}})
}

func TestStoresWithinOneRepository(t *testing.T) {
	published := func(name string, port int) signal.Workload {
		return signal.Workload{Name: text(name), Image: text("mysql"), Store: "mysql", Ports: []signal.Port{{Outer: port}}}
	}
	address := func(value string) signal.Setting {
		return signal.Setting{Key: "db.url", Value: text(value), Role: signal.StoreAddress}
	}
	selects := signal.Setting{Key: "database", Value: text("clinic"), Role: signal.StoreDatabase, Kind: "mysql"}
	shop := func(a, b signal.Setting, more ...option) []testRepo {
		for name, setting := range map[string]signal.Setting{"a": a, "b": b} {
			more = append(more, config(name+"/application.yml", signal.AppConfig, "", setting),
				file(name+"/main", signal.Signals{Code: &signal.Code{}}),
				file(name+"/manifest", signal.Signals{Manifest: &signal.Manifest{Traits: signal.Traits{Runnable: true, Stores: []string{"mysql"}}}}))
		}
		return []testRepo{repo("shop", more...)}
	}
	shared := []string{"a b share mysql"}
	runEstates(t, []estateTest{
		{name: "localhost, and a compose file that publishes it",
			repos: shop(address("mysql://localhost/a"), address("mysql://localhost/b"), compose(published("db", 3306))), want: shared},
		{name: "a port each", repos: shop(address("mysql://localhost/a"), address("mysql://localhost:3307/b"),
			compose(published("one", 3306), published("two", 3307)))},
		{name: "one database", repos: shop(address("mysql://${HOST}/clinic"), address("mysql://localhost/clinic")), want: shared},
		{name: "a database that anyone could have", repos: shop(address("mysql://localhost/test"), address("mysql://localhost/test"))},
		{name: "one database name on two servers", repos: shop(address("mysql://one/clinic"), address("mysql://two/clinic"))},
		{name: "one database selected, and no address", repos: shop(selects, selects), want: shared},
	})
}
