package sdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A row is what one real client did with one card.
type row struct{ card, client, outcome, url, binding, version, requirements, error string }

// An agreement counts the rows in which the profiles match, by what is compared, and lists the others.
type agreement struct {
	rows, errors int
	misses       map[string][]string
}

// replay runs a client as it was recorded: without refinements, and with every binding on for "+all".
func replay(t *testing.T, card *model.Card, client string) Result {
	name, all := strings.CutSuffix(client, "+all")
	at := slices.IndexFunc(clients, func(c Client) bool { return c.Name == name })
	if at < 0 {
		t.Fatalf("there is no client %s", name)
	}
	r := run{sharedCard: newSharedCard(card, nil)}
	r.refines = false
	if all {
		return r.start(clients[at], clients[at].chooser.shipped())
	}
	return r.start(clients[at], clients[at].chooser.enabled)
}

func (a *agreement) compare(want row, got Result) {
	a.rows++
	check := func(aspect, got, wanted string) {
		if got != wanted {
			miss := fmt.Sprintf("%s %s:\n   got %s\n  want %s", want.card, want.client, got, wanted)
			a.misses[aspect] = append(a.misses[aspect], miss)
		}
	}
	connects := func(outcome string) bool { return outcome != string(Rejects) && outcome != string(NoClient) }
	check("connecting", fmt.Sprint(connects(string(got.Outcome))), fmt.Sprint(connects(want.outcome)))
	check("outcome", string(got.Outcome), want.outcome)
	if connects(want.outcome) && want.outcome != string(BadURL) { // a request that failed left no address in the record
		check("address", strings.TrimSuffix(got.URL, "/"), strings.TrimSuffix(want.url, "/"))
		check("protocol", got.Binding+" "+got.Version, want.binding+" "+want.version)
		// Of a malformed requirement JS makes up a name or a scope, which a result does not repeat.
		if !strings.Contains(want.requirements, `"0":`) && !strings.Contains(want.requirements, `"?"`) {
			check("requirements", got.Authentication, inWords(want.requirements))
		}
	}
	if want.error != "" {
		a.errors++
		printed := ""
		if len(got.Harms) > 0 {
			printed = got.Harms[0].Error
		}
		printed = evenedOut(printed)
		wanted := evenedOut(want.error)
		for _, harm := range got.Harms { // of several faulty schemes, Go meets a random one first
			if strings.Contains(wanted, "unknown security scheme") && strings.HasPrefix(evenedOut(harm.Error), wanted) {
				printed = wanted
			}
		}
		if strings.HasPrefix(printed, wanted) && len(want.error) > 250 { // the record cuts long errors
			printed = wanted
		}
		check("error", printed, wanted)
	}
}

var (
	randomKeys = regexp.MustCompile(`type for .*: \[(.*)\]`)
	javaRepeat = regexp.MustCompile(` Caused by: Illegal.*`)
)

// evenedOut evens out what the record does not keep: spacing, the order of Go's keys, and a repeated cause.
func evenedOut(printed string) string {
	printed = javaRepeat.ReplaceAllString(strings.Join(strings.Fields(printed), " "), "")
	if at := randomKeys.FindStringSubmatchIndex(printed); at != nil {
		keys := slices.Sorted(strings.FieldsSeq(printed[at[2]:at[3]]))
		printed = printed[:at[2]] + strings.Join(keys, " ") + "]"
	}
	return printed
}

// inWords returns recorded requirements as a result gives them.
func inWords(recorded string) string {
	card, err := decode.Card([]byte(`{"security": `+cmp.Or(recorded, "[]")+`}`), decode.JSON)
	if err != nil {
		return recorded
	}
	alternatives, _ := meaning.Requirements(card.Doc.Get("security"), nil)
	return alternatives.String()
}

const recordedFile = "testdata/clients/recorded.jsonl"

// A recordedCard is one line of recordedFile.
type recordedCard struct {
	Name    string           `json:"name"`
	Text    string           `json:"text"`
	Results []recordedResult `json:"results"`
}

// A recordedResult is what some clients all did.
type recordedResult struct {
	Clients      []string `json:"clients"`
	Outcome      string   `json:"outcome"`
	URL          string   `json:"url,omitempty"`
	Binding      string   `json:"binding,omitempty"`
	Version      string   `json:"version,omitempty"`
	Requirements string   `json:"requirements,omitempty"`
	Error        string   `json:"error,omitempty"`
}

func recordedCards(t testing.TB) (cards []recordedCard) {
	for line := range bytes.Lines(fixture.Read(t, recordedFile)) {
		var card recordedCard
		if err := json.Unmarshal(line, &card); err != nil {
			t.Fatal(err)
		}
		cards = append(cards, card)
	}
	return cards
}

func TestTheProfilesDoWhatTheRealClientsDid(t *testing.T) {
	a := agreement{misses: map[string][]string{}}
	for _, recorded := range recordedCards(t) {
		card := fixture.Parse(t, recorded.Text)
		for _, r := range recorded.Results {
			for _, client := range r.Clients {
				want := row{recorded.Name, client, r.Outcome, r.URL, r.Binding, r.Version, r.Requirements, r.Error}
				a.compare(want, replay(t, card, client))
			}
		}
	}
	if a.rows < 8000 {
		t.Errorf("only %d rows were compared", a.rows)
	}
	var differences strings.Builder
	for _, aspect := range slices.Sorted(maps.Keys(a.misses)) {
		fmt.Fprintf(&differences, "# %s\n%s\n", aspect, strings.Join(a.misses[aspect], "\n"))
	}
	fixture.Golden(t, "testdata/clients/differences.txt", differences.String())
	if len(a.misses["connecting"])+len(a.misses["address"])+len(a.misses["protocol"]) > 0 {
		t.Errorf("a profile calls something else than its client did:\n%s", &differences)
	}
}
