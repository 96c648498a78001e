package convert_test

import (
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/model"
)

// Keys that steer a conversion, to be put where they do not belong.
var steeringKeys = []string{
	"url",
	"preferredTransport",
	"additionalInterfaces",
	"supportedInterfaces",
	"protocolVersion",
	"protocolVersions",
	"transport",
	"protocolBinding",
	"protocol_binding",
	"tenant",
	"type",
	"in",
	"in_",
	"location",
	"name",
	"scheme",
	"flows",
	"http",
	"apiKey",
	"httpAuthSecurityScheme",
	"apiKeySecurityScheme",
	"oauth2SecurityScheme",
	"deviceCode",
	"implicit",
	"scopes",
	"description",
	"security",
	"securityRequirements",
	"securitySchemes",
	"schemes",
	"list",
	"authentication",
	"capabilities",
}

// damage changes a few values of a card, without regard for what they mean.
func damage(t *rapid.T, doc *model.Value) *model.Value {
	for round := range rapid.IntRange(1, 5).Draw(t, "damages") {
		var containers []*model.Value
		walk(doc, func(_ string, v *model.Value) {
			if v.Kind == model.Object || v.Kind == model.Array {
				containers = append(containers, v)
			}
		})
		victim := containers[0]
		if pick(t, true, true, false) {
			victim = containers[anyIndex(t, len(containers))]
		}
		stray := str("stray " + strconv.Itoa(round))
		junk := pick(t, null(), stray, str(""), number("7"), model.NewBool(true), list(), object(), list(stray),
			object(kv("url", stray)), str("http"), str("bearer"), str("1.0"), pick(t, containers...))
		doc = replace(doc, victim, damaged(t, victim, junk))
	}
	return doc
}

// anyIndex mixes two draws, to undo rapid's liking for small numbers.
func anyIndex(t *rapid.T, length int) int {
	at := rapid.IntRange(0, 1<<16)
	return (at.Draw(t, "at")*31 + at.Draw(t, "at")) % length
}

func damaged(t *rapid.T, v, junk *model.Value) *model.Value {
	members := slices.Clone(v.Members)
	at := rapid.IntRange(0, len(members)).Draw(t, "member")
	switch how := pick(t, "add", "replace", "remove", "repeat"); {
	case how == "add" || at == len(members):
		added := model.Member{Value: junk}
		if v.Kind == model.Object {
			added.Key = steeringKeys[anyIndex(t, len(steeringKeys))]
		}
		members = slices.Insert(members, at, added)
	case how == "replace":
		members[at].Value = junk
	case how == "remove":
		members = slices.Delete(members, at, at+1)
	default:
		members = append(members, kv(members[at].Key, pick(t, junk, members[at].Value)))
	}
	return v.WithMembers(members)
}

func replace(v, old, replacement *model.Value) *model.Value {
	if v == old {
		return replacement
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return replace(child, old, replacement) })
}
