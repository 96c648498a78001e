package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// row writes a change as "Message number kind from>to", then where the old value went.
func row(c schema.Change) string {
	name := func(f *schema.Field) string {
		if f == nil {
			return ""
		}
		return f.Name
	}
	text := fmt.Sprintf("%s %d %s %s>%s", c.Message, c.Number, c.Kind, name(c.From), name(c.To))
	if c.MovedTo != nil {
		text += fmt.Sprintf(" at %s %d", c.MovedTo.Parent.Name, c.MovedTo.Number)
	}
	return text
}

func TestChangesFrom030To101AreExactlyThese(t *testing.T) {
	want := []string{
		"AgentCard 3 reused url>supported_interfaces at AgentCard 3",
		"AgentCard 6 optional documentation_url>documentation_url",
		"AgentCard 9 renamed security>security_requirements",
		"AgentCard 13 reused supports_authenticated_extended_card>signatures at AgentCapabilities 4",
		"AgentCard 14 reused preferred_transport>icon_url at AgentCard 3",
		"AgentCard 15 moved additional_interfaces> at AgentCard 3",
		"AgentCard 16 moved protocol_version> at AgentInterface 4",
		"AgentCard 17 moved signatures> at AgentCard 13",
		"AgentCapabilities 1 optional streaming>streaming",
		"AgentCapabilities 2 optional push_notifications>push_notifications",
		"AgentCapabilities 4 added >extended_agent_card",
		"AgentInterface 2 renamed transport>protocol_binding",
		"AgentInterface 3 added >tenant",
		"AgentInterface 4 added >protocol_version",
		"AgentSkill 8 renamed security>security_requirements",
		"OAuthFlows 5 added >device_code",
		"AuthorizationCodeOAuthFlow 5 added >pkce_required",
	}
	var got []string
	for _, c := range schema.DefaultPair().Changes(schema.Root{}) {
		got = append(got, row(c))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestHistory(t *testing.T) {
	for _, test := range []struct {
		fact, left, right, message string
		number                     int
		want                       string
	}{
		{"v0.3.0 brought signatures", "v0.2.6", "v0.3.0", "AgentCard", 17, "added >signatures"},
		{"v0.3.0 brought mTLS", "v0.2.6", "v0.3.0", "SecurityScheme", 5, "added >mtls_security_scheme"},
		{"v0.3.0 brought skill security", "v0.2.6", "v0.3.0", "AgentSkill", 8, "added >security"},
		{"v0.3.0 brought the OAuth metadata URL", "v0.2.6", "v0.3.0", "OAuth2SecurityScheme", 3, "added >oauth2_metadata_url"},
		{"the SDK numbers the icon 18", "v0.3.0", "v0.3-sdk", "AgentCard", 18, "added >icon_url"},
		{"the SDK's icon is JSON only in v0.3.0", "v0.3-sdk", "v0.3.0", "AgentCard", 18, "moved icon_url> at AgentCard 0"},
		{"capability 4 has had two meanings", "v0.3-sdk", "v1.0.1", "AgentCapabilities", 4, "reused state_transition_history>extended_agent_card"},
		{"the candidate had interfaces at 19", "v1.0.0-rc", "v1.0.1", "AgentCard", 19, "moved supported_interfaces> at AgentCard 3"},
		{"the candidate had the extended flag at 5", "v1.0.0-rc", "v1.0.1", "AgentCapabilities", 5, "moved extended_agent_card> at AgentCapabilities 4"},
		{"13 was a flag, then requirements", "v0.3.0", "v1.0.0-rc", "AgentCard", 13, "reused supports_authenticated_extended_card>security_requirements at AgentCapabilities 5"},
		{"13 was requirements, then signatures", "v1.0.0-rc", "v1.0.1", "AgentCard", 13, "reused security_requirements>signatures at AgentCard 9"},
		{"going back removes the tenant", "v1.0.1", "v0.3.0", "AgentInterface", 3, "removed tenant>"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			got := row(
				schema.Pair{schema.Lookup(test.left), schema.Lookup(test.right)}.Change(test.message, test.number),
			)
			if want := fmt.Sprintf("%s %d %s", test.message, test.number, test.want); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestOnlyTheCandidateReservesNumbers(t *testing.T) {
	for _, d := range schema.All() {
		var want []int
		if d.Name == "v1.0.0-rc" {
			want = []int{3, 9, 14, 15, 16}
		}
		if !slices.Equal(d.Card.Reserved, want) {
			t.Errorf("%s reserves %v, want %v", d.Name, d.Card.Reserved, want)
		}
	}
}

func TestImplicitAndPasswordAreDeprecatedIn101(t *testing.T) {
	for _, f := range schema.Lookup("v1.0.1").Message("OAuthFlows").Fields {
		if want := f.Name == "implicit" || f.Name == "password"; f.Deprecated != want {
			t.Errorf("%s: deprecated is %t", f.Name, f.Deprecated)
		}
	}
}

func TestADefinitionBesideItselfHasNoChanges(t *testing.T) {
	for _, d := range schema.All() {
		if changes := (schema.Pair{d, d}).Changes(schema.Root{}); len(changes) > 0 {
			t.Errorf("%s: %v", d.Name, changes)
		}
	}
}

func TestChangeInWords(t *testing.T) {
	for number, want := range map[int]string{
		1:  "AgentCard 1, name, is a string in both.",
		3:  "AgentCard 3 changed meaning: url in v0.3.0, supported_interfaces in v1.0.1.",
		6:  "AgentCard 6, documentation_url, is optional in v1.0.1: there an explicit default differs from not set, and is signed.",
		9:  "AgentCard 9 was renamed: security in v0.3.0, security_requirements in v1.0.1. The bytes are the same; the JSON key is not.",
		16: "AgentCard 16, protocol_version, is not in v1.0.1. The old value went to AgentInterface 4, protocol_version.",
		99: "AgentCard 99 is in neither v0.3.0 nor v1.0.1.",
	} {
		if got := schema.DefaultPair().Change("AgentCard", number).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
