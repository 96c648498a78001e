package live

import (
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// setSecurity records what a Go client read.
func (o *Observation) setSecurity(schemes map[string]interop.Scheme, requirements []interop.Requirement) {
	o.Schemes = map[string]string{}
	for name, scheme := range schemes {
		o.Schemes[name] = summary(scheme)
	}
	for _, requirement := range requirements {
		alternative := map[string][]string{}
		for name, scopes := range requirement {
			alternative[name] = append([]string{}, scopes...)
		}
		o.Requirements = append(o.Requirements, alternative)
	}
}

func summary(scheme interop.Scheme) string {
	switch scheme.Type {
	case "":
		return "?"
	case "mutualTLS":
		return scheme.Type
	case "apiKey":
		return "apiKey:" + strings.Replace(scheme.Detail, " ", ":", 1)
	case "oauth2":
		return "oauth2:" + strings.Join(slices.Sorted(maps.Keys(scheme.Flows)), "+")
	}
	return scheme.Type + ":" + scheme.Detail
}
