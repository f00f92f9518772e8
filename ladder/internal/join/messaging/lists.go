package messaging

import "estate/ladder/internal/code/trace"

// listBroker is that of a list, whose pushes are guesses since it may be plain data.
const listBroker = "redis"

type listUser struct {
	service int
	key     string
}

// ownLists are the lists that a service both fills and takes from.
type ownLists map[listUser]bool

func (own ownLists) add(ends []*end) {
	filled := map[string]bool{}
	for _, e := range ends {
		if e.action == trace.Publish && e.broker == listBroker && e.guess {
			filled[e.topic] = true
		}
	}
	for _, e := range ends {
		if e.action == trace.Subscribe && e.broker == listBroker && filled[e.topic] {
			own[listUser{e.service.ID, e.topic}] = true
		}
	}
}

// areApart says whether two services each work through a list, and only its name is the same.
func (own ownLists) areApart(publisher, subscriber *end) bool {
	return publisher.service != subscriber.service && own[listUser{publisher.service.ID, publisher.topic}] &&
		own[listUser{subscriber.service.ID, subscriber.topic}]
}
