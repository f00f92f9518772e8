package codec

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"estate/stacks/signal"
)

type everything struct {
	Flag  bool
	Tiny  int8
	Short int16
	Node  struct {
		Kind uint8
		Line int32
		Span uint32
	}
	Number  int
	Big     int64
	Hash    uint64
	Ratio   float64
	Text    string
	Pair    [2]string
	List    []string
	Lists   [][]uint16
	Maybe   *int
	Table   map[string][]int
	Present map[int32]struct{}
}

func roundTrip[T any](t interface{ Fatalf(string, ...any) }, value T) {
	data := Append(nil, &value)
	got, err := Decode[T](string(data))
	if err != nil || !reflect.DeepEqual(*got, value) {
		t.Fatalf("stored %+v, got %+v, %v", value, got, err)
	}
	if again := Append(nil, got); !bytes.Equal(again, data) {
		t.Fatalf("equal values gave %x and %x", data, again)
	}
	if _, err := Decode[T](string(data[:len(data)-1])); err == nil {
		t.Fatalf("data cut short was accepted")
	}
}

func TestAnyValueComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { roundTrip(t, rapid.Make[everything]().Draw(t, "value")) })
}

func TestNilStaysApartFromEmpty(t *testing.T) {
	roundTrip(t, everything{})
	roundTrip(t, everything{List: []string{}, Table: map[string][]int{}})
}

func sampleSignals() signal.Signals {
	address := signal.Text{{Kind: signal.Variable, Name: "PAY_URL", Default: signal.Plain("http://pay")}, {Name: "/v2/charge"}}
	return signal.Signals{
		Manifest: &signal.Manifest{Name: "orders", Dependencies: []signal.Dependency{{Name: "express", Line: 4}}},
		Configs:  []signal.Config{{Env: "prod", Settings: []signal.Setting{{Key: "pay.url", Value: address, Line: 3}}}},
	}
}

func TestSignalsComeBack(t *testing.T) { roundTrip(t, sampleSignals()) }

func TestEndlessNestingIsRefused(t *testing.T) {
	type chain struct{ Next *chain }
	if _, err := Decode[chain](strings.Repeat("\x01", 2*maxDepth) + "\x00"); err == nil {
		t.Error("nesting past the limit was accepted")
	}
}

func TestShapeSeesARenamedField(t *testing.T) {
	if Shape[[]struct{ A, B int }]() == Shape[[]struct{ B, A int }]() {
		t.Error("swapped fields have the same shape")
	}
}

func FuzzDecode(f *testing.F) {
	sample := sampleSignals()
	f.Add(string(Append(nil, &sample)))
	f.Fuzz(func(t *testing.T, data string) {
		if signals, err := Decode[signal.Signals](data); err == nil {
			roundTrip(t, *signals)
		}
	})
}
