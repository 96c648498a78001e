package live_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

// The recorded runs were made by other code, so they show that the runners observe the clients rightly.
func TestRunnersReproduceTheRecordedRuns(t *testing.T) {
	runner := live.Start(t)
	rows := map[string]map[string]map[string]string{}
	for _, row := range fixture.Table(t, "../shared/clients/results.tsv") {
		if rows[row["card"]] == nil {
			rows[row["card"]] = map[string]map[string]string{}
		}
		rows[row["card"]][row["client"]] = row
	}
	for card, byClient := range rows {
		data := fixture.Read(t, "../shared/"+card)
		for _, seen := range runner.Run(t, data) {
			row := byClient[seen.Client]
			want := map[string]string{
				"stage":        string(cmp.Or(stages[row["outcome"]], sdk.Call)),
				"url":          row["url"],
				"binding":      row["binding"],
				"version":      row["version"],
				"schemes":      row["schemes"],
				"requirements": row["requirements"],
			}
			goCalls := seen.Connects() && strings.HasPrefix(seen.Client, "go-")
			if goCalls && seen.Request == nil {
				// The record knows of a Go client's choice only from its request.
				seen = live.Observation{
					Client:       seen.Client,
					Stage:        seen.Stage,
					Schemes:      seen.Schemes,
					Requirements: seen.Requirements,
				}
			}
			for column, got := range columns(t, seen) {
				if got != want[column] {
					t.Errorf("%s, %s: %s is %q, and the record says %q", card, seen.Client, column, got, want[column])
				}
			}
			// The record has no error of a Go client's call.
			if goCalls {
				continue
			}
			isRecorded := func(message string) bool { return asRecorded(message) == asRecorded(row["error"]) }
			if !live.CanPrint(t.Context(), seen, data, isRecorded) {
				t.Errorf("%s, %s: the error is %q, and the record says %q", card, seen.Client, seen.Error, row["error"])
			}
		}
	}
}

// asRecorded returns an error on one line, and cut at 300 characters.
func asRecorded(message string) string {
	if strings.HasPrefix(message, "SyntaxError:") {
		return "SyntaxError" // The rest depends on the version of Node.js.
	}
	characters := []rune(strings.Join(strings.Fields(message), " "))
	return string(characters[:min(len(characters), 300)])
}

var stages = map[string]sdk.Stage{"rejects": sdk.Parse, "no-client": sdk.Choose}

func columns(t *testing.T, seen live.Observation) map[string]string {
	for name, scheme := range seen.Schemes {
		if strings.HasPrefix(scheme, "openIdConnect:") {
			seen.Schemes[name] = "openIdConnect" // The record leaves the URL out.
		}
	}
	return map[string]string{
		"stage":        string(seen.Stage),
		"url":          seen.URL,
		"binding":      seen.Binding,
		"version":      seen.Version,
		"schemes":      compact(t, seen.Schemes),
		"requirements": compact(t, seen.Requirements),
	}
}

// compact returns JSON with sorted keys, and "" for an empty value.
func compact[T any](t *testing.T, value T) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains([]string{"null", "[]", "{}"}, string(data)) {
		return ""
	}
	return string(data)
}
