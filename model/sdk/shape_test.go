package sdk

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

func TestTheShapesHaveEveryFieldOfTheDefinitions(t *testing.T) {
	inShapes := map[string]bool{} // by the record's name and the key, in lower case
	var collect func(*shape)
	collect = func(s *shape) {
		if s.item != nil {
			collect(s.item)
		}
		for _, f := range s.fields {
			inShapes[strings.ToLower(s.name+"."+f.key)] = true
			collect(f.shape)
		}
	}
	collect(cardShape)
	collect(protoForm.shape)
	for _, kind := range schemeKinds {
		inShapes[strings.ToLower(anyScheme.name+"."+kind.wrapper)] = true
		collect(kind.wrapped)
	}
	for _, generation := range schema.Generations() {
		for _, message := range generation.Definition().Messages {
			for _, f := range message.Fields {
				if name := message.Role + "." + f.JSONName; !inShapes[strings.ToLower(name)] {
					t.Errorf("%s has the field %s, and no shape does", generation, name)
				}
			}
		}
	}
}
