package profile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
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
	at := slices.IndexFunc(Profiles, func(p Profile) bool { return p.Name == name })
	if at < 0 {
		t.Fatalf("there is no profile %s", name)
	}
	profile := &Profiles[at]
	r := run{subject: newSubject(card, nil)}
	r.refines = false
	if all {
		return r.start(profile, profile.shipped())
	}
	return r.start(profile, profile.enabled)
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
		check("requirements", got.Authentication, inWords(want.requirements))
	}
	if want.error != "" {
		a.errors++
		printed := ""
		if len(got.Harms) > 0 {
			printed = got.Harms[0].Error
		}
		printed = comparable(printed)
		wanted := comparable(want.error)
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

// comparable evens out what the record does not keep: spacing, the order of Go's keys, and a repeated cause.
func comparable(printed string) string {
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
