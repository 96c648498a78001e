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

// schemeRule applies a rule to each scheme that no earlier rule has explained.
func schemeRule(judge func(*inspection, scheme)) func(*inspection) {
	return func(c *inspection) {
		for _, s := range c.schemes {
			if !c.claimed[s.value] {
				judge(c, s)
			}
		}
	}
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
		members, present := slices.Clone(object.Members), map[string]bool{}
		for _, m := range members {
			present[m.Key] = true
		}
		for i, m := range members {
			if respelled, value := meaning.Respelled(at, m); !present[respelled] {
				if members[i] = (model.Member{Key: respelled, Value: value}); key == "" {
					written, key = m, respelled
				}
			}
		}
		return object.WithMembers(members)
	})
	return alone.Get("securitySchemes").Get(s.name), written, key
}

func serializerSpelling(c *inspection, s scheme) {
	proper, written, key := s.respell()
	what, readers := model.Quote(written.Key)+", one SDK's own spelling of "+model.Quote(key), c.audience
	switch {
	case key == "":
		return
	case written.Value.Get("$case") != nil:
		what = "the JS SDK's internal $case object"
	case key == "in":
	case !c.addresses(schema.Gen10):
		return // it is in or of a wrapper, which 0.3 clients skip under any name
	default:
		readers = only10
	}
	c.explain(s.value, advice{
		message: s.subject() + " has " + what + ": " + clientsOf(readers) + " reject the card or cannot use the scheme", degrades: readers,
		fix: "serialize the card as the protocol spells it", json: c.properScheme(scheme{meaning.SchemeOf(proper), s.name, proper}),
	})
}

func schemeKind(c *inspection, s scheme) {
	label := s.value.Get("type")
	proper := label.Str() != "" && label.Text == meaning.KindNamed(label.Text).Type
	if s.Wrapped != nil && (!label.Set() || !c.addresses(schema.Gen03)) || proper && s.Kind.Type != "" {
		return
	}
	wrappers := slices.DeleteFunc(schema.SchemeKinds(), func(k schema.SchemeKind) bool { return meaning.Get(s.value, k.Wrapper) == nil })
	what := "does not say what kind it is"
	switch {
	case len(wrappers) > 1:
		what = "is of several kinds"
	case label.Set() && !proper:
		what = "has the type " + model.Shorten(label.JSON(), 60) + ", which does not exist"
	case len(wrappers) == 1:
		what = "has no object in " + wrappers[0].Wrapper
	}
	readers, who := c.audience, "Go clients reject"
	switch {
	case s.Wrapped != nil: // 1.0 clients do not read the type
		readers, who = only03, "the Go 0.3 client rejects"
	case proper:
		who = "some clients reject"
	}
	c.explain(s.value, advice{
		message: s.subject() + " " + what + ": " + who + " the card, and others cannot use the scheme", degrades: readers,
		fix: "give it exactly one kind: apiKey, http, oauth2, openIdConnect or mutualTLS", json: c.properScheme(s), manual: s.Kind.Type == "",
	})
}

func schemeDialect(c *inspection, s scheme) {
	var a advice
	switch {
	case c.addresses(schema.Gen10) && s.Wrapped == nil:
		a.message = s.subject() + ` has only 0.3's "type" form: the Go 1.0 client rejects the card and JS finds the scheme empty (Python falls back)`
		a.fix, a.degrades = "wrap its members in "+s.Kind.Wrapper, only10
		if c.addresses(schema.Gen03) {
			a.fix = "repeat its members in " + s.Kind.Wrapper
		}
	case c.addresses(schema.Gen03) && !s.value.Get("type").Set():
		a.message = s.subject() + " has only the ProtoJSON wrapper: the Go 0.3 client rejects the card, and Python 0.3 takes the scheme for mTLS"
		a.fix, a.degrades = `give it "type" and its members beside that`, only03
	default:
		return
	}
	a.json = c.properScheme(s)
	c.explain(s.value, a)
}

func schemeHalves(c *inspection, s scheme) {
	if c.card.Layout != model.LayoutDual || s.Wrapped == nil {
		return
	}
	differs := func(f *schema.Field) bool {
		flat, wrapped := s.Flat.Get(f.JSONName), s.Wrapped.Get(f.JSONName)
		return f.Name != "description" && f.Name != "flows" && !flat.Empty() && !wrapped.Empty() && !flat.Equal(wrapped)
	}
	if s.FlatKind != s.Kind || slices.ContainsFunc(meaning.Message(s.Kind).Fields, differs) {
		c.report(s.value, advice{
			message: "the two halves of " + s.subject() + " disagree, so the generations authenticate differently",
			fix:     "make them say the same", json: c.properScheme(s),
		})
	}
}

func schemeMembers(c *inspection, s scheme) {
	location, flows := s.Body().Get("location"), s.Body().Get("flows")
	switch {
	case s.Kind.Type == "apiKey" && location.Str() != "" && !slices.Contains([]string{"header", "query", "cookie"}, location.Text):
		a := advice{message: "clients cannot send a key in " + model.Quote(location.Text), fix: "write header, query or cookie", degrades: c.audience}
		if c.addresses(schema.Gen03) {
			a.message += ", and Python 0.3 rejects the card"
		}
		c.explain(location, a)
	case s.Kind.Type == "oauth2" && flows.Is(model.Object) && len(s.Flows()) == 0:
		a := advice{
			message: s.subject() + " has no flow that clients know, so they cannot get a token", degrades: c.audience,
			fix: "describe one under authorizationCode, clientCredentials or deviceCode",
		}
		if c.addresses(schema.Gen10) {
			a.message += ", and the Go 1.0 client rejects the card"
		}
		c.explain(flows, a)
	}
}

func severalFlows(c *inspection, s scheme) {
	if len(s.Flows()) < 2 {
		return
	}
	a := advice{
		message: s.subject() + " has several flows: valid in 0.3 JSON, but protobuf and 1.0 hold one, so converters drop the rest or reject the card",
		fix:     "give each flow a scheme of its own",
	}
	if c.addresses(schema.Gen10) {
		a.message, a.degrades = s.subject()+" has several flows and 1.0 holds one: Go rejects the card, and the others keep one flow", only10
	}
	c.report(s.Body().Get("flows"), a)
}

func deprecatedFlow(c *inspection, s scheme) {
	for _, flow := range s.Flows() {
		if meaning.PlaceOf("OAuthFlows").Field(flow.Key).Deprecated {
			c.report(flow.Value, advice{
				message: "the " + flow.Key + " flow is deprecated in 1.0 and gone from OAuth 2.1, so clients may not offer it",
				fix:     "use authorizationCode with PKCE, deviceCode or clientCredentials",
			})
		}
	}
}
