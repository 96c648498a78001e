package clients

import "testing"

func TestAnAbridgedErrorKeepsBothItsEnds(t *testing.T) {
	for message, want := range map[string]string{
		"ValueError: no transports":                                             "ValueError: no transports",
		"ValueError: no compatible transports found.":                           "no compatible transports found.",
		"first line\n\tsecond line":                                             "first line second line",
		"A2AException: Failed to parse JSON: it lacks these properties: 'url'.": "Failed to … properties: 'url'.",
	} {
		if got := abridge(message, 32); got != want {
			t.Errorf("%q is abridged to %q, want %q", message, got, want)
		}
	}
}
