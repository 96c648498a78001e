package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// withoutFlow finds an OAuth scheme whose flows object holds no known flow.
func withoutFlow(s scheme) []Finding {
	flows := s.Body().Get("flows")
	if s.Kind.Type != "oauth2" || !flows.Is(model.Object) || len(s.Flows()) > 0 {
		return nil
	}
	f := Finding{
		at:        flows,
		Message:   s.subject() + " has no flow that clients know, so they cannot get a token",
		Fix:       "describe a flow under authorizationCode, clientCredentials or deviceCode",
		noticedAt: []string{s.value.Path()},
	}
	return []Finding{f.explaining()}
}

// flowNotIn03 finds an OAuth scheme whose only flow came with 1.0, in a card that is also for 0.3.
func flowNotIn03(c *inspection, s scheme) []Finding {
	if s.Kind.Type != "oauth2" || !c.addresses(schema.Gen03) || len(s.Flows()) == 0 {
		return nil
	}
	flows03 := schema.Gen03.Definition().Message("OAuthFlows")
	isIn03 := func(flow model.Member) bool { return flows03.ByKey(flow.Key) != nil }
	if slices.ContainsFunc(s.Flows(), isIn03) || slices.ContainsFunc(s.Flat.Get("flows").Entries(), isIn03) {
		return nil
	}
	return []Finding{{
		at:       s.value,
		Message:  s.subject() + " has only the " + s.Flows()[0].Key + " flow, which 0.3 does not have",
		Fix:      "add a scheme with authorizationCode or clientCredentials, as an alternative",
		explains: []*model.Value{s.Flat.Get("flows")},
	}}
}

// severalFlows finds a scheme with more than one OAuth flow, in its 1.0 form or in its 0.3 form.
func severalFlows(c *inspection, s scheme) []Finding {
	if len(s.Flows()) < 2 && s.Wrapped != nil {
		// The 1.0 form is right, so look at the 0.3 form beside it.
		s.Scheme = meaning.Scheme{Kind: s.FlatKind, Flat: s.Flat}
	}
	if len(s.Flows()) < 2 {
		return nil
	}
	f := Finding{
		at:      s.Body().Get("flows"),
		Message: s.subject() + " has several OAuth flows, but 1.0 allows only one",
		Fix:     "give each flow a scheme of its own",
		Repair:  c.splitFlows(),
	}
	if !c.addresses(schema.Gen10) {
		f.Message = s.subject() + " has several OAuth flows, which 0.3 JSON allows, but protobuf and 1.0 do not"
	}
	return []Finding{f}
}

// deprecatedFlow finds the flows that the 1.0 definition marks as deprecated.
func deprecatedFlow(_ *inspection, s scheme) (faults []Finding) {
	for _, flow := range s.Flows() {
		if meaning.PlaceOf("OAuthFlows").Field(flow.Key).Deprecated {
			faults = append(faults, Finding{
				at: flow.Value,
				Message: "the " + flow.Key + " flow is deprecated in 1.0 and gone from OAuth 2.1, " +
					"so clients may not offer it",
				Fix: "use authorizationCode with PKCE, deviceCode or clientCredentials",
			})
		}
	}
	return faults
}

// loginAddresses lists the URLs in a scheme that a client goes to for a token.
func (s scheme) loginAddresses() (addresses []*model.Value) {
	objects := []*model.Value{s.Body()}
	for _, flow := range s.Flows() {
		objects = append(objects, flow.Value)
	}
	for _, object := range objects {
		for _, m := range object.Entries() {
			isField := meaning.PlaceOf("SecurityScheme").Field(m.Key) != nil || object != s.Body()
			if isField && strings.HasSuffix(m.Key, "Url") && strings.TrimSpace(m.Value.Str()) != "" {
				addresses = append(addresses, m.Value)
			}
		}
	}
	return addresses
}

// loginAddress finds a login URL that no client can call.
func loginAddress(_ *inspection, s scheme) (faults []Finding) {
	const prompt = "What is the whole URL at the authorization server?"
	for _, address := range s.loginAddresses() {
		flaw := meaning.JudgeAddress(address.Text, meaning.REST, nil)
		if flaw != meaning.NotDialable && flaw != meaning.Placeholder && flaw != meaning.Wildcard {
			continue
		}
		quoted := phrase.Quote(showAddress(address.Text))
		faults = append(faults, Finding{
			at:       address,
			Message:  "clients cannot log in at " + quoted + ", which is " + flaw.String(),
			Fix:      "write the whole URL of the authorization server",
			Question: askAddress(prompt, meaning.REST, s.inBothHalves(address)),
		})
	}
	return faults
}

// loginPlainHTTP finds a login URL that uses http on a public host.
func loginPlainHTTP(_ *inspection, s scheme) (faults []Finding) {
	for _, address := range s.loginAddresses() {
		if !unencrypted(meaning.ParseAddress(address.Text, meaning.REST)) {
			continue
		}
		quoted := phrase.Quote(showAddress(address.Text))
		secure := "https" + cleanAddress(address.Text).clean[len("http"):]
		faults = append(faults, Finding{
			at:      address,
			Message: "clients log in at " + quoted + " unencrypted, and OAuth requires TLS",
			Fix:     "use https",
			JSON:    stringMember(address.InputKey(), secure),
			Repair:  s.withHTTPS(address),
		})
	}
	return faults
}

// withHTTPS returns the repair that moves a login URL to https, in the scheme's 0.3 form and in its 1.0 form.
func (s scheme) withHTTPS(address *model.Value) *Repair {
	repair := toHTTPS(address)
	secure := repair.Edits[0].Value.Text
	repair.Edits = s.replacingInBothHalves(address, secure)
	return repair
}
