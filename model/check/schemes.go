package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A scheme is one entry of securitySchemes.
type scheme struct {
	meaning.Scheme
	name  string
	value *model.Value
}

// schemesOf returns the schemes that count: objects, and of two with one name the last.
func schemesOf(doc *model.Value, declared map[string]*model.Value) (schemes []scheme) {
	for _, m := range meaning.Get(doc, "securitySchemes").Entries() {
		if m.Value.Kind == model.Object && m.Value == declared[m.Key] {
			schemes = append(schemes, scheme{meaning.SchemeOf(m.Value), m.Key, m.Value})
		}
	}
	return schemes
}

func (s scheme) subject() string { return "the scheme " + model.Quote(s.name) }

// eachScheme turns a judgement of one scheme into a rule.
func eachScheme(judge func(*inspection, scheme) []fault) func(*inspection) []fault {
	return func(c *inspection) (faults []fault) {
		for _, s := range c.schemes {
			faults = append(faults, judge(c, s)...)
		}
		return faults
	}
}

// misspelt returns the fault of a scheme that is not written as the card's audience reads it.
func (s scheme) misspelt(what, fix, json string) []fault {
	return []fault{fault{at: s.value, message: s.subject() + " " + what, fix: fix, json: json}.explaining()}
}

// properScheme returns corrected JSON for a scheme, in the dialects that the card's
// audience reads. It returns "" where rewriting alone would not make the scheme right.
func (c *inspection) properScheme(s scheme) string {
	if s.Kind.Type == "" || c.addresses(schema.Gen10) && len(s.Flows()) > 1 {
		return ""
	}
	message := meaning.Message(s.Kind)
	if slices.ContainsFunc(message.Fields, func(f *schema.Field) bool { return f.Required && s.Body().Get(f.JSONName).Empty() }) {
		return ""
	}
	var members []model.Member
	if c.addresses(schema.Gen03) {
		members = append(members, model.Member{Key: "type", Value: model.NewString(s.Kind.Type)})
		for _, m := range s.Body().Members {
			if field := message.ByKey(m.Key); field != nil {
				members = append(members, model.Member{Key: field.Key03(), Value: m.Value})
			}
		}
	}
	if c.addresses(schema.Gen10) {
		members = append(members, model.Member{Key: s.Kind.Wrapper, Value: s.Body()})
	}
	return member(s.name, model.NewObject(append(members, s.Extras...)...))
}

// respell returns the scheme in the protocol's spelling, and the first member that was in an SDK's, with its proper key.
func (s scheme) respell() (proper *model.Value, written model.Member, key string) {
	alone := model.NewObject(model.Member{Key: "securitySchemes", Value: model.NewObject(model.Member{Key: s.name, Value: s.value})})
	alone = meaning.Rewrite(alone, func(at *meaning.Place, object *model.Value) *model.Value {
		members := slices.Clone(object.Members)
		present := map[string]bool{}
		for _, m := range members {
			present[m.Key] = true
		}
		for i, m := range members {
			if respelled, value := meaning.Respelled(at, m); !present[respelled] {
				members[i] = model.Member{Key: respelled, Value: value}
				if key == "" {
					written = m
					key = respelled
				}
			}
		}
		return object.WithMembers(members)
	})
	return alone.Get("securitySchemes").Get(s.name), written, key
}

func serializerSpelling(c *inspection, s scheme) []fault {
	proper, written, key := s.respell()
	what := "has " + model.Quote(written.Key) + ", one SDK's own spelling of " + model.Quote(key)
	switch {
	case key == "":
		return nil
	case written.Value.Get("$case") != nil:
		what = "has an SDK's internal $case object"
	case key != "in" && !c.addresses(schema.Gen10):
		return nil // it is in or of a wrapper, which 0.3 does not have under any name
	}
	json := c.properScheme(scheme{meaning.SchemeOf(proper), s.name, proper})
	return s.misspelt(what, "serialize the card as the protocol spells it", json)
}

func schemeKind(c *inspection, s scheme) []fault {
	label := s.value.Get("type")
	proper := label.Str() != "" && label.Text == meaning.KindNamed(label.Text).Type
	if s.Wrapped != nil && (!label.Set() || !c.addresses(schema.Gen03)) || proper && s.Kind.Type != "" {
		return nil
	}
	absent := func(kind schema.SchemeKind) bool { return meaning.Get(s.value, kind.Wrapper) == nil }
	wrappers := slices.DeleteFunc(schema.SchemeKinds(), absent)
	what := "does not say what kind it is"
	switch {
	case len(wrappers) > 1:
		what = "is of several kinds"
	case label.Set() && !proper:
		what = "has the type " + model.Shorten(label.JSON(), 60) + ", which does not exist"
	case len(wrappers) == 1:
		what = "has no object in " + wrappers[0].Wrapper
	}
	faults := s.misspelt(what, "give it exactly one kind: apiKey, http, oauth2, openIdConnect or mutualTLS", c.properScheme(s))
	faults[0].manual = s.Kind.Type == ""
	return faults
}

func schemeDialect(c *inspection, s scheme) []fault {
	const only03 = `has only 0.3's "type" form`
	switch {
	case s.Wrapped == nil && len(c.audience) > 1:
		return s.misspelt(only03, "repeat its members in "+s.Kind.Wrapper, c.properScheme(s))
	case s.Wrapped == nil && c.addresses(schema.Gen10):
		return s.misspelt(only03, "wrap its members in "+s.Kind.Wrapper, c.properScheme(s))
	case !s.value.Get("type").Set() && c.addresses(schema.Gen03):
		return s.misspelt("has only the wrapper of 1.0", `give it "type" and its members beside that`, c.properScheme(s))
	}
	return nil
}

func schemeHalves(c *inspection, s scheme) []fault {
	if s.Wrapped == nil || !s.value.Get("type").Set() || !c.addresses(schema.Gen10) {
		return nil
	}
	isDual := len(c.audience) > 1
	differs := func(f *schema.Field) bool {
		flat := s.Flat.Get(f.JSONName)
		wrapped := s.Wrapped.Get(f.JSONName)
		if f.Name == "description" || wrapped.Empty() {
			return false
		}
		if flat.Empty() {
			return f.Required && !isDual // in a dual card, required-field says what the flat half lacks
		}
		return f.Name != "flows" && !flat.Equal(wrapped)
	}
	if s.FlatKind == s.Kind && !slices.ContainsFunc(meaning.Message(s.Kind).Fields, differs) {
		return nil
	}
	if !isDual {
		return s.misspelt(`has a "type" that does not say what its wrapper says`, `remove "type"`, c.properScheme(s))
	}
	return []fault{{
		at:      s.value,
		message: "the two halves of " + s.subject() + " disagree, so clients authenticate differently",
		fix:     "make them say the same",
		json:    c.properScheme(s),
	}}
}

func schemeMembers(_ *inspection, s scheme) []fault {
	location := s.Body().Get("location")
	if s.Kind.Type != "apiKey" || location.Str() == "" || slices.Contains([]string{"header", "query", "cookie"}, location.Text) {
		return withoutFlow(s)
	}
	return []fault{fault{
		at:       location,
		message:  "clients cannot send a key in " + model.Quote(location.Text),
		fix:      "write header, query or cookie",
		surfaces: []string{s.value.Path()},
	}.explaining()}
}
