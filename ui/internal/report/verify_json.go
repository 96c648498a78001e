package report

import (
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/signatures"
)

type verifyJSON struct {
	Signatures  []signatureJSON `json:"signatures"`
	Warnings    []string        `json:"warnings"`
	Unprotected []string        `json:"unprotected"`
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
	out := verifyJSON{Warnings: signatures.Warnings(set, results), Unprotected: set.Unprotected(results)}
	for _, r := range results {
		entry := signatureJSON{
			KeyID:      r.KeyID,
			Algorithm:  r.Algorithm,
			Status:     r.Status,
			Why:        r.Why,
			Forms:      r.Forms,
			AcceptedBy: r.AcceptedBy,
			Uncovered:  r.Uncovered,
		}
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
