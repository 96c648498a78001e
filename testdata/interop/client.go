// Package interop holds cardscope to the official Go SDKs. It is a module of its
// own, so that they never become dependencies of the product.
package interop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	a2a03 "github.com/a2aproject/a2a-go/a2a"
	client03 "github.com/a2aproject/a2a-go/a2aclient"
	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
	client10 "github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// The two ways in which an SDK turns a card down.
var (
	ErrRejected   = errors.New("the SDK cannot parse the card")
	ErrNoEndpoint = errors.New("the SDK finds no endpoint that it can use")
)

// Bindings lists the three standard bindings, all of which [BuildClient] enables.
func Bindings() []string { return []string{"JSONRPC", "GRPC", "HTTP+JSON"} }

// An Endpoint is an interface as an SDK holds it. 0.3 has no tenant, and one version for the whole card.
type Endpoint struct{ URL, Binding, Version, Tenant string }

// A View is what an SDK makes of a card.
type View struct {
	Chosen       Endpoint   // where its client would connect
	Endpoints    []Endpoint // all that it read, in the card's order
	Schemes      map[string]Scheme
	Requirements []Requirement
	Skills       [][]Requirement // of each skill, in order
	ExtendedCard bool
}

// BuildClient has a generation's SDK parse a card and build a client from it, with no fallback to
// the other generation. Nothing is dialled: each binding gets a transport that only records its
// endpoint. (a2a-go 0.3 ships no HTTP+JSON transport, but takes one from its user, as here.)
//
// With [ErrNoEndpoint] the view still holds what was parsed.
func BuildClient(ctx context.Context, g schema.Generation, card []byte) (View, error) {
	if g == schema.Gen03 {
		return build03(ctx, card)
	}
	return build10(ctx, card)
}

// A call on either of these panics, so neither can reach a network.
type (
	inert03 struct{ client03.Transport }
	inert10 struct{ client10.Transport }
)

func build03(ctx context.Context, data []byte) (View, error) {
	var card a2a03.AgentCard
	if err := json.Unmarshal(data, &card); err != nil { // all that its resolver does with a body
		return View{}, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	view := View{
		Endpoints: []Endpoint{
			{URL: card.URL, Binding: string(card.PreferredTransport), Version: card.ProtocolVersion},
		},
		Schemes:      schemesOf(card.SecuritySchemes, scheme03),
		Requirements: requirementsOf(card.Security),
		ExtendedCard: card.SupportsAuthenticatedExtendedCard,
	}
	for _, i := range card.AdditionalInterfaces {
		view.Endpoints = append(
			view.Endpoints,
			Endpoint{URL: i.URL, Binding: string(i.Transport), Version: card.ProtocolVersion},
		)
	}
	for _, skill := range card.Skills {
		view.Skills = append(view.Skills, requirementsOf(skill.Security))
	}
	options := []client03.FactoryOption{client03.WithDefaultsDisabled()}
	for _, binding := range Bindings() {
		record := func(_ context.Context, url string, _ *a2a03.AgentCard) (client03.Transport, error) {
			view.Chosen = Endpoint{URL: url, Binding: binding, Version: card.ProtocolVersion}
			return inert03{}, nil
		}
		options = append(
			options,
			client03.WithTransport(a2a03.TransportProtocol(binding), client03.TransportFactoryFn(record)),
		)
	}
	if _, err := client03.NewFromCard(ctx, &card, options...); err != nil {
		return view, fmt.Errorf("%w: %w", ErrNoEndpoint, err)
	}
	return view, nil
}

func build10(ctx context.Context, data []byte) (View, error) {
	card, err := agentcard.DefaultCardParser(data)
	if err != nil {
		return View{}, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	view := View{
		Schemes:      schemesOf(card.SecuritySchemes, scheme10),
		Requirements: requirementsOf(card.SecurityRequirements),
		ExtendedCard: card.Capabilities.ExtendedAgentCard,
	}
	for _, i := range card.SupportedInterfaces {
		if i == nil {
			return View{}, fmt.Errorf(
				"%w: an interface is null, which its client factory would dereference",
				ErrRejected,
			)
		}
		view.Endpoints = append(view.Endpoints, endpoint10(i))
	}
	for _, skill := range card.Skills {
		view.Skills = append(view.Skills, requirementsOf(skill.SecurityRequirements))
	}
	record := func(_ context.Context, _ *a2a10.AgentCard, i *a2a10.AgentInterface) (client10.Transport, error) {
		view.Chosen = endpoint10(i)
		return inert10{}, nil
	}
	options := []client10.FactoryOption{client10.WithDefaultsDisabled()}
	for _, binding := range Bindings() {
		options = append(
			options,
			client10.WithTransport(a2a10.TransportProtocol(binding), client10.TransportFactoryFn(record)),
		)
	}
	if _, err := client10.NewFromCard(ctx, card, options...); err != nil {
		return view, fmt.Errorf("%w: %w", ErrNoEndpoint, err)
	}
	return view, nil
}

func endpoint10(i *a2a10.AgentInterface) Endpoint {
	return Endpoint{i.URL, string(i.ProtocolBinding), string(i.ProtocolVersion), i.Tenant}
}
