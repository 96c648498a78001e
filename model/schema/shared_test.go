//go:build shared

package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestDefinitionsMatchTheReferenceTableBothWays(t *testing.T) {
	ours := map[string]bool{}
	for _, d := range schema.All() {
		for _, m := range d.Messages {
			for _, f := range m.Fields {
				ours[fmt.Sprintln(d.Name, m.Name, f.Number, f.Name, f.JSONName, labelOf(f), typeOf(f.Descriptor), markOf(f))] = true
			}
			for _, number := range m.Reserved {
				ours[fmt.Sprintln(d.Name, m.Name, number, "- - reserved - -")] = true
			}
		}
	}
	for _, r := range fixture.Table(t, "../shared/a2a/fields.tsv") {
		line := fmt.Sprintln(
			r["definition"],
			r["message"],
			r["number"],
			r["name"],
			r["json_name"],
			r["label"],
			r["type"],
			r["mark"],
		)
		if !ours[line] {
			t.Errorf("only in the table: %s", line)
		}
		delete(ours, line)
	}
	for line := range ours {
		t.Errorf("only in the definitions: %s", line)
	}
}

func labelOf(f *schema.Field) string {
	switch {
	case f.Oneof:
		return "oneof:" + string(f.Descriptor.ContainingOneof().Name())
	case f.Optional:
		return "optional"
	}
	return map[schema.Shape]string{schema.Single: "single", schema.List: "repeated", schema.Map: "map"}[f.Shape]
}

func typeOf(f protoreflect.FieldDescriptor) string {
	switch {
	case f.IsMap():
		return "map<" + typeOf(f.MapKey()) + "," + typeOf(f.MapValue()) + ">"
	case f.Message() != nil:
		return strings.TrimPrefix(string(f.Message().FullName()), string(f.ParentFile().Package())+".")
	}
	return f.Kind().String()
}

func markOf(f *schema.Field) string {
	switch {
	case f.Required:
		return "required"
	case f.Deprecated:
		return "deprecated"
	}
	return "-"
}
