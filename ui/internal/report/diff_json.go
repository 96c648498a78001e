package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model/compare"
)

type diffJSON struct {
	Differences []differenceJSON `json:"differences"`
}

type differenceJSON struct {
	Impact  string         `json:"impact"`
	Path    string         `json:"path"`
	Old     jsontext.Value `json:"old"`
	New     jsontext.Value `json:"new"`
	Message string         `json:"message"`
	Clients []string       `json:"clients,omitempty"`
}

// DiffJSON prints differences for a program.
func (p *Printer) DiffJSON(differences []compare.Difference) {
	var out diffJSON
	for _, d := range differences {
		out.Differences = append(out.Differences, differenceJSON{
			Impact:  d.Impact.String(),
			Path:    d.Path,
			Old:     raw(d.Old),
			New:     raw(d.New),
			Message: d.Message,
			Clients: d.Clients(),
		})
	}
	printJSON(p, out)
}
