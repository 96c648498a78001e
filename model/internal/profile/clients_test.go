package profile

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// These tests say what is still missing after a client has been added to Profiles.

func TestEveryProfileIsComplete(t *testing.T) {
	recorded := map[string]bool{}
	for _, card := range recordedCards(t) {
		for _, result := range card.Results {
			for _, client := range result.Clients {
				recorded[strings.TrimSuffix(client, "+all")] = true
			}
		}
	}
	for _, p := range Profiles {
		if !p.Unrun && !recorded[p.Name] {
			t.Errorf("%s has no run in %s: add what the real SDK did, or set Unrun", p.Name, recordedFile)
		}
		if p.chooser.endpoints == nil {
			t.Errorf("the chooser of %s needs endpoints, such as listedEndpoints", p.Name)
		}
		readsRequirements := p.parser.security != nil || p.parser.securityRequirements != nil
		if p.parser.instead == nil && (p.parser.reads == 0 || p.parser.schemes == nil || !readsRequirements) {
			t.Errorf("the parser of %s needs reads, schemes, and security or securityRequirements", p.Name)
		}
		printsIt := func(m *Message) bool { return slices.Contains(m.Clients, p.Name) }
		if !slices.ContainsFunc(Messages, printsIt) {
			t.Errorf("%s prints no error: name it in the Clients of its errors in messages.go", p.Name)
		}
	}
}

// Package sdk promises this order, and takes the first match of a name for the newest.
func TestProfilesAreInOrder(t *testing.T) {
	for i := 1; i < len(Profiles); i++ {
		earlier := Profiles[i-1]
		later := Profiles[i]
		sameGeneration := earlier.Generation == later.Generation
		if earlier.Generation > later.Generation || sameGeneration && later.Current && !earlier.Current {
			t.Errorf("%s must come before %s: 0.3 is first, and in each generation the current clients are",
				later.Name, earlier.Name)
		}
	}
}

func TestEveryMessageIsListed(t *testing.T) {
	source := string(fixture.Read(t, "model/internal/profile/messages.go"))
	declarations := regexp.MustCompile(`(\w+) = Message\{`).FindAllStringSubmatch(source, -1)
	for _, declared := range declarations {
		if !strings.Contains(source, "&"+declared[1]+",") {
			t.Errorf("add &%s to Messages, so that explain can recognise the error", declared[1])
		}
	}
	if len(declarations) != len(Messages) {
		t.Errorf("messages.go declares %d errors, and Messages lists %d", len(declarations), len(Messages))
	}
}
