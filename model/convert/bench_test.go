package convert_test

import (
	"fmt"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

var sizes = []int{1_000, 10_000}

func benchmark(b *testing.B, build func(count int) string) {
	for _, target := range targets {
		for _, count := range sizes {
			b.Run(fmt.Sprintf("to %s/%d", target, count), func(b *testing.B) {
				card := fixture.Parse(b, build(count))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := convert.Card(card, convert.Options{Target: target}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkSkills(b *testing.B) {
	benchmark(b, func(count int) string { return string(fixture.WithSkills(b, count)) })
}

// BenchmarkShapes grows everything else that a card can have many of. Ten times the size should take about ten times as long.
func BenchmarkShapes(b *testing.B) {
	const scheme = `"o#":{"type":"oauth2","flows":{` + readFlow + `,` + writeFlow + `}}`
	schemes := func(n int) string { return rooted + `"securitySchemes":{` + repeat(n, scheme) + `},` }
	for _, shape := range []struct {
		name  string
		build func(int) string
	}{
		{"alternatives", func(n int) string { return schemes(n) + `"security":[` + repeat(n, `{"o#":["read"]}`) + `]}` }},
		{"one long AND", func(n int) string { return schemes(n) + `"security":[{` + repeat(n, `"o#":["write"]`) + `}]}` }},
		{"scopes", func(n int) string {
			return rooted + `"securitySchemes":{"o":{"type":"oauth2","flows":{` + readFlow + `,"password":{"scopes":{` + repeat(n, `"s#":""`) +
				`}}}}},"security":[{` + repeat(n, `"o":["s#"]`) + `}]}`
		}},
		{"interfaces and vendor keys", func(n int) string {
			return `{"url":"u","additionalInterfaces":[` + repeat(n, `{"url":"u#","transport":"REST"}`) + `],` + repeat(n, `"x#":1`) + `}`
		}},
		{"both lists of interfaces", func(n int) string {
			return rooted + `"additionalInterfaces":[` + repeat(n, `{"url":"u","transport":"GRPC","y#":1}`) + `],"protocolVersions":[` + repeat(n, `"0.#"`) +
				`],"supportedInterfaces":[{"url":"u","protocolBinding":"GRPC",` + repeat(n, `"x#":1`) + `},` + repeat(n, `{"url":"u#","protocolBinding":"GRPC"}`) + `]}`
		}},
		{"repeated keys", func(n int) string {
			return rooted + `"securitySchemes":{"h":{` + repeat(n, `"http":{"scheme":"s#"}`) + `}},` + repeat(n, `"icon_url":"#"`) + `}`
		}},
	} {
		b.Run(shape.name, func(b *testing.B) { benchmark(b, shape.build) })
	}
}
