package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// schemeRule applies a rule to each scheme that no earlier rule has explained.
func schemeRule(judge func(c *inspection, entry model.Member, scheme meaning.Scheme)) func(*inspection) {
	return func(c *inspection) {
		for _, entry := range meaning.Get(c.doc, "securitySchemes").Entries() {
			if entry.Value.Kind == model.Object && !c.claimed[entry.Value] {
				judge(c, entry, meaning.SchemeOf(entry.Value))
			}
		}
	}
}

// properScheme returns corrected JSON for a scheme, in the dialects that the card's audience reads.
func (c *inspection) properScheme(name string, scheme meaning.Scheme) string {
	if scheme.Kind.Type == "" {
		return ""
	}
	var members []model.Member
	if c.addresses(schema.Gen03) {
		members = append(members, model.Member{Key: "type", Value: model.NewString(scheme.Kind.Type)})
		for _, m := range scheme.Body().Members {
			if field := meaning.Message(scheme.Kind).ByKey(m.Key); field != nil {
				members = append(members, model.Member{Key: field.Key03(), Value: m.Value})
			}
		}
	}
	if c.addresses(schema.Gen10) {
		members = append(members, model.Member{Key: scheme.Kind.Wrapper, Value: scheme.Body()})
	}
	return member(name, model.NewObject(members...))
}

func serializerSpelling(c *inspection, entry model.Member, scheme meaning.Scheme) {
	objects := map[string]*model.Value{"SecurityScheme": entry.Value, "OAuthFlows": scheme.Body().Get("flows")}
	for _, role := range []string{"SecurityScheme", "OAuthFlows"} {
		for _, m := range objects[role].Entries() {
			key, value := meaning.Respelled(meaning.PlaceOf(role), m)
			readers := c.audience
			if key != "in" && m.Value.Get("$case") == nil {
				readers = only10 // a short wrapper, which 0.3 clients would skip under any name
			}
			if key == m.Key || objects[role].Get(key) != nil || !c.addresses(readers[0]) {
				continue
			}
			what := model.Quote(m.Key) + " is one SDK's own spelling of " + model.Quote(key)
			if m.Value.Get("$case") != nil {
				what = "this is the JS SDK's internal $case object"
			}
			c.claimed[entry.Value] = true
			c.report(m.Value, advice{
				message: what + ": other " + clientsOf(readers) + " reject the card or find the scheme empty", degrades: readers,
				fix: "serialize the card as the protocol spells it", json: member(key, value),
			})
			return
		}
	}
}

func schemeKind(c *inspection, entry model.Member, scheme meaning.Scheme) {
	label := entry.Value.Get("type")
	proper := label.Set() && label.Str() == meaning.KindNamed(label.Str()).Type && label.Str() != ""
	if scheme.Wrapped != nil && (!label.Set() || !c.addresses(schema.Gen03)) || proper && scheme.Kind.Type != "" {
		return
	}
	what := "does not say what kind it is"
	if label.Set() && !proper {
		what = "has the type " + model.Shorten(label.JSON(), 60) + ", which does not exist"
	}
	c.explain(entry.Value, advice{
		message: "the scheme " + model.Quote(entry.Key) + " " + what + ": Go clients reject the card, and others cannot use the scheme", degrades: c.audience,
		fix: "give it exactly one kind: apiKey, http, oauth2, openIdConnect or mutualTLS", json: c.properScheme(entry.Key, scheme),
	})
}

func schemeDialect(c *inspection, entry model.Member, scheme meaning.Scheme) {
	a := advice{json: c.properScheme(entry.Key, scheme)}
	switch {
	case c.addresses(schema.Gen10) && scheme.Wrapped == nil:
		a.message = `a scheme has only 0.3's "type" form: the Go 1.0 client rejects the card and JS finds the scheme empty (Python falls back)`
		a.fix, a.degrades = "wrap its members in "+scheme.Kind.Wrapper, only10
	case c.addresses(schema.Gen03) && !entry.Value.Get("type").Set():
		a.message = "a scheme has only the ProtoJSON wrapper: the Go 0.3 client rejects the card, and Python 0.3 takes the scheme for mTLS"
		a.fix, a.degrades = `give it "type" and its members beside that`, only03
	default:
		return
	}
	c.explain(entry.Value, a)
}

func schemeHalves(c *inspection, entry model.Member, scheme meaning.Scheme) {
	if c.card.Layout != model.LayoutDual || scheme.Wrapped == nil {
		return
	}
	differs := func(m model.Member) bool {
		other := scheme.Wrapped.Get(m.Key)
		return m.Key != "description" && m.Key != "flows" && !m.Value.Empty() && !other.Empty() && !m.Value.Equal(other)
	}
	if scheme.FlatKind != scheme.Kind || slices.ContainsFunc(scheme.Flat.Entries(), differs) {
		c.report(entry.Value, advice{
			message: "the two halves of the scheme " + model.Quote(entry.Key) + " disagree, so the generations authenticate differently",
			fix:     "make them say the same", json: c.properScheme(entry.Key, scheme),
		})
	}
}

func schemeMembers(c *inspection, entry model.Member, scheme meaning.Scheme) {
	location, flows := scheme.Body().Get("location"), scheme.Body().Get("flows")
	switch {
	case location.Str() != "" && !slices.Contains([]string{"header", "query", "cookie"}, location.Text):
		c.report(location, advice{
			message: "clients cannot send a key in " + model.Quote(location.Text) + ", and Python 0.3 rejects the card", degrades: c.audience,
			fix: "write header, query or cookie",
		})
	case scheme.Kind.Type == "oauth2" && flows.Is(model.Object) && len(scheme.Flows()) == 0 && len(flows.Members) == 0:
		c.report(flows, advice{message: "the scheme " + model.Quote(entry.Key) + " has no flow, so clients cannot get a token", fix: "add a flow", degrades: c.audience})
	}
}

func severalFlows(c *inspection, entry model.Member, scheme meaning.Scheme) {
	if len(scheme.Flows()) < 2 {
		return
	}
	a := advice{
		message: "the scheme " + model.Quote(entry.Key) + " has several flows: valid in 0.3 JSON, but protobuf and 1.0 hold one, so converters drop the rest or reject the card",
		fix:     "give each flow a scheme of its own",
	}
	if c.addresses(schema.Gen10) {
		a.message, a.degrades = "the scheme "+model.Quote(entry.Key)+" has several flows and 1.0 holds one: Go rejects the card, and the others keep one flow", only10
	}
	c.report(scheme.Body().Get("flows"), a)
}

func deprecatedFlow(c *inspection, _ model.Member, scheme meaning.Scheme) {
	for _, flow := range scheme.Flows() {
		if meaning.PlaceOf("OAuthFlows").Field(flow.Key).Deprecated {
			c.report(flow.Value, advice{
				message: "the " + flow.Key + " flow is deprecated in 1.0 and gone from OAuth 2.1, so clients may not offer it",
				fix:     "use authorizationCode with PKCE, deviceCode or clientCredentials",
			})
		}
	}
}
