package decode_test

import (
	"errors"
	"math"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A reporter is a test or one case of a property.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// agreeOnWire holds a definition's reading of the bytes against proto.Unmarshal.
func agreeOnWire(t reporter, wire *model.Wire, definition *schema.Definition) {
	t.Helper()
	reading, err := read.Wire(wire, definition)
	if err != nil {
		if namedCause(t, err).Blame != model.BlameLimit {
			t.Fatalf("%s: %v", definition.Name, err)
		}
		return
	}
	coverEveryByteOnce(t, reading)
	held, err := read.ProtoJSON(reading)
	if err != nil {
		t.Fatalf("%s: %v", definition.Name, err)
	}

	want := definition.Card.Type.New()
	answered, rejection := askUnmarshal(wire.Bytes[wire.Start:wire.End], want)
	failure := reading.Failure()
	switch {
	case !answered:
	case (rejection != nil) != (failure != nil):
		t.Fatalf("%s on %x: proto.Unmarshal says %v, the reading %+v", definition.Name, wire.Bytes, rejection, failure)
	case failure != nil:
		if span := read.SpanAt(reading, failure.Offset); span.Role != model.Broken || span.Unreached {
			t.Fatalf(
				"%s on %x gives up at byte %d, whose span is %+v",
				definition.Name,
				wire.Bytes,
				failure.Offset,
				span,
			)
		}
	default:
		_ = protorange.Range(want, nullWhatJSONLacks)
		holdTheSame(t, held, want)
	}
}

// askUnmarshal gets no answer where the library panics, as it does on some map entries of a dynamic message.
func askUnmarshal(data []byte, into protoreflect.Message) (answered bool, err error) {
	if _, dynamic := into.(*dynamicpb.Message); dynamic {
		defer func() { _ = recover() }()
	}
	return true, proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, into.Interface())
}

func nullWhatJSONLacks(path protopath.Values) error {
	message, ok := path.Index(-1).Value.Interface().(protoreflect.Message)
	if !ok || message.Descriptor().FullName() != "google.protobuf.Value" {
		return nil
	}
	data, _ := proto.Marshal(message.Interface())
	var value structpb.Value
	_ = proto.Unmarshal(data, &value)
	if number := value.GetNumberValue(); value.Kind == nil || math.IsNaN(number) || math.IsInf(number, 0) {
		message.Set(message.Descriptor().Fields().ByName("null_value"), protoreflect.ValueOfEnum(0))
	}
	return nil
}

// holdTheSame compares text, which is stable within one build.
func holdTheSame(t reporter, held []byte, want protoreflect.Message) {
	t.Helper()
	if text, err := protojson.Marshal(want.Interface()); err != nil || string(text) != string(held) {
		t.Fatalf("the reading holds\n%s\nand the library\n%s (%v)", held, text, err)
	}
}

func coverEveryByteOnce(t reporter, reading *model.Reading) {
	t.Helper()
	var next int32
	for _, span := range reading.Spans {
		if span.Start != next || span.End <= span.Start || span.Body < span.Start || span.Body > span.End ||
			(span.Node == nil) != (span.Role == model.Frame) {
			t.Fatalf("%s on %x: after byte %d comes %+v", reading.Definition.Name, reading.Wire.Bytes, next, span)
		}
		next = span.End
	}
	if int(next) != len(reading.Wire.Bytes) {
		t.Fatalf("%s on %x: the spans end at byte %d", reading.Definition.Name, reading.Wire.Bytes, next)
	}
}

// agreeOnJSON holds the reading of a 1.0 definition against protojson, lenient and strict.
func agreeOnJSON(t reporter, card *model.Card, definition *schema.Definition) {
	t.Helper()
	reading := decode.ReadJSON(card, definition)
	text := card.Text.Content[card.Doc.Origin.Start:card.Doc.Origin.End]
	rejected := slices.ContainsFunc(
		reading.Problems,
		func(p *model.Problem) bool { return p.Kind == model.Fails || p.Cause == model.Repeated },
	)
	ignored := slices.ContainsFunc(reading.Problems, func(p *model.Problem) bool { return p.Cause == model.Unknown })

	if err := protojson.Unmarshal([]byte(text), definition.Card.Type.New().Interface()); (err != nil) != (rejected || ignored) {
		t.Fatalf("%s on %s: strict protojson says %v, the reading %q", definition.Name, text, err, problems(reading))
	}
	want := definition.Card.Type.New()
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal([]byte(text), want.Interface()); (err != nil) != rejected {
		t.Fatalf("%s on %s: protojson says %v, the reading %q", definition.Name, text, err, problems(reading))
	}
	if !rejected {
		held, _ := read.ProtoJSON(reading)
		holdTheSame(t, held, want)
	}
}

// standWhereTheySay checks the origin of a value and of everything in it.
func standWhereTheySay(t reporter, text string, v *model.Value) {
	t.Helper()
	source := text[v.Origin.Start:v.Origin.End]
	opening, closing := v.Brackets()
	switch v.Kind {
	case model.String:
		opening, closing = `"`, `"`
	case model.Null, model.Bool, model.Number:
		opening, closing = v.Text, v.Text
	}
	if !strings.HasPrefix(source, opening) || !strings.HasSuffix(source, closing) {
		t.Fatalf("%s, %s, is placed at %q", v.Path(), v.Kind, source)
	}
	for i, m := range v.Members {
		if origin := m.Value.Origin; origin.Parent != v || int(origin.Index) != i ||
			v.Kind == model.Object && text[origin.KeyStart] != '"' {
			t.Fatalf("member %d of %q has the origin %+v", i, v.Path(), origin)
		}
		standWhereTheySay(t, text, m.Value)
	}
}

// exercise decodes the input and holds everything made of it against the oracles.
func exercise(t reporter, data []byte, encoding decode.Encoding) {
	t.Helper()
	card, err := decode.Card(data, encoding)
	if err != nil {
		_ = namedCause(t, err)
		return
	}
	standWhereTheySay(t, card.Text.Content, card.Doc)
	if card.Doc.Get("jsonrpc") == nil { // or else it might be unwrapped once more
		if again, err := decode.Card(decode.Print(card, card.Doc), decode.JSON); err != nil ||
			!again.Doc.Equal(card.Doc) {
			t.Fatalf("printed, %q is another card (%v)", data, err)
		}
	}
	wires := []*model.Wire{card.Wire}
	for _, definition := range schema.All() {
		if definition.Generation == schema.Gen10 {
			agreeOnJSON(t, card, definition)
		}
		wire, err := read.Encode(decode.ReadJSON(card, definition))
		if err != nil {
			t.Fatalf("%s cannot encode %q: %v", definition.Name, data, err)
		}
		if pair := schema.DefaultPair(); slices.Contains(pair[:], definition) {
			wires = append(wires, wire)
		}
	}
	for _, wire := range slices.DeleteFunc(wires, func(w *model.Wire) bool { return w == nil }) {
		for _, definition := range schema.All() {
			agreeOnWire(t, wire, definition)
		}
	}
}

func namedCause(t reporter, err error) *model.Error {
	t.Helper()
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || failure.Message == "" || failure.Blame == model.BlameSetup {
		t.Fatalf("want a fault of the input, got %#v", err)
	}
	if lines := failure.Excerpt; len(lines) > 0 && failure.Caret > len(lines[len(lines)-1].Text) {
		t.Fatalf("the caret lies outside its line: %+v", failure)
	}
	return failure
}

// problems writes each problem as "kind path".
func problems(reading *model.Reading) (list []string) {
	for _, p := range reading.Problems {
		list = append(list, p.Kind.String()+" "+p.Path)
	}
	return list
}

// faults is problems without the missing fields, for cards that are mere fragments.
func faults(reading *model.Reading) []string {
	return slices.DeleteFunc(problems(reading), func(p string) bool { return strings.HasPrefix(p, "missing") })
}

// heldAt returns, as JSON, what a client holds at a path after the reading: "" for nothing.
func heldAt(t reporter, reading *model.Reading, path string) string {
	t.Helper()
	data, _ := read.ProtoJSON(reading)
	card, err := decode.Card(data, decode.JSON)
	if err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	if v := card.Doc.Nearest(path); v.Path() == path {
		return v.JSON()
	}
	return ""
}
