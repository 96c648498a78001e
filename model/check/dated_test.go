package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func reportOnFault(t *testing.T, name string) *check.Report {
	t.Helper()
	return check.Card(inputFor(fixture.Card(t, "testdata/faults/"+name)))
}

func TestAMendedFaultCountsOnlyForTheWholeNameOfTheOldRelease(t *testing.T) {
	report := reportOnFault(t, "empty-scopes.json")
	if verdict := report.Clients[1]; verdict.Verdict != check.Works || verdict.Tally.Through != 5 {
		t.Errorf("the verdict is %+v", verdict)
	}
	note := finding(t, report, "scopes-without-list")
	const mend = "rust-0.2.4 rejects the card, but that is mended by 0.4.2"
	if currentFamilies(note) != "" || !strings.Contains(note.Message, mend) {
		t.Errorf("the note hurts %q, and says %q", note.Clients, note.Message)
	}
	for word, want := range map[string]int{"rust": 0, "rust-0": 0, "go-2.7.0": 0, "rust-0.2.4": 1} {
		clients, err := sdk.Select(word)
		if err != nil {
			t.Fatal(err)
		}
		if got := report.Demanding([]schema.Generation{schema.Gen10}, clients); got.Count(check.Error) != want {
			t.Errorf("--for 1.0,%s gives %q", word, brief(got, check.Error))
		}
	}
}

func TestANewerVersionIsCalledNewer(t *testing.T) {
	for _, version := range []string{"1.1", "1.2", "1.10", "1.1.0", "1.1-rc1", "2.0", "12.3"} {
		newer := entry(home, "JSONRPC", version)
		for _, s := range []sample{v10(listing(newer, rpc10)), v10(listing(newer))} {
			var said string
			for _, f := range check.Card(s.input(t)).Findings {
				said += f.Message + "\n"
			}
			if !strings.Contains(said, "is newer than") || strings.Contains(said, "there is no A2A") {
				t.Errorf("%s is told:\n%s", version, said)
			}
		}
		if got := brief(check.Card(v10(listing(rpc10, newer)).input(t)), check.Warning); got != nil {
			t.Errorf("%s beside 1.0 gives %q", version, got)
		}
	}
	atURL := finding(t, check.Card(v03(`"protocolVersion":"2.0"`).input(t)), "unknown-version")
	if atURL.Severity != check.Warning || !strings.Contains(atURL.Message, "is newer than") || atURL.Question == nil {
		t.Errorf("a 0.3 layout with 2.0 gives %+v", atURL)
	}
}

func TestAnUnknownFieldOfANewerVersionIsNoMistake(t *testing.T) {
	report := reportOnFault(t, "with-1.1.json")
	keys := finding(t, report, "vendor-keys")
	if brief(report, check.Warning) != nil || !strings.Contains(keys.Message, "the newer A2A 1.1 may define") {
		t.Errorf("got %q, and %q", brief(report, check.Warning), keys.Message)
	}
	similar := v10(listing(entry(home, "JSONRPC", "1.2"), rpc10), `"capabilities":{"extendedAgentCards":true}`)
	for _, f := range check.Card(similar.input(t)).Findings {
		if f.Severity > check.Note || f.Repair != nil {
			t.Errorf("a key that resembles a known one gives the %s %q", f.Severity, f.Message)
		}
	}
}

func TestThePayloadOfOlderPythonAloneIsANote(t *testing.T) {
	if f := finding(t, reportOnFault(t, "signed-as-new-python.json"), "signature-forms"); f.Severity != check.Note {
		t.Errorf("got the %s %q", f.Severity, f.Message)
	}
}

func TestAnEditedAddressIsAskedAboutAndPutInEveryPlace(t *testing.T) {
	const edited, old, third = "https://new.example.com/a2a", "https://kettle.example.com/a2a", "kettle.example.com:443"
	question := finding(t, reportOnFault(t, "dual-url-edited.json"), "dual-mismatch").Question
	if question == nil || !slices.Equal(question.Suggestions, []string{edited, old}) {
		t.Fatalf("the question is %+v", question)
	}
	listed := []string{"/supportedInterfaces/0/url", "/supportedInterfaces/1/url"}
	for answer, want := range map[string][]string{edited: listed, old: {"/url"}, third: append(listed, "/url")} {
		if got := placesOf(t, question, answer); !slices.Equal(got, want) {
			t.Errorf("%s goes to %q, want %q", answer, got, want)
		}
	}
	if _, err := question.Answer("not an address"); err == nil {
		t.Error("any answer is taken")
	}
}

func TestAnEditedAddressLeavesOtherAddressesAlone(t *testing.T) {
	const edited = "https://new.example/a2a"
	card := dual(
		`"url":"`+edited+`"`,
		`"additionalInterfaces":[{"url":"`+home+`","transport":"JSONRPC"}]`,
		listing(entry(home+"/v1", "JSONRPC", "1.0"), rpc03),
	)
	question := finding(t, check.Card(card.input(t)), "dual-mismatch").Question
	want := []string{"/supportedInterfaces/1/url", "/additionalInterfaces/0/url"}
	if got := placesOf(t, question, edited); !slices.Equal(got, want) {
		t.Errorf("the answer goes to %q", got)
	}
}

// placesOf returns the paths that an answer edits.
func placesOf(t *testing.T, question *check.Question, answer string) (paths []string) {
	t.Helper()
	repair, err := question.Answer(answer)
	if err != nil {
		t.Fatal(model.MessageOf(err))
	}
	for _, e := range repair.Edits {
		paths = append(paths, e.Path)
	}
	return paths
}
