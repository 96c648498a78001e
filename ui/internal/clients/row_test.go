package clients

import "testing"

func TestAnAbridgedErrorKeepsItsStartAndItsField(t *testing.T) {
	for message, want := range map[string]string{
		"ValueError: no transports":                                             "ValueError: no transports",
		"ValueError: no compatible transports found.":                           "no compatible transports found.",
		"first line\n\tsecond line":                                             "first line second line",
		"A2AException: Failed to parse JSON: it lacks these properties: 'url'.": "Failed to parse JSON: it… 'url'.",
	} {
		if got := abridge(message, 32).String(); got != want {
			t.Errorf("%q is abridged to %q, want %q", message, got, want)
		}
	}
}
