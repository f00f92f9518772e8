package messaging

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// name is one value of a topic, queue, exchange or function.
type name struct {
	// text has "*" for each unknown part. One that only a variable with no value stands for is "$VARIABLE".
	text string
	// pattern is set if a part is unknown, and writes the name as a gap does. missing is a variable that has no value.
	pattern, missing string
	// written is set if all that is unknown is variables, and has their names.
	written string
	trail   []graph.Step
}

// namer gives texts their values in one service.
type namer struct {
	resolver *settings.Resolver
	aliases  aliases
	repo     *survey.Repo
}

// names returns the values of a text, or one empty name when none can be read.
func (n namer) names(text signal.Text) []name {
	if len(text) == 0 {
		return []name{{}}
	}
	var known, unset []name
	var none name
	for _, value := range n.values(text) {
		for item := range strings.SplitSeq(value.Text, ",") {
			item = n.aliases.follow(n.repo, shortName(withEnvironment(strings.TrimRight(strings.TrimSpace(item), "/"))))
			switch wild := withWildcards(item); {
			case isOneVariable(item):
				none.missing = lastVariable(value)
				if !isVague(none.missing) {
					unset = append(unset, name{text: "$" + none.missing, missing: none.missing, trail: value.Trail()})
				}
			case wild != item && strings.Trim(wild, "*.-_:/") != "":
				known = append(known, name{text: wild, pattern: asGap(item), written: ifVariables(item), trail: value.Trail()})
			case wild == item && strings.Trim(wild, ".-_:/") != "":
				known = append(known, name{text: wild, trail: value.Trail()})
			}
		}
	}
	for _, found := range [][]name{known, unset} {
		if len(found) > 0 {
			return found
		}
	}
	return []name{none}
}

// values resolves a text. A key such as "Exchange" that code reads from a section which it is handed stands for that key of any section.
func (n namer) values(text signal.Text) []settings.Value {
	values := n.resolver.Resolve(text)
	if len(text) > 1 || len(values) > 1 || !isOneVariable(values[0].Text) ||
		signal.IsShouted(text[0].Name) || len(words.Split(text[0].Name)) != 1 {
		return values
	}
	var found []settings.Value
	for _, setting := range n.resolver.Settings(func(s settings.Setting) bool {
		return !s.Shared && len(s.Value) > 0 && strings.EqualFold(words.Last(s.Key, ".:"), text[0].Name)
	}) {
		found = append(found, n.resolver.Resolve(setting.Text())...)
	}
	if len(found) == 0 || slices.ContainsFunc(found, func(value settings.Value) bool { return value.Text != found[0].Text }) {
		return values
	}
	return found[:1]
}

func ifVariables(name string) string {
	if strings.Count(name, "{") != strings.Count(name, "${") || strings.Contains(name, "${}") {
		return ""
	}
	return name
}

func lastVariable(value settings.Value) string {
	if len(value.Sources) == 0 {
		return ""
	}
	return value.Sources[len(value.Sources)-1].Name
}

func isOneVariable(text string) bool {
	return strings.HasPrefix(text, "${") && strings.IndexByte(text, '}') == len(text)-1
}

const plumbing words.Set = " aws sqs sns kafka rabbit rabbitmq amqp mq nats jms " +
	"pubsub queue queues topic topics exchange subject channel " +
	"routing key name arn url id config properties spring app in out input output source destination target consumer producer default " +
	"event events message messages dlq kinesis stream dynamo dynamodb ddb db table s3 bucket bus lambda function functions var "

// isVague says whether a variable's name, like QUEUE_URL, could be that of any topic.
func isVague(variable string) bool { return len(plumbing.Without(words.Split(variable))) == 0 }

// shortName returns the name in a queue's URL, an ARN or a resource path.
func shortName(name string) string {
	for _, kind := range [...]string{":function:", ":table/"} {
		if _, rest, found := strings.Cut(name, kind); found {
			return rest[:strings.IndexAny(rest+"/", ":/")]
		}
	}
	variable, _, hasBase := strings.Cut(name, "}/")
	isURL := strings.HasPrefix(name, "http") && strings.Contains(name, "://") ||
		hasBase && strings.HasPrefix(name, "${") && words.Set(" url uri endpoint host sqs queue account ").HasAny(words.Split(variable))
	if isURL || strings.HasPrefix(name, "arn:") || strings.HasPrefix(name, "projects/") {
		return words.Last(name, ":/")
	}
	// A group of readers has a name of its own for the topic, in MQTT and in ActiveMQ.
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 && parts[0] == "$share" {
		return parts[2]
	}
	if _, topic, found := strings.Cut(name, ".VirtualTopic."); found && strings.HasPrefix(name, "Consumer.") {
		return "VirtualTopic." + topic
	}
	for _, prefix := range []string{"queue://", "topic://", "queue:", "topic:", "exchange:", "persistent://", "public/default/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// replaceUnknowns rewrites each {hole} and ${variable} of a name.
func replaceUnknowns(name string, with func(written, called string) string) string {
	var out strings.Builder
	for {
		open, end := strings.IndexByte(name, '{'), strings.IndexByte(name, '}')
		if open < 0 || end < open {
			return out.String() + name
		}
		before := strings.TrimSuffix(name[:open], "$")
		out.WriteString(before + with(name[len(before):end+1], name[open+1:end]))
		name = name[end+1:]
	}
}

func withWildcards(name string) string {
	wild := replaceUnknowns(name, func(string, string) string { return "*" })
	for wild != name && strings.Contains(wild, "**") {
		wild = strings.ReplaceAll(wild, "**", "*")
	}
	return wild
}

func asGap(name string) string {
	return replaceUnknowns(name, func(string, string) string { return graph.Unknown })
}

// withEnvironment reads ${STAGE}-jobs as the one queue that it is in each environment.
func withEnvironment(name string) string {
	return replaceUnknowns(name, func(written, called string) string {
		if signal.NamesEnvironment(called) && written != name {
			return signal.AnyEnvironment
		}
		return written
	})
}

const environments words.Set = " prod production preprod staging stg dev develop development qa uat sandbox local "

// keyOf gives a name the same form in every environment, and returns the environment that it spells out, if any.
func keyOf(name string) (key, environment string) {
	var out strings.Builder
	for rest := name; rest != ""; {
		end := strings.IndexAny(rest+".", ".-_/:")
		word := rest[:end]
		if len(word) < len(name) && environments.Has(strings.ToLower(word)) {
			word, environment = signal.AnyEnvironment, strings.ToLower(word)
		}
		out.WriteString(word + rest[end:min(end+1, len(rest))])
		rest = rest[min(end+1, len(rest)):]
	}
	return out.String(), environment
}

func key(name string) string {
	key, _ := keyOf(name)
	return key
}

// aliases lead from an export or a stored parameter to the resource. One with several values leads nowhere.
type aliases map[alias]string

// alias is a name in one repository or, with none, in all.
type alias struct {
	repo *survey.Repo
	name string
}

func aliasesOf(d *directory.Directory) aliases {
	all := aliases{}
	for _, repo := range d.Repos {
		for _, given := range repo.Plan.Aliases {
			places := []alias{{repo, key(given.Name)}, {nil, key(given.Name)}}
			if given.Local {
				places = places[:1]
			}
			for _, place := range places {
				if known, taken := all[place]; taken && key(known) != key(given.Value) {
					all[place] = ""
				} else {
					all[place] = given.Value
				}
			}
		}
	}
	return all
}

func (all aliases) follow(repo *survey.Repo, name string) string {
	if len(all) == 0 {
		return name
	}
	values := []string{all[alias{repo, key(name)}], all[alias{nil, key(name)}], name}
	return values[max(0, slices.IndexFunc(values, func(value string) bool { return value != "" }))]
}
