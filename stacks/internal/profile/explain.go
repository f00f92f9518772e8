package profile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/internal/repo/deed"
)

// explain words a fault that the YAML library found in text as "file:line: cause".
func explain(file string, err error, text []byte) error {
	if _, misshapen := errors.AsType[*yaml.TypeError](err); misshapen {
		return Reword(file, err)
	}
	problem := deed.SyntaxProblem(err, string(text))
	return fmt.Errorf("%s:%d: %s: %s", file, problem.Line, problem.Cause, problem.Fix)
}

// Reword gives a fault in any section of a profile as "file:line: cause", without the YAML library's tags and Go's types.
func Reword(file string, err error) error {
	message := err.Error()
	if misshapen, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, cause, _ := strings.Cut(misshapen.Errors[0], ": ")
		// What wraps the library's error knows the line better: a section may have been decoded alone.
		if message, _, _ = strings.Cut(message, misshapen.Error()); !strings.Contains(message, "line ") {
			message += line + ": "
		}
		message += plainly(cause)
	}
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(message, file+": "), "line "); ok {
		return fmt.Errorf("%s:%s", file, rest)
	}
	return errors.New(message)
}

func plainly(cause string) string {
	if parts := regexp.MustCompile("(?s)^cannot unmarshal (\\S+)(?: `(.*)`)? into (.*)").FindStringSubmatch(cause); parts != nil {
		return fmt.Sprintf("expected %s, not %s", shapeOf(parts[3]), found(parts[1], parts[2]))
	}
	cause = regexp.MustCompile(`field (.*) not found in type .*`).ReplaceAllString(cause, `unknown key "$1"`)
	return regexp.MustCompile(`mapping key (.*) already defined at`).ReplaceAllString(cause, `the key $1 is already on`)
}

const keysAndValues = "`key: value` lines"

func shapeOf(goType string) string {
	switch {
	case goType == "string":
		return "text"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "int"):
		return "a number"
	case strings.HasPrefix(goType, "["):
		return "a list"
	}
	return keysAndValues
}

func found(tag, value string) string {
	switch tag {
	case "!!map":
		return keysAndValues
	case "!!seq":
		return "a list"
	case "!!str":
		return fmt.Sprintf("the text %q", value)
	}
	return value
}
