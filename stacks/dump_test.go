package stacks

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"estate/stacks/signal"
)

var builtInSet = sync.OnceValues(func() (*Set, error) { return Load() })

func extract(t testing.TB, path, text string) (*signal.Signals, error) {
	t.Helper()
	set, err := builtInSet()
	if err != nil {
		t.Fatal(err)
	}
	return set.Extract(path, []byte(text))
}

// dump writes signals as text, without their empty fields. A struct in a list has its own line.
func dump(signals *signal.Signals) string {
	if signals == nil {
		return "nothing\n"
	}
	return strings.ReplaceAll(strings.TrimSpace(dumpValue(reflect.ValueOf(*signals), "")), " \n", "\n") + "\n"
}

func dumpValue(v reflect.Value, indent string) string {
	if text, ok := v.Interface().(signal.Text); ok {
		return text.String()
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return "{" + dumpValue(v.Elem(), indent) + "}"
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) {
				parts = append(parts, v.Type().Field(i).Name+"="+dumpValue(field, indent))
			}
		}
		return strings.Join(parts, " ")
	case reflect.Slice:
		for i := range v.Len() {
			part := dumpValue(v.Index(i), indent+"  ")
			if v.Index(i).Kind() == reflect.Struct {
				part = "\n  " + indent + part
			}
			parts = append(parts, part)
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	return fmt.Sprint(v.Interface())
}
