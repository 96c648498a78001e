package report

import (
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A clientName is one of our own names, so it is not masked.
type clientName string

func clientNames(names []string) []clientName {
	typed := make([]clientName, len(names))
	for i, name := range names {
		typed[i] = clientName(name)
	}
	return typed
}

type sdkJSON struct {
	Client  clientName  `json:"client"`
	Outcome sdk.Outcome `json:"outcome"`
	URL     string      `json:"url,omitzero"`
	Binding string      `json:"binding,omitzero"`
	Version string      `json:"version,omitzero"`
	Error   string      `json:"error,omitzero"`
	Path    string      `json:"path,omitzero"`
	Needs   string      `json:"needs,omitzero"`
	// Enabled is the outcome once the binding in Needs is turned on.
	Enabled sdk.Outcome `json:"enabled,omitzero"`
	Mended  string      `json:"mended,omitzero"` // a fault of this release that a later one has mended
	Ran     *bool       `json:"ran,omitzero"`    // false, or left out

	// Only a probe sets these.
	Walked   *bool       `json:"walked,omitzero"`
	Send     *answerJSON `json:"send,omitzero"`
	Stream   *answerJSON `json:"stream,omitzero"`
	Requests pathJSON    `json:"requests,omitzero"`
}

type answerJSON struct {
	Result sdk.Hearing `json:"result"`
	Error  string      `json:"error,omitzero"`
}

func sdksOf(report *check.Report) []sdkJSON {
	all := make([]sdkJSON, len(report.SDKs))
	for i, result := range report.SDKs {
		all[i] = sdkJSON{
			Client:  clientName(result.Client.Name),
			Outcome: result.Outcome,
			URL:     result.URL,
			Binding: result.Binding,
			Version: result.Version,
			Error:   result.Error,
			Path:    result.Path,
			Needs:   result.Needs,
			Mended:  result.MendNote(),
		}
		if result.Enabled != nil {
			all[i].Enabled = result.Enabled.Outcome
		}
		if !result.Client.Ran {
			all[i].Ran = new(false)
		}
	}
	return all
}
