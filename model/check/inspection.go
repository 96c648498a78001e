package check

import (
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// An inspection is the facts about one card that the rules share. No rule changes it.
type inspection struct {
	Input
	card      *model.Card         // the card that is judged here; Input.Card differs if the server has several
	doc       *model.Value        // card.Doc
	audience  []schema.Generation // the generations that the card is written for
	readings  []*model.Reading    // one for each of those
	endpoints []endpoint
	listed    []endpoint              // those in supportedInterfaces, which come first in endpoints
	declared  map[string]*model.Value // the entries of securitySchemes, by name
	schemes   []scheme                // those entries that are objects
	security  []meaning.Security      // the requirements of the card, and then those of its skills
	unread    []unreadKey
	newer     string // a version that an interface declares and that is newer than our definitions, or ""
	// These run conversion steps, once and only if a fault needs them for its repair.
	rewrittenSchemes func() rewrittenSchemes
	splitFlows       func() *Repair
	// results says what each client that is served this card does with it.
	results  []sdk.Result
	siblings []*model.Card // the cards that the server gives to other clients
}

// inspect gathers the facts about a card. The results are those of the clients that are served this card.
func inspect(in Input, card *model.Card, results []sdk.Result) *inspection {
	c := &inspection{Input: in, card: card, doc: card.Doc, results: results}
	for _, g := range schema.Generations() {
		guessed := card.Layout == model.LayoutUnknown && g == likelyGeneration(card.Doc)
		if card.Layout.Addresses(g) || guessed {
			c.audience = append(c.audience, g)
			c.readings = append(c.readings, read.JSON(card, g.Latest()))
		}
	}
	c.endpoints = endpointsOf(card, in.Trail)
	c.listed = slices.DeleteFunc(slices.Clone(c.endpoints), func(e endpoint) bool { return !e.Listed })
	for _, e := range c.listed {
		if isTooNew(e.Minor()) {
			c.newer = e.Minor()
		}
	}
	c.declared = meaning.Declared(c.doc)
	c.schemes = schemesOf(c.doc, c.declared)
	c.security = securityOf(c.doc, c.declared)
	c.unread = c.unreadKeys()
	c.rewrittenSchemes = sync.OnceValue(c.rewriteSchemes)
	c.splitFlows = sync.OnceValue(func() *Repair {
		const doubt = "it makes up names for the new schemes, and callers keep credentials by name"
		return c.stepAlone("split-flows", doubt)
	})
	return c
}

// likelyGeneration guesses whom a card without an endpoint was written for.
func likelyGeneration(doc *model.Value) schema.Generation {
	if doc.Get("securityRequirements") != nil || strings.HasPrefix(doc.Get("protocolVersion").Str(), "1") {
		return schema.Gen10
	}
	return schema.Gen03
}

// addresses reports whether the card is written for a generation.
func (c *inspection) addresses(g schema.Generation) bool { return slices.Contains(c.audience, g) }

// rootEndpoints returns the endpoints of the 0.3 layout: url, and then additionalInterfaces.
func (c *inspection) rootEndpoints() []endpoint { return c.endpoints[len(c.listed):] }

// unlessFromGRPC returns a remark for the fix of a wrapper in a 0.3 card. ProtoJSON of 0.3 has the same wrappers
// as 1.0, so they are no fault in the copy of a gRPC reply.
func (c *inspection) unlessFromGRPC() string {
	isGRPC := func(e endpoint) bool { return meaning.Binding(e.Binding.Str()) == meaning.GRPC }
	if c.card.Layout != model.Layout03 || c.Trail != nil || !slices.ContainsFunc(c.endpoints, isGRPC) {
		return ""
	}
	return "; ignore this if the JSON came from grpcurl, which prints a correct 0.3 card in this way"
}

// goesTo reports whether the server gives this card to any client of a generation.
func (c *inspection) goesTo(g schema.Generation) bool {
	return slices.ContainsFunc(c.results, func(r sdk.Result) bool { return r.Client.Generation == g })
}

// offers reports whether the card has an endpoint for a generation, whether or not that can be used.
func (c *inspection) offers(g schema.Generation) bool {
	return slices.ContainsFunc(c.endpoints, func(e endpoint) bool { return e.Audience() == g })
}

// A problem is something that a definition cannot read in the card, with the generations that it affects.
type problem struct {
	*model.Problem
	generations []schema.Generation
}

// problems returns the problems of one cause, each once.
func (c *inspection) problems(cause model.Cause) (all []problem) {
	index := map[string]int{}
	for _, reading := range c.readings {
		g := reading.Definition.Generation
		for _, p := range reading.Problems {
			if p.Cause != cause {
				continue
			}
			if i, known := index[p.Path]; !known {
				index[p.Path] = len(all)
				all = append(all, problem{p, []schema.Generation{g}})
			} else if !slices.Contains(all[i].generations, g) {
				all[i].generations = append(all[i].generations, g)
			}
		}
	}
	return all
}
