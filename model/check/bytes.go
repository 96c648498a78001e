package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// readBytes returns what each generation reads from a local card that is protobuf, and nil for any other card.
// A server gives each generation bytes of its own.
func readBytes(in Input) (readings []*model.Reading) {
	wire := in.Card.Wire
	if wire == nil || in.Trail != nil || fatalDamage(in.Card) != nil {
		return nil
	}
	for _, g := range schema.Generations() {
		definition := g.Definition()
		if g == wire.Writer.Generation {
			definition = wire.Writer
		}
		reading, err := read.Wire(wire, definition)
		if err != nil { // They are past a limit when they are misread, which the screens tell.
			return nil
		}
		readings = append(readings, reading)
	}
	return readings
}

// Stumble says where a definition fails on some bytes, or else where it first misreads them. Its clause follows a
// plural, as in "fail at byte 37". The problem is nil if the definition does neither.
func Stumble(reading *model.Reading) (problem *model.Problem, clause string) {
	if failure := reading.Failure(); failure != nil {
		return failure, fmt.Sprintf("fail at byte %d", failure.Offset)
	}
	for _, p := range reading.Problems {
		if p.Kind == model.Misread {
			return p, fmt.Sprintf("misread field %d at byte %d, with no error", p.Number, p.Offset)
		}
	}
	return nil, ""
}

// parseErrors holds, for an SDK, what its protobuf library says when it fails on some bytes.
var parseErrors = map[string]string{
	"go":     "proto: cannot parse invalid wire-format data",
	"python": "DecodeError: Error parsing message",
}

// onBytes turns what a client does with a card's JSON form into what it does with the card's bytes.
// A client with its option for 0.3 has both definitions.
func onBytes(result sdk.Result, readings []*model.Reading) sdk.Result {
	client := result.Client
	problem, _ := Stumble(readings[slices.Index(schema.Generations(), client.Generation)])
	if problem == nil || strings.HasSuffix(client.Name, "+compat") {
		if result.Stage == sdk.Parse && result.Error != "" {
			result.Error = "as JSON: " + result.Error
		}
		return result
	}
	harm := sdk.Harm{Outcome: sdk.BadURL, Stage: sdk.Parse}
	harm.Why = fmt.Sprintf("misreads field %d at byte %d, with no error", problem.Number, problem.Offset)
	if problem.Kind == model.Fails {
		harm.Outcome = sdk.Rejects
		harm.Why = fmt.Sprintf("fails at byte %d", problem.Offset)
		harm.Error = parseErrors[client.Family]
	}
	return sdk.Result{Client: client, Harm: harm, Harms: []sdk.Harm{harm}}
}

// bytesOfOtherVersion finds the place at which the other generation stumbles over a card's bytes.
func bytesOfOtherVersion(c *inspection) (findings []Finding) {
	for _, reading := range c.bytes {
		problem, clause := Stumble(reading)
		if problem == nil {
			continue
		}
		g := reading.Definition.Generation
		findings = append(findings, Finding{
			at:      c.doc.Nearest(problem.Path),
			Message: fmt.Sprintf("%s wrote these bytes, and %s clients %s", c.card.Wire.Writer.Name, g, clause),
			briefly: "they " + clause,
			Fix: fmt.Sprintf("give them bytes of their own, from the %s service or from "+
				"cardscope convert --to %s --write card.binpb", g, g),
			noticedAt:  []string{""},
			inEncoding: true,
			unserved:   []schema.Generation{g},
		})
	}
	return findings
}
