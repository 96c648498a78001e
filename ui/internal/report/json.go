package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/signatures"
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

func raw(v *model.Value) jsontext.Value {
	if v == nil {
		return jsontext.Value("null")
	}
	return jsontext.Value(v.JSON())
}

// DiffJSON prints differences for a program.
func (p *Printer) DiffJSON(differences []compare.Difference) {
	var out diffJSON
	for _, d := range differences {
		entry := differenceJSON{d.Impact.String(), d.Path, raw(d.Old), raw(d.New), d.Message, d.Clients()}
		out.Differences = append(out.Differences, entry)
	}
	printJSON(p, out)
}

type verifyJSON struct {
	Signatures []signatureJSON `json:"signatures"`
	Warnings   []string        `json:"warnings"`
}

type signatureJSON struct {
	KeyID      string           `json:"kid"`
	Algorithm  string           `json:"alg"`
	Status     signature.Status `json:"status"`
	Why        string           `json:"why,omitempty"`
	KeySource  string           `json:"keySource,omitempty"`
	Forms      []signature.Form `json:"forms"`
	AcceptedBy []string         `json:"acceptedBy"`
	Uncovered  []string         `json:"uncovered"`
}

// VerifyJSON prints checked signatures for a program.
func (p *Printer) VerifyJSON(set *signature.Set, results []signature.Result) {
	out := verifyJSON{Warnings: signatures.Warnings(set, results)}
	for _, r := range results {
		entry := signatureJSON{r.KeyID, r.Algorithm, r.Status, r.Why, "", r.Forms, r.AcceptedBy, r.Uncovered}
		switch {
		case r.Key.NamedByCard:
			entry.KeySource = "jku"
		case r.Status == signature.Valid:
			entry.KeySource = "keys"
		}
		out.Signatures = append(out.Signatures, entry)
	}
	printJSON(p, out)
}

func textsOf(notices []analysis.Notice) (texts []string) {
	for _, notice := range notices {
		texts = append(texts, notice.Text)
	}
	return texts
}
