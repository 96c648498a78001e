package meaning

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Scheme is a security scheme in either dialect, or in both.
type Scheme struct {
	Kind schema.SchemeKind // zero when it cannot be told
	// Wrapped is what the ProtoJSON wrapper holds. Flat holds the members that stand
	// beside "type", under their ProtoJSON keys. Either may be nil.
	Wrapped, Flat *model.Value
	FlatKind      schema.SchemeKind // the kind that "type" names, or else Kind
	Extras        []model.Member    // keys that belong to neither
}

// Body returns the members that count: the 1.0 form wins.
func (s Scheme) Body() *model.Value {
	if s.Wrapped != nil {
		return s.Wrapped
	}
	return s.Flat
}

// Message returns the 1.0 message for a kind of scheme.
func Message(kind schema.SchemeKind) *schema.Message {
	return schema.Gen10.Definition().Message("SecurityScheme").ByKey(kind.Wrapper).Message
}

// KindNamed returns the kind that a "type", a wrapper key or a common misspelling of either means.
func KindNamed(name string) schema.SchemeKind {
	name = phrase.Fold(name)
	switch name {
	case "httpauth", "bearer", "basic":
		name = "http"
	case "oauth":
		name = "oauth2"
	case "oidc":
		name = "openidconnect"
	case "mtls":
		name = "mutualtls"
	}
	for _, kind := range schema.SchemeKinds() {
		if strings.EqualFold(name, kind.Type) || strings.EqualFold(name, kind.Wrapper) {
			return kind
		}
	}
	return schema.SchemeKind{}
}

// SchemeOf reads one entry of securitySchemes. It returns the zero Scheme if the kind cannot be told.
func SchemeOf(v *model.Value) Scheme {
	var s Scheme
	for _, kind := range schema.SchemeKinds() {
		if body := Get(v, kind.Wrapper); body != nil {
			if s.Wrapped != nil || body.Kind != model.Object {
				return Scheme{}
			}
			s.Kind = kind
			s.Wrapped = body
		}
	}
	label := v.Get("type")
	s.FlatKind = KindNamed(label.Str())
	if !label.Set() && s.Wrapped == nil {
		s.FlatKind = guessKind(v)
	}
	if s.Wrapped == nil {
		s.Kind = s.FlatKind
	}
	if s.Kind.Type == "" {
		return Scheme{}
	}
	if s.FlatKind.Type == "" {
		s.FlatKind = s.Kind
	}
	s.sortMembers(v, label)
	return s
}

// sortMembers divides the members outside the wrapper into Flat and Extras. label is the value of "type".
func (s *Scheme) sortMembers(v, label *model.Value) {
	var flat []model.Member
	labelled := Message(s.FlatKind)
	meant := Message(s.Kind)
	inIsLocation := (s.FlatKind.Type == "apiKey" || s.Kind.Type == "apiKey") && v.Get("location") == nil
	for _, m := range v.Members {
		if m.Key == "in" && inIsLocation {
			m.Key = "location"
		}
		switch {
		case labelled.ByKey(m.Key) != nil || meant.ByKey(m.Key) != nil:
			flat = append(flat, m)
		case m.Key != "type" && m.Value != s.Wrapped:
			s.Extras = append(s.Extras, m)
		}
	}
	// "type": "bearer" gives both the kind and the HTTP scheme.
	name := phrase.Fold(label.Str())
	if (name == "bearer" || name == "basic") && v.Get("scheme") == nil {
		flat = append(flat, model.Member{Key: "scheme", Value: label})
	}
	if len(flat) > 0 || s.Wrapped == nil {
		s.Flat = model.NewObject(flat...)
	}
}

// kindByKey lists the keys that only one kind of scheme has.
var kindByKey = []struct{ key, kind string }{
	{"flows", "oauth2"},
	{"openIdConnectUrl", "openIdConnect"},
	{"scheme", "http"},
	{"in", "apiKey"},
	{"location", "apiKey"},
}

// guessKind tells the kind of a scheme without "type" by its keys, unless they point to several kinds.
func guessKind(v *model.Value) schema.SchemeKind {
	var kinds []string
	for _, sign := range kindByKey {
		member := Get(v, sign.key)
		// An object under "scheme" is the JS SDK's internal form of any kind.
		if member == nil || sign.key == "scheme" && member.Kind != model.String {
			continue
		}
		if !slices.Contains(kinds, sign.kind) {
			kinds = append(kinds, sign.kind)
		}
	}
	if len(kinds) != 1 {
		return schema.SchemeKind{}
	}
	return KindNamed(kinds[0])
}

// Flows returns the OAuth flows of a scheme, as written.
func (s Scheme) Flows() (flows []model.Member) {
	if s.Kind.Type != "oauth2" {
		return nil
	}
	for _, m := range s.Body().Get("flows").Entries() {
		if PlaceOf("OAuthFlows").Field(m.Key) != nil && m.Value.Set() {
			flows = append(flows, m)
		}
	}
	return flows
}

// DeviceCodeOnly reports whether the scheme's one flow is the device-code flow.
// 0.3 has no such flow, so its clients cannot get a token.
func (s Scheme) DeviceCodeOnly() bool {
	flows := s.Flows()
	return len(flows) == 1 && PlaceOf("OAuthFlows").Field(flows[0].Key).JSONName == "deviceCode"
}

// Offered returns the scopes that a flow offers.
func Offered(flow *model.Value) map[string]bool {
	offered := map[string]bool{}
	for _, m := range flow.Get("scopes").Entries() {
		offered[m.Key] = true
	}
	return offered
}

// Declared returns a card's schemes by name.
func Declared(doc *model.Value) map[string]*model.Value {
	declared := map[string]*model.Value{}
	for _, m := range Get(doc, "securitySchemes").Entries() {
		declared[m.Key] = m.Value
	}
	return declared
}
