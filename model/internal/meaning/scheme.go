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
	FlatKind      schema.SchemeKind
	Extras        []model.Member // keys that belong to neither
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

// SchemeOf reads one entry of securitySchemes.
func SchemeOf(v *model.Value) Scheme {
	var s Scheme
	for _, kind := range schema.SchemeKinds() {
		if body := Get(v, kind.Wrapper); body != nil {
			if s.Wrapped != nil || body.Kind != model.Object {
				return Scheme{}
			}
			s.Kind, s.Wrapped = kind, body
		}
	}
	label := v.Get("type")
	if s.FlatKind = KindNamed(label.Str()); !label.Set() && s.Wrapped == nil {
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

func (s *Scheme) sortMembers(v, label *model.Value) {
	var flat []model.Member
	labelled, meant := Message(s.FlatKind), Message(s.Kind)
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
	if name := phrase.Fold(label.Str()); (name == "bearer" || name == "basic") && v.Get("scheme") == nil {
		flat = append(flat, model.Member{Key: "scheme", Value: label})
	}
	if len(flat) > 0 || s.Wrapped == nil {
		s.Flat = model.NewObject(flat...)
	}
}

// guessKind tells a scheme with no label by members that only one kind has.
func guessKind(v *model.Value) schema.SchemeKind {
	var kinds []string
	for key, kind := range map[string]string{
		"flows": "oauth2", "openIdConnectUrl": "openIdConnect", "scheme": "http", "in": "apiKey", "location": "apiKey",
	} {
		if member := Get(v, key); member != nil && (key != "scheme" || member.Kind == model.String) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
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
