package interop_test

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// written returns what a converted card says to a generation, and so what its SDK ought to see.
// Security comes from the 1.0 half where there is one, so the halves of a dual card must agree.
func written(doc *model.Value, g schema.Generation) interop.View {
	view := interop.View{
		Endpoints:    endpointsIn(doc, g),
		Schemes:      map[string]interop.Scheme{},
		Requirements: requirementsIn(doc),
		ExtendedCard: cmp.Or(
			doc.Get("capabilities").Get("extendedAgentCard"),
			doc.Get("supportsAuthenticatedExtendedCard"),
		).True(),
	}
	if i := slices.IndexFunc(view.Endpoints, func(e interop.Endpoint) bool {
		return slices.Contains(interop.Bindings(), e.Binding) && model.MinorVersion(e.Version) == string(g)
	}); i >= 0 {
		view.Chosen = view.Endpoints[i]
	}
	for _, m := range doc.Get("securitySchemes").Entries() {
		view.Schemes[m.Key] = schemeIn(m.Value)
	}
	for _, skill := range doc.Get("skills").Items() {
		view.Skills = append(view.Skills, requirementsIn(skill))
	}
	return view
}

func endpointsIn(doc *model.Value, g schema.Generation) (endpoints []interop.Endpoint) {
	if g == schema.Gen10 {
		for _, i := range doc.Get("supportedInterfaces").Items() {
			endpoints = append(endpoints, interop.Endpoint{
				URL:     i.Get("url").Str(),
				Binding: i.Get("protocolBinding").Str(),
				Version: i.Get("protocolVersion").Str(),
				Tenant:  i.Get("tenant").Str(),
			})
		}
		return endpoints
	}
	for _, i := range append([]*model.Value{doc.With("transport", doc.Get("preferredTransport"))}, doc.Get("additionalInterfaces").Items()...) {
		endpoints = append(
			endpoints,
			interop.Endpoint{
				URL:     i.Get("url").Str(),
				Binding: i.Get("transport").Str(),
				Version: doc.Get("protocolVersion").Str(),
			},
		)
	}
	return endpoints
}

func schemeIn(body *model.Value) interop.Scheme {
	scheme := interop.Scheme{Type: body.Get("type").Str()}
	for _, kind := range schema.SchemeKinds() {
		if wrapped := body.Get(kind.Wrapper); wrapped != nil {
			scheme.Type, body = kind.Type, wrapped
		}
	}
	switch scheme.Type {
	case "apiKey":
		scheme.Detail = cmp.Or(body.Get("location"), body.Get("in")).Str() + " " + body.Get("name").Str()
	case "http":
		scheme.Detail = body.Get("scheme").Str()
	case "openIdConnect":
		scheme.Detail = body.Get("openIdConnectUrl").Str()
	case "oauth2":
		scheme.Flows = map[string]interop.Flow{}
		for _, m := range body.Get("flows").Entries() {
			scheme.Flows[m.Key] = interop.Flow{
				AuthorizationURL: cmp.Or(m.Value.Get("authorizationUrl"), m.Value.Get("deviceAuthorizationUrl")).Str(),
				TokenURL:         m.Value.Get("tokenUrl").Str(),
				Scopes:           len(m.Value.Get("scopes").Entries()),
			}
		}
	}
	return scheme
}

func requirementsIn(owner *model.Value) (requirements []interop.Requirement) {
	for _, item := range cmp.Or(owner.Get("securityRequirements"), owner.Get("security")).Items() {
		requirement := interop.Requirement{}
		for _, m := range cmp.Or(item.Get("schemes"), item).Entries() {
			requirement[m.Key] = nil
			for _, scope := range cmp.Or(m.Value.Get("list"), m.Value).Items() {
				requirement[m.Key] = append(requirement[m.Key], scope.Text)
			}
		}
		requirements = append(requirements, requirement)
	}
	return requirements
}
