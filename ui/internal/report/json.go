package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/signature"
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

type probeJSON struct {
	CardURL    string          `json:"cardUrl"`
	Clients    verdictsJSON    `json:"clients"`
	SDKs       []sdkJSON       `json:"sdks"`
	Attempts   []attemptJSON   `json:"attempts"`
	Interfaces []interfaceJSON `json:"interfaces"`
	Findings   []findingJSON   `json:"findings"`
}

type attemptJSON struct {
	URL          string            `json:"url"`
	Status       int               `json:"status"`
	Version      string            `json:"a2aVersion"`
	Purpose      string            `json:"purpose,omitempty"`
	Redirects    []string          `json:"redirects"`
	Headers      map[string]string `json:"headers"`
	Milliseconds int64             `json:"milliseconds"`
	Miss         string            `json:"miss,omitempty"`
}

type interfaceJSON struct {
	URL       string                             `json:"url"`
	Binding   string                             `json:"binding"`
	Tenant    string                             `json:"tenant,omitempty"`
	Declared  []string                           `json:"declared"`
	Speaks    map[schema.Generation]model.Speech `json:"speaks"`
	Exchanges map[schema.Generation]exchangeJSON `json:"exchanges"`
}

type exchangeJSON struct {
	Why     string `json:"why"`
	Request string `json:"request,omitempty"`
	Reply   string `json:"reply,omitempty"`
	Command string `json:"command,omitempty"`
}

// ProbeJSON prints a probe for a program.
func (p *Printer) ProbeJSON(trail *model.Trail, interfaces []model.Interface, report *check.Report) {
	out := probeJSON{CardURL: trail.Found.URL, Clients: verdictsOf(report), SDKs: sdksOf(report), Findings: findingsOf(report)}
	for _, a := range trail.Attempts {
		entry := attemptJSON{a.URL, a.Status, a.Version, a.Purpose, nil, a.Header, a.Elapsed.Milliseconds(), a.Miss}
		for _, hop := range a.Redirects {
			entry.Redirects = append(entry.Redirects, hop.To)
		}
		out.Attempts = append(out.Attempts, entry)
	}
	for _, i := range interfaces {
		entry := interfaceJSON{i.Shown, i.Binding, i.Tenant, i.Declared, map[schema.Generation]model.Speech{}, map[schema.Generation]exchangeJSON{}}
		for _, a := range i.Answers {
			entry.Speaks[a.Generation], entry.Exchanges[a.Generation] = a.Speaks, exchangeJSON{a.Why, a.Request, a.Reply, a.Command}
		}
		out.Interfaces = append(out.Interfaces, entry)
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
