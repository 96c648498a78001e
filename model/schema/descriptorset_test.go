package schema_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

func TestAForkIsDescribed(t *testing.T) {
	d := fork.Definition(t, fork.Harbour)
	if d.Generation != schema.Gen10 {
		t.Errorf("a card with supported_interfaces is of generation %s", d.Generation)
	}
	for _, want := range []struct {
		key      string
		shape    schema.Shape
		kind     schema.Type
		required bool
	}{
		{"name", schema.Single, schema.String, true},
		{"description", schema.Single, schema.String, false},
		{"berths", schema.Single, schema.Other, false},
		{"tier", schema.Single, schema.Other, false},
		{"depths", schema.List, schema.Other, true},
		{"fees", schema.Map, schema.Other, false},
		{"piers", schema.Map, schema.Other, false},
		{"open", schema.Map, schema.Bool, false},
		{"extras", schema.Single, schema.Freeform, false},
	} {
		if f := d.Card.ByKey(want.key); f.Shape != want.shape || f.Type != want.kind || f.Required != want.required {
			t.Errorf("shape %d, type %d, required %t; want %+v", f.Shape, f.Type, f.Required, want)
		}
	}
}

func TestAForksChangesAreComputed(t *testing.T) {
	for _, test := range []struct{ fact, base, body, want string }{
		{"a renumbered field has moved", "v1.0.1", fork.Harbour, "AgentCard 14 moved icon_url> at AgentCard 21"},
		{"a number given to another field is reused", "v1.0.1", fork.Harbour, "AgentCard 5 reused version>labels at AgentCard 20"},
		{"an extra field is added", "v1.0.1", fork.Harbour, "AgentCard 23 added >tier"},
		{"a field left out is removed", "v1.0.1", fork.Harbour, "AgentCard 12 removed skills>"},
		{"another type under the same name is a reuse", "v1.0.1", `message AgentCard { int32 version = 5; }`, "AgentCard 5 reused version>version at AgentCard 5"},
		{
			"two fields that later merge are not each other's rename", "v0.3.0",
			`message AgentCard { string preferred_transport = 3; string url = 14; }`, "AgentCard 3 reused url>preferred_transport at AgentCard 14",
		},
	} {
		t.Run(test.fact, func(t *testing.T) {
			var rows []string
			for _, c := range (schema.Pair{schema.Lookup(test.base), fork.Definition(t, test.body)}).Changes(schema.Root{}) {
				rows = append(rows, row(c))
			}
			if !slices.Contains(rows, test.want) {
				t.Errorf("no %q in\n%s", test.want, strings.Join(rows, "\n"))
			}
		})
	}
}

func TestABuiltInDefinitionSurvivesAsADescriptorSet(t *testing.T) {
	for _, builtIn := range schema.All() {
		file := protodesc.ToFileDescriptorProto(builtIn.Card.Type.New().Descriptor().ParentFile())
		data, _ := proto.Marshal(&descriptorpb.FileDescriptorSet{File: []*descriptorpb.FileDescriptorProto{file}})
		d, err := schema.FromDescriptorSet("copy", data)
		if err != nil {
			t.Fatal(err)
		}
		if changes := (schema.Pair{builtIn, d}).Changes(schema.Root{}); len(changes) > 0 || d.Generation != builtIn.Generation {
			t.Errorf("%s: generation %s, changes %v", builtIn.Name, d.Generation, changes)
		}
	}
}

func TestABadDescriptorSetIsRefusedByName(t *testing.T) {
	importing := func(field string) []byte {
		return fork.Set(t, `import "money.proto"; message AgentCard { `+field+` = 1; }`)
	}
	for _, test := range []struct {
		fact string
		data []byte
		want string
	}{
		{"nothing", nil, "not a protobuf descriptor set"},
		{"the proto's source", []byte(`syntax = "proto3";`), "not a protobuf descriptor set"},
		{"no AgentCard", fork.Set(t, `message Card {}`), "0 messages called AgentCard"},
		{"one file twice", slices.Repeat(fork.Set(t, `message AgentCard {}`), 2), "inconsistent"},
		{"a message that was not included", importing("money.Price price"), "AgentCard.price needs money.Price"},
		{"an enum that was not included", importing("money.Currency currency"), "AgentCard.currency needs money.Currency"},
		{"a map's value that was not included", importing("map<string, money.Price> prices"), "AgentCard.prices needs money.Price"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if _, err := schema.FromDescriptorSet("fork", test.data); err == nil ||
				!strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
