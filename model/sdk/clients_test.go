package sdk

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// These tests say what is still missing after a client has been added to the list in clients.go.

func TestEveryProfileIsComplete(t *testing.T) {
	recorded := map[string]bool{}
	for _, card := range recordedCards(t) {
		for _, result := range card.Results {
			for _, client := range result.Clients {
				recorded[strings.TrimSuffix(client, "+all")] = true
			}
		}
	}
	for _, c := range clients {
		if c.Ran && !recorded[c.Name] {
			t.Errorf("%s has no run in %s: add what the real SDK did, or leave Ran unset", c.Name, recordedFile)
		}
		if c.chooser.endpoints == nil || c.chooser.enabled == nil {
			t.Errorf("the chooser of %s needs enabled, and endpoints such as listedEndpoints", c.Name)
		}
		readsRequirements := c.parser.security != nil || c.parser.securityRequirements != nil
		if c.parser.instead == nil && (c.parser.reads == 0 || c.parser.schemes == nil || !readsRequirements) {
			t.Errorf("the parser of %s needs reads, schemes, and security or securityRequirements", c.Name)
		}
		if !strings.HasPrefix(c.Name, c.Family+"-") {
			t.Errorf("the name of %s must start with its family, which is %q", c.Name, c.Family)
		}
		if len(c.Errors()) == 0 {
			t.Errorf("%s prints no error: give it a group in errors.go, and list its errors", c.Name)
		}
	}
}

// Clients promises this order, and Select takes the first match of a name for the newest.
func TestProfilesAreInOrder(t *testing.T) {
	for i := 1; i < len(clients); i++ {
		earlier := clients[i-1]
		later := clients[i]
		sameGeneration := earlier.Generation == later.Generation
		if earlier.Generation > later.Generation || sameGeneration && later.Current && !earlier.Current {
			t.Errorf("%s must come before %s: 0.3 is first, and in each generation the current clients are",
				later.Name, earlier.Name)
		}
	}
}

func TestEveryTemplateIsListed(t *testing.T) {
	constant := regexp.MustCompile("(?m)^\t(\\w+) += [\"`]")
	templates := 0
	for _, path := range fixture.Glob(t, "model/sdk/*_errors.go") {
		source := string(fixture.Read(t, path))
		for _, declared := range constant.FindAllStringSubmatch(source, -1) {
			templates++
			if !strings.Contains(source, "known("+declared[1]+",") {
				t.Errorf("add %s to the list in %s, so that explain can recognise the error", declared[1], path)
			}
		}
	}
	if templates != len(cardErrors) {
		t.Errorf("there are %d templates, and %d errors about a card", templates, len(cardErrors))
	}
}

func TestEveryErrorHasAClient(t *testing.T) {
	for _, e := range slices.Concat(cardErrors, otherErrors) {
		if len(e.Clients) == 0 {
			t.Errorf("no client prints %q", e.Message)
		}
	}
}
