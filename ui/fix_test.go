package ui

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/card"
)

// ferry has one safe fix, which gains two clients.
const ferry = `{
  "name": "Ferry Agent",
  "description": "Tells when the next ferry leaves",
  "protocolVersion": "0.3.0",
  "url": "https://ferry.example.com/a2a",
  "version": "1.0.0",
  "capabilities": { "streaming": false },
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [
    { "id": "next", "name": "Next ferry", "description": "Gives the next departure.", "tags": ["ferry"] }
  ]
}
`

const (
	unsavedMark   = "● unsaved"
	transportLine = `  "preferredTransport": "JSONRPC",`
)

func ferryWith(oldAndNew ...string) string { return strings.NewReplacer(oldAndNew...).Replace(ferry) }

func fixedFerry() string { return ferryWith(`/a2a",`, `/a2a",`+"\n"+transportLine) }

func signedFerry() string {
	return ferryWith(`"skills"`, `"signatures": [{"protected": "eyJhbGciOiJFUzI1NiJ9", "signature": "AAAA"}], "skills"`)
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got := contentOf(t, path); got != want {
		t.Fatalf("the file has:\n%q\nwant:\n%q", got, want)
	}
}

func TestFindingsPreviewsAFixWithItsEffect(t *testing.T) {
	d := explore(t, cardFile(t, ferry)).keys("4").at("preferredTransport", "safe")
	d.says("press F to fix 1 finding", "This fix gains Go and .NET for 0.3.").sees("+ 6 │ " + transportLine)
	d.lacks(unsavedMark).keys("j").lacks("This fix").keys("f").sees("This row has no fix").lacks(unsavedMark)
}

func TestEveryScreenFollowsAFixAndItsUndoing(t *testing.T) {
	d := explore(t, cardFile(t, ferry)).resize(120, 50).keys("5 2 3 1 4 f")
	d.sees(unsavedMark, "Every 0.3 SDK can", "That gains Go and .NET for 0.3", "press s")
	d.keys("5").sees("all five")
	d.keys("2").sees(`"JSONRPC"`)
	d.keys("1").finds("preferredTransport").at("● JSONRPC")
	d.keys("u").sees("Undone", "except Go and .NET").lacks(unsavedMark).lacks("JSONRPC")
	d.keys("4").sees("to fix 1 finding").keys("u").sees("no fix to undo")
}

func TestClientsAppliesTheFixForTheSelectedClient(t *testing.T) {
	explore(t, cardFile(t, ferry)).keys("5").at("Go", "✗").sees("f fix").keys("f").sees("all five")
}

func TestARiskyFixShowsItsDoubtAndTakesAYes(t *testing.T) {
	risky := ferryWith(`InputModes": ["text/plain"]`, `InputModes": ["text"]`)
	d := explore(t, cardFile(t, risky)).keys("4 F").sees("Fixed 1 finding").keys("F").sees("No fix is safe")
	d.keys("s").finds("media type").at("risky").sees("It is risky, because", "-  9 │", "+  9 │")
	d.keys("f").sees("Apply this fix?", `["text/plain"]`).at("no").keys("enter").lacks(unsavedMark)
	d.keys("f y").sees(unsavedMark).lacks("risky")
}

func TestASignedCardIsToldWhyNoFixIsSafe(t *testing.T) {
	d := explore(t, cardFile(t, signedFerry())).keys("4").finds("preferredTransport").at("risky").lacks("press F")
	d.says("It is risky", "signature").keys("F").sees("No fix is safe", "sign").lacks(unsavedMark)
}

func TestAFixThatWouldDoHarmIsNotOffered(t *testing.T) {
	// Renaming the key would give "skills" an item that no client can read.
	start, _, _ := strings.Cut(ferry, `"skills"`)
	explore(t, cardFile(t, start+`"skill": [7]}`)).keys("4").at(`"skills"`).says("fix is not applied").lacks("f fix")
}

func TestPreviewsAreMaskedAndTheSavedFileIsNot(t *testing.T) {
	for _, content := range []string{ferry, strings.ReplaceAll(ferry, "\n", "")} {
		file := cardFile(t, strings.Replace(content, "https://", "https://pilot:hunter22@", 1))
		d := explore(t, file).keys("4").finds("preferredTransport").sees(transportLine, `"url"`).lacks("hunter22")
		d.keys("x G").sees(transportLine).lacks("hunter22").keys("esc f s").sees("The file holds a secret")
		if !strings.Contains(contentOf(t, file), "pilot:hunter22@") {
			t.Error("the saved file has lost the card's own bytes")
		}
	}
}

func TestAQuestionTakesAValueAndRefusesAUselessOne(t *testing.T) {
	file := cardFile(t, strings.Replace(fixedFerry(), "ferry.example.com", "0.0.0.0", 1))
	d := explore(t, file).keys("4").at("0.0.0.0", "your answer").sees(`> 5 │   "url"`)
	d.keys("f").answers("http://0.0.0.0:1").sees("is a wildcard").lacks(unsavedMark)
	d.answers("https://ferry.example.com/a2a").sees("Every 0.3 SDK can").keys("s")
	expectContent(t, file, fixedFerry())
}

func TestAQuestionOffersWhatAProbeSaw(t *testing.T) {
	mislabelled := strings.Replace(fixture.Example(t, "tide"), `"0.3.0"`, `"1.0"`, 1)
	agent := fixture.Serve(t, map[string]string{"": mislabelled})
	d := explore(t, agent.URL).keys("p 4").finds(`says "1.0"`).keys("f").says("The probe saw 0.3").at("0.3")
	d.keys("enter").sees(unsavedMark, "Your edit is not on the server", "use this card")
	d.keys("u").lacks("Your edit").sees("reach the agent")
}

func TestSavingWorksOnEveryScreenAndCanBeUndone(t *testing.T) {
	for _, key := range []string{"1", "2", "4", "5"} {
		file := cardFile(t, ferry)
		d := explore(t, file).keys(key + " s").sees("nothing to save").keys("F")
		expectContent(t, file, ferry)
		d.keys("s").sees("Saved ").lacks(unsavedMark)
		expectContent(t, file, fixedFerry())
		d.keys("u").sees(unsavedMark).keys("s").lacks(unsavedMark)
		expectContent(t, file, ferry)
	}
}

func TestSavingAsksBeforeItReplacesAnotherEdit(t *testing.T) {
	file := cardFile(t, ferry)
	d := explore(t, file).keys("F")
	theirs := ferryWith("Ferry Agent", "Barge Agent")
	write(t, file, theirs)
	d.keys("s").sees("has changed since it was read").keys("n").sees(unsavedMark)
	expectContent(t, file, theirs)
	d.keys("s y").lacks(unsavedMark)
	expectContent(t, file, fixedFerry())
}

func TestACardWithoutAFileIsSavedUnderAName(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": ferry})
	fixes := map[string]string{agent.URL: transportLine, load.Stdin: transportLine, "example:messy": `"JSONRPC"`}
	for source, want := range fixes {
		file := filepath.Join(t.TempDir(), "saved.json")
		d := drive(t, Options{Sources: []string{source}, Load: load.Options{Stdin: strings.NewReader(ferry)}})
		d.keys("F s").sees("Save as", "agent-card.json").answers(file).lacks(unsavedMark)
		if saved := contentOf(t, file); !strings.Contains(saved, want) {
			t.Errorf("%s was saved without its fix:\n%s", source, saved)
		}
		if !d.keys("q").quit {
			t.Errorf("%s: q asks although the card is saved", source)
		}
	}
}

func TestAFailedSaveLeavesTheFixesUnsaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "no-such-folder", "card.json")
	explore(t, "example:messy").keys("F s").answers(file).sees("Not saved", unsavedMark)
}

func TestUnsavedFixesAreDroppedOnlyAfterAYes(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": ferryWith("Ferry Agent", "Other Agent"), "1.0": ferry})
	for _, c := range []struct{ keys, source, question, afterYes string }{
		{"r", "", "reload", "Reloaded"},
		{"esc", "", "close the card", "back to"},
		{": folder enter example:tide enter", "", "open the other card", "Tide Agent"},
		{": generation enter", agent.URL, "open the other card", "Other Agent"},
		{": EDITOR enter", "", "edit the file", ""},
		{": log enter", agent.URL, "log in", ""},
		{"q", "", "quit", ""},
		{"ctrl+c", "", "quit", ""},
	} {
		t.Run(c.keys, func(t *testing.T) {
			d := explore(t, cmp.Or(c.source, cardFile(t, ferry))).keys("F " + c.keys)
			if d.sees("Drop the unsaved fixes, and " + c.question + "?").keys("enter").sees(unsavedMark).quit {
				t.Fatal("it quit without a yes")
			}
			if c.afterYes != "" {
				d.keys(c.keys + " y").sees(c.afterYes).lacks(unsavedMark)
			}
			if c.question == "quit" && !d.keys(c.keys+" y").quit {
				t.Error("it did not quit after a yes")
			}
		})
	}
}

func TestAPreviewPromisesNothingToClientsThatGetTheOtherCard(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": ferryWith("Ferry Agent", "Other Agent"), "1.0": ferry})
	d := explore(t, agent.URL).keys("4 j").at("safe").sees(transportLine).lacks("gains")
	d.keys("f").sees(unsavedMark, "except Go and .NET").lacks("gains")
}

func TestAnAnswerThatVoidsASignatureTakesAYes(t *testing.T) {
	wildcard := strings.Replace(signedFerry(), "ferry.example.com", "0.0.0.0", 1)
	d := explore(t, cardFile(t, wildcard)).keys("4").at("0.0.0.0").keys("f").answers("https://ferry.example.com")
	d.says("Apply this fix?", "signature").at("no").keys("y").sees(unsavedMark)
}

func TestAWatchedChangeWaitsWhileFixesAreUnsaved(t *testing.T) {
	file := cardFile(t, ferry)
	d := drive(t, Options{Sources: []string{file}, Watch: true}).awaits("Ferry Agent").keys("F").awaits(unsavedMark)
	write(t, file, ferryWith("Ferry Agent", "Barge Agent"))
	d.awaits("your unsaved fixes are kept").sees("Ferry Agent", "Every 0.3 SDK can")
	d.keys("r").awaits("Drop the unsaved fixes").keys("y").awaits("Reloaded").sees("Barge Agent").lacks("are kept")
}

func TestUndoGivesBackTheInputByteForByte(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	savedAs := []func(string) string{
		func(card string) string { return card },
		func(card string) string { return "\ufeff" + strings.ReplaceAll(card, "\n", "\r\n") },
		func(card string) string { return strings.ReplaceAll(card, "\n", "") },
		func(card string) string {
			encoded, _ := utf16.NewEncoder().String(strings.ReplaceAll(card, "  ", "\t"))
			return encoded
		},
	}
	cards := []string{
		ferry,
		fixture.Example(t, "messy"),
		fixture.Example(t, "legacy"),
		fixture.Example(t, "looks-open"),
	}
	moves := []string{"j", "j j", "k", "f", "f", "f", "f", "F", "u", "s", "5", "4"}
	edited := 0
	for seed := range 2 * len(cards) * len(savedAs) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		input := savedAs[seed%len(savedAs)](cards[seed/len(savedAs)%len(cards)])
		file := cardFile(t, input)
		d := explore(t, file).keys("4")
		open := d.top().(*card.Card)
		for range 12 {
			d.keys(moves[random.IntN(len(moves))])
			if d.prompt != nil { // an unsafe fix gets a yes, and a question its second suggestion
				d.keys("down enter")
			}
			for d.page != nil || d.prompt != nil {
				d.keys("esc")
			}
		}
		if string(fix.Bytes(open.Subject().Card.Card)) != input {
			edited++
		}
		for open.Subject().Edited() {
			d.keys("u")
		}
		d.keys("s").lacks(unsavedMark)
		if got, err := os.ReadFile(file); err != nil || string(got) != input {
			t.Fatalf("seed %d: %v: the file has:\n%q\nwant:\n%q", seed, err, got, input)
		}
	}
	if edited < len(cards)*len(savedAs) {
		t.Errorf("only %d runs had a fix to undo", edited)
	}
}
