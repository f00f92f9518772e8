package ladder

import (
	"testing"

	"estate/ladder/internal/trace"
	"estate/stacks/signal"
)

func TestMessaging(t *testing.T) {
	sends := func(name, broker, exchange, topic string) testRepo {
		return service(name, message(trace.Publish, broker, exchange, topic, ""))
	}
	receives := func(broker, topic string) testRepo {
		return service("reader", message(trace.Subscribe, broker, "", topic, ""))
	}
	feed := repo("cloud", deployment("main.tf", signal.Deployment{Platform: signal.Terraform, Feeds: []signal.Feed{{From: text("enrolled"), To: text("packs"), Line: 1}}}))
	runEstates(t, []estateTest{
		{name: "a topic", repos: []testRepo{sends("gates", "kafka", "", "trip.ended"), sends("lifts", "kafka", "", "lift.trip.ended"), receives("kafka", "trip.ended")},
			want: []string{"reader -> gates by path trip.ended"}},
		{name: "another broker", repos: []testRepo{sends("gates", "nats", "", "trips"), receives("kafka", "trips")}, want: []string{"reader uses external trips"}},
		{name: "a wildcard", repos: []testRepo{sends("gates", "nats", "", "trip.{id}.ended"), receives("nats", "trip.>")}, want: []string{"reader -> gates by path trip.*.ended"}},
		{name: "a binding", want: []string{"reader -> vans by path van.fault.engine"}, repos: []testRepo{
			sends("vans", "rabbitmq", "depot", "van.fault.engine"), sends("parcels", "rabbitmq", "depot", "parcel.lost"),
			service("reader", message(trace.Bind, "rabbitmq", "depot", "van.#", "repairs"), message(trace.Subscribe, "rabbitmq", "", "", "repairs"))}},
		{name: "a publisher that declares the binding", want: []string{"reader -> vans by path fault"}, repos: []testRepo{
			service("vans", message(trace.Publish, "rabbitmq", "depot", "fault", ""), message(trace.Bind, "rabbitmq", "depot", "fault", "repairs")), receives("rabbitmq", "repairs")}},
		{name: "a topic that feeds a queue", repos: []testRepo{sends("school", "sns", "", "arn:aws:sns:eu:1:enrolled"), receives("sqs", "https://sqs.example/1/packs"), feed},
			want: []string{"reader -> school by path enrolled"}},
		{name: "a queue known by its variable", repos: []testRepo{sends("till", "sqs", "", "${REFUND_QUEUE_URL}"), receives("sqs", "${REFUND_QUEUE_URL}")},
			want: []string{"reader -> till by env $REFUND_QUEUE_URL", "reader till share sqs"}},
		{name: "a variable that any queue could have", repos: []testRepo{sends("till", "sqs", "", "${QUEUE_URL}"), receives("sqs", "${QUEUE_URL}")}},
		{name: "both ends in a library", want: []string{"a -> bus by dependency", "b -> bus by dependency"}, repos: []testRepo{
			service("a", dependsOn("bus")), service("b", dependsOn("bus")),
			service("bus", manifest(signal.Manifest{Name: "bus"}), message(trace.Publish, "kafka", "", "all", ""), message(trace.Subscribe, "kafka", "", "all", ""))}},
		{name: "an event class", repos: []testRepo{sends("till", "class", "", "Events.Paid"), receives("class", "Paid")}, want: []string{"reader -> till by path Paid"}},
		{name: "an event class that stays in its process", repos: []testRepo{sends("till", "class", "", "Paid"),
			service("reader", message(trace.Publish, "class", "", "Paid", ""), message(trace.Subscribe, "class", "", "Paid", ""))}},
	})
}

func TestSharedStores(t *testing.T) {
	redis := signal.Workload{Name: text("cache"), Image: text("redis"), Store: "redis"}
	withOwnRedis := func(name string) testRepo {
		return service(name, store("redis", "cache:6379"), compose(running(name, name), redis))
	}
	bound := config("application.yml", signal.AppConfig, "", signal.Setting{Key: "db.url", Value: text("jdbc:postgresql://pg.internal/b"), Role: signal.StoreAddress})
	runEstates(t, []estateTest{
		{name: "one server written in three ways", want: []string{"a b c share postgres"}, repos: []testRepo{
			service("a", store("postgres", "${DB_HOST}"), dotenv("DB_HOST=pg.internal")), service("b", bound),
			service("c", store("postgres", "Host=PG.internal;Port=5432;Database=c")), service("d", store("postgres", "${DB_HOST}"), dotenv("DB_HOST=other.internal"))}},
		{name: "localhost", repos: []testRepo{service("a", store("redis", "localhost")), service("b", store("redis", "localhost"))}},
		{name: "a compose project each", repos: []testRepo{withOwnRedis("a"), withOwnRedis("b")}},
		{name: "a compose project each, and one cluster", want: []string{"a b share redis"}, repos: []testRepo{withOwnRedis("a"), withOwnRedis("b"),
			repo("deploy", deployment("k8s.yaml", signal.Deployment{Platform: signal.Kubernetes, Workloads: []signal.Workload{running("a", "a"), running("b", "b"), redis}}))}},
		{name: "an address that could not be read, and one such store", want: []string{"a b share redis"}, repos: []testRepo{
			service("a", store("redis", "cache")), service("b", store("redis", "{host}")), repo("deploy", compose(running("a", "a"), running("b", "b"), redis))}},
		{name: "one compose project", want: []string{"a b share redis"}, repos: []testRepo{
			service("a", store("redis", "cache")), service("b", store("", "redis://cache/1")), repo("deploy", compose(running("a", "a"), running("b", "b"), redis))}},
	})
}
