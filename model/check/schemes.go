package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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
			schemes = append(schemes, scheme{Scheme: meaning.SchemeOf(m.Value), name: m.Key, value: m.Value})
		}
	}
	return schemes
}

// subject returns the scheme as the subject of a message.
func (s scheme) subject() string { return "the scheme " + phrase.Quote(s.name) }

// eachScheme turns a judgement of one scheme into a rule.
func eachScheme(judge func(*inspection, scheme) []Finding) func(*inspection) []Finding {
	return func(c *inspection) (faults []Finding) {
		for _, s := range c.schemes {
			faults = append(faults, judge(c, s)...)
		}
		return faults
	}
}

// misspelt returns the fault of a scheme that is not written as the card's audience reads it.
func (c *inspection) misspelt(s scheme, what, fix string) []Finding {
	f := Finding{at: s.value, Message: s.subject() + " " + what, Fix: fix}
	return []Finding{c.withProperScheme(f, s).explaining()}
}

// rewrittenSchemes are a card's schemes as a conversion writes them for its audience.
type rewrittenSchemes struct {
	byName map[string]*model.Value
	losses map[*model.Value]string // for each scheme of the input that loses a value, why
}

// rewriteSchemes converts the schemes on their own, so that a fault elsewhere in the card cannot stop the conversion.
func (c *inspection) rewriteSchemes() rewrittenSchemes {
	schemes := meaning.Get(c.doc, "securitySchemes")
	doc := model.NewObject().With("securitySchemes", schemes)
	alone := &model.Card{Doc: doc, Text: c.card.Text, Wire: c.card.Wire}
	steps := slices.Concat(tidying, []string{"rewrite-schemes"})
	plan, err := convert.Repair(alone, c.ownLayout(), steps...)
	if err != nil {
		return rewrittenSchemes{}
	}
	rewritten := rewrittenSchemes{byName: meaning.Declared(plan.Doc), losses: map[*model.Value]string{}}
	byPath := map[string]*model.Value{}
	for _, s := range c.schemes {
		byPath[s.value.Path()] = s.value
	}
	for _, loss := range plan.Notes(convert.Lost) {
		owner := byPath[schemePath(loss.Path)]
		rewritten.losses[owner] = loss.Text
	}
	return rewritten
}

// schemePath cuts a path inside a scheme down to /securitySchemes/NAME.
func schemePath(path string) string {
	const tokensToScheme = 3 // The first token is the empty one before the leading slash.
	tokens := strings.Split(path, "/")
	return strings.Join(tokens[:min(len(tokens), tokensToScheme)], "/")
}

// withProperScheme gives a fault the scheme in the dialects that the card's audience reads, where rewriting alone
// makes the scheme right.
func (c *inspection) withProperScheme(f Finding, s scheme) Finding {
	rewritten := c.rewrittenSchemes()
	proper := rewritten.byName[s.name]
	read := meaning.SchemeOf(proper)
	if read.Kind.Type == "" {
		return f
	}
	lacks := func(field *schema.Field) bool { return field.Required && read.Body().Get(field.JSONName).Empty() }
	if slices.ContainsFunc(meaning.Message(read.Kind).Fields, lacks) {
		return f
	}
	f.Repair = likely(rewritten.losses[s.value], edit.Between(s.value, proper)...)
	if !c.addresses(schema.Gen10) || len(read.Flows()) < 2 {
		f.JSON = member(s.name, proper)
	}
	return f
}

// replacingInBothHalves returns the edits that replace a text in the scheme's 0.3 form and in its 1.0 form.
func (s scheme) replacingInBothHalves(v *model.Value, text string) (edits []model.Edit) {
	isLocation := func(key string) bool { return key == "in" || key == "location" }
	eachValue(s.value, func(m model.Member) {
		sameField := m.Key == v.InputKey() || isLocation(m.Key) && isLocation(v.InputKey())
		if sameField && m.Value.Equal(v) {
			edits = append(edits, replaceText(m.Value, text))
		}
	})
	return edits
}

// inBothHalves puts an answer in the place of a text, in both forms of the scheme.
func (s scheme) inBothHalves(v *model.Value) answerFunc {
	return func(answer string) ([]model.Edit, error) { return s.replacingInBothHalves(v, answer), nil }
}

// firstRespelled returns the first member of the scheme that is in an SDK's own spelling, and its proper key.
func (s scheme) firstRespelled() (written model.Member, key string) {
	alone := model.NewObject().With("securitySchemes", model.NewObject().With(s.name, s.value))
	meaning.Walk(alone, func(at *meaning.Place, object *model.Value) {
		for _, m := range object.Members {
			respelled, _ := meaning.Respelled(at, m)
			if key == "" && respelled != m.Key && object.Get(respelled) == nil {
				written = m
				key = respelled
			}
		}
	})
	return written, key
}

// serializerSpelling finds a scheme that was written from an SDK's internal types, and not in the protocol's JSON.
func serializerSpelling(c *inspection, s scheme) []Finding {
	written, key := s.firstRespelled()
	what := "has " + phrase.Quote(written.Key) + ", one SDK's own spelling of " + phrase.Quote(key)
	fix := "serialize the card as the protocol spells it"
	switch {
	case key == "":
		return nil
	case written.Value.Get("$case") != nil:
		what = "has an SDK's internal $case object"
		fix += avoidInternalSpelling
	case key != "in" && !c.addresses(schema.Gen10):
		return nil // The key belongs to a wrapper, which 0.3 has under no name. schemeDialect reports that.
	case written.Value.Is(model.Object): // It is a wrapper under a short name.
		fix += avoidShortWrappers
	}
	return c.misspelt(s, what, fix)
}

// schemeKind finds a scheme whose kind cannot be told, or whose "type" is not spelled exactly.
func schemeKind(c *inspection, s scheme) []Finding {
	label := s.value.Get("type")
	proper := label.Str() != "" && label.Text == meaning.KindNamed(label.Text).Type
	toldByWrapper := s.Wrapped != nil && (!label.Set() || !c.addresses(schema.Gen03))
	toldByType := proper && s.Kind.Type != ""
	if toldByWrapper || toldByType {
		return nil
	}
	absent := func(kind schema.SchemeKind) bool { return meaning.Get(s.value, kind.Wrapper) == nil }
	wrappers := slices.DeleteFunc(schema.SchemeKinds(), absent)
	what := "does not say what kind it is"
	switch {
	case len(wrappers) > 1:
		what = "is of several kinds"
	case label.Set() && !proper:
		const longest = 60
		what = "has the type " + phrase.Shorten(label.JSON(), longest) + ", which does not exist"
	case len(wrappers) == 1:
		what = "has no object in " + wrappers[0].Wrapper
	}
	fix := "give the scheme exactly one kind: apiKey, http, oauth2, openIdConnect or mutualTLS"
	if len(s.value.Members) == 0 {
		fix += avoidEmptySchemes
	}
	faults := c.misspelt(s, what, fix)
	faults[0].manual = s.Kind.Type == ""
	return faults
}

// schemeDialect finds a scheme that lacks the form which one of the card's generations reads.
func schemeDialect(c *inspection, s scheme) []Finding {
	const only03 = `is written only in the 0.3 form, with "type"`
	switch {
	case s.Wrapped == nil && len(c.audience) > 1 && c.Trail != nil:
		return c.misspelt(s, only03, "repeat the scheme's keys inside "+s.Kind.Wrapper+avoidBlendedCard)
	case s.Wrapped == nil && len(c.audience) > 1:
		return c.misspelt(s, only03, "repeat the scheme's keys inside "+s.Kind.Wrapper)
	case s.Wrapped == nil && c.addresses(schema.Gen10):
		return c.misspelt(s, only03, "move the scheme's keys inside "+s.Kind.Wrapper)
	case !s.value.Get("type").Set() && c.addresses(schema.Gen03):
		fix := `add "type", and put the scheme's keys beside it` + c.unlessFromGRPC()
		return c.misspelt(s, `is written only in the 1.0 form, without "type"`, fix)
	}
	return nil
}

// schemeHalves finds a scheme that has both a "type" and a wrapper, where the two say different things.
func schemeHalves(c *inspection, s scheme) []Finding {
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
		return c.misspelt(s, `has a "type" that disagrees with its 1.0 form`, `remove "type"`)
	}
	f := Finding{
		at:      s.value,
		Message: "the 0.3 and 1.0 forms of " + s.subject() + " disagree, so clients authenticate differently",
		Fix:     "make both forms say the same",
	}
	return []Finding{c.withProperScheme(f, s)}
}

var keyLocations = []string{"header", "query", "cookie"}

func askLocation(place answerFunc) *Question {
	return askOneOf("Where do callers send the key?", place, keyLocations...)
}

// schemeMembers finds an API key in a location that does not exist, and OAuth without a flow.
func schemeMembers(_ *inspection, s scheme) []Finding {
	location := s.Body().Get("location")
	if s.Kind.Type != "apiKey" || location.Str() == "" || slices.Contains(keyLocations, location.Text) {
		return withoutFlow(s)
	}
	f := Finding{
		at:        location,
		Message:   "clients cannot send an API key in " + phrase.Quote(location.Text),
		Fix:       "write header, query or cookie",
		noticedAt: []string{s.value.Path()},
	}
	meant := phrase.Fold(location.Text)
	if slices.Contains(keyLocations, meant) {
		f.Repair = certain(s.replacingInBothHalves(location, meant)...)
	} else {
		f.Question = askLocation(s.inBothHalves(location))
	}
	return []Finding{f.explaining()}
}
