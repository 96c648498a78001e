package ui

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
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
	if got := string(fixture.Read(t, path)); got != want {
		t.Fatalf("the file has:\n%q\nwant:\n%q", got, want)
	}
}

func TestFindingsPreviewsAFixAndTheLinesAroundOtherFindings(t *testing.T) {
	d := explore(t, cardFile(t, ferry)).keys("4").at("fix", "preferred-transport")
	d.sees("1 can be fixed (A)", "With this fix: 0.3 ! 3 of 5 → ✓ 5 of 5", "+  6 │ "+transportLine, `5 │   "url"`)
	d.lacks(unsavedMark).keys("j").sees("> 1 │ {", `"name": "Ferry Agent"`).lacks("With this fix")
	d.keys("a").sees("no fix is under the cursor").lacks(unsavedMark)
}

func TestEveryScreenFollowsAFixAndItsUndoing(t *testing.T) {
	d := explore(t, cardFile(t, ferry)).resize(120, 50).keys("0 2 3 1 4 a")
	d.sees(unsavedMark, "0.3 ✓ 5 of 5", "gained go-0.3.15, dotnet-0.3.4").lacks("can be fixed")
	d.keys("0").at("go-0.3.15", "calls JSONRPC")
	d.keys("2").sees(`"JSONRPC"`)
	d.keys("1 / preferredTransport enter").at("●", `"JSONRPC"`)
	d.keys("u").sees("as it was loaded", "0.3 ! 3 of 5").lacks(unsavedMark).lacks(`"JSONRPC"`)
	d.keys("4").sees("1 can be fixed").keys("u").sees("no fix to undo")
}

func TestClientsAppliesTheFixForTheSelectedClient(t *testing.T) {
	d := explore(t, cardFile(t, ferry)).keys("0").at("go-0.3.15", "✗").sees("a fix")
	d.keys("a").at("go-0.3.15").sees("go-0.3.15 gets through", "0.3 ✓ 5 of 5")
}

func TestAnUnsafeFixShowsItsDoubtAndTakesAYes(t *testing.T) {
	card := ferryWith(`InputModes": ["text/plain"]`, `InputModes": ["text"]`)
	d := explore(t, cardFile(t, card)).keys("4 A").sees("fixed 1 finding").keys("A").sees("no fix is safe")
	d.keys("s / defaultInputModes enter").at("unsafe").keys("j k").sees("not safe: ", `-  9 │`, `+  9 │`)
	d.keys("a").sees("is not safe. Apply it?", `["text/plain"]`).at("No").keys("enter").lacks(unsavedMark)
	d.keys("a j enter").sees(unsavedMark).lacks("unsafe")
}

func TestASignedCardIsToldWhyNoFixIsSafe(t *testing.T) {
	d := explore(t, cardFile(t, signedFerry())).keys("4 / preferred-transport enter").at("unsafe").lacks("can be fixed")
	d.sees("not safe: ", "signature").keys("A").sees("no fix is safe", "sign").lacks(unsavedMark)
}

func TestPreviewsAreMaskedAndTheSavedFileIsNot(t *testing.T) {
	for _, card := range []string{ferry, strings.ReplaceAll(ferry, "\n", "")} {
		file := cardFile(t, strings.Replace(card, "https://", "https://pilot:hunter22@", 1))
		d := explore(t, file).keys("4 / preferred-transport enter").sees(transportLine, `│   "url"`).lacks("hunter22")
		d.keys("z").sees(transportLine).lacks("hunter22").keys("esc a s").sees("the file holds a secret")
		if !strings.Contains(string(fixture.Read(t, file)), "pilot:hunter22@") {
			t.Error("the saved file has lost the card's own bytes")
		}
	}
}

func TestAQuestionTakesAValueAndRefusesAUselessOne(t *testing.T) {
	file := cardFile(t, strings.Replace(fixedFerry(), "ferry.example.com", "0.0.0.0", 1))
	d := explore(t, file).keys("4").at("asks", "wildcard-address").sees("a asks: ", `> 5 │   "url"`)
	d.keys("a http://0.0.0.0:1 enter").sees("is a wildcard").lacks(unsavedMark)
	d.keys("ctrl+u https://ferry.example.com/a2a enter").sees("0.3 ✓ 5 of 5").keys("s")
	expectContent(t, file, fixedFerry())
}

func TestAQuestionOffersWhatAProbeSaw(t *testing.T) {
	card := strings.Replace(fixture.Example(t, "tide"), `"0.3.0"`, `"1.0"`, 1)
	agent := fixture.Serve(t, map[string]string{"": card})
	d := explore(t, agent.URL).keys("5 p 4 / mislabelled-version enter a").sees("The probe saw 0.3").at("0.3")
	d.keys("enter").sees(unsavedMark, "your edit is not on the server").lacks("mislabelled-version :")
	d.keys("5").sees("probed: ").keys("u").lacks("your edit").sees("probed: ")
}

func TestSavingWorksOnEveryScreenAndCanBeUndone(t *testing.T) {
	for _, key := range []string{"0", "1", "2", "4"} {
		file := cardFile(t, ferry)
		d := explore(t, file).keys(key + " s").sees("nothing to save").keys("A")
		expectContent(t, file, ferry)
		d.keys("s").sees("saved ").lacks(unsavedMark)
		expectContent(t, file, fixedFerry())
		d.keys("u").sees(unsavedMark).keys("s").lacks(unsavedMark)
		expectContent(t, file, ferry)
	}
}

func TestSavingAsksBeforeItReplacesAnotherEdit(t *testing.T) {
	file := cardFile(t, ferry)
	d := explore(t, file).keys("A")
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
		d.keys("A s").sees("save as: agent-card.json").keys("ctrl+u " + file + " enter").lacks(unsavedMark)
		if saved := string(fixture.Read(t, file)); !strings.Contains(saved, want) {
			t.Errorf("%s was saved without its fix:\n%s", source, saved)
		}
		if !d.keys("q").quit {
			t.Errorf("%s: q asks although the card is saved", source)
		}
	}
}

func TestAFailedSaveLeavesTheFixesUnsaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "no-such-folder", "card.json")
	explore(t, "example:messy").keys("A s ctrl+u "+file+" enter").sees(notSaved, unsavedMark)
}

func TestUnsavedFixesAreDroppedOnlyAfterAYes(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": ferryWith("Ferry Agent", "Other Agent"), "1.0": ferry})
	for _, c := range []struct{ keys, source, question, afterYes string }{
		{"r", "", "reload", "reloaded"},
		{"esc", "", "close the card", "back to"},
		{"o example:tide enter", "", "open the other card", "Tide Agent"},
		{"V", agent.URL, "open the other card", "Other Agent"},
		{"r", agent.URL, "reload", "reloaded"},
		{"v", "", "edit the file", ""},
		{"i", agent.URL, "log in", ""},
		{"q", "", "quit", ""},
		{"ctrl+c", "", "quit", ""},
	} {
		t.Run(c.keys, func(t *testing.T) {
			if c.source == "" {
				c.source = cardFile(t, ferry)
			}
			d := explore(t, c.source).keys("A " + c.keys).sees("drop the unsaved fixes and " + c.question + "?")
			if d.keys("enter").sees(unsavedMark).quit {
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
	d := explore(t, agent.URL).keys("4 j").at("fix").sees("With this fix: each current client gets as far as before")
	d.keys("a").sees(unsavedMark, "0.3 ! 3 of 5").lacks("gained")
}

func TestAnAnswerThatVoidsASignatureTakesAYes(t *testing.T) {
	card := strings.Replace(signedFerry(), "ferry.example.com", "0.0.0.0", 1)
	d := explore(t, cardFile(t, card)).keys("4").at("wildcard-address").keys("a https://ferry.example.com enter")
	d.sees("is not safe. Apply it?", "signature").at("No").keys("j enter").sees(unsavedMark)
}

func TestInTheTourALetterAnswersOnlyAnOpenQuestion(t *testing.T) {
	d := drive(t, Options{Lesson: 2}).keys("a").sees("✗ No")
	d.keys("a").sees("no fix is under the cursor", "✗ No").keys("d").sees("The definition on the left")
}

func TestAProbesFindingTakesTheVersionThatItSaw(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")})
	d := explore(t, agent.URL).keys("5 p").at("false-version").keys("a").sees("The probe saw 0.3").at("0.3")
	d.keys("enter").sees("would do worse").keys("j enter").sees(unsavedMark, "0.3 ✓ ")
}

func TestAClosedCardComesBackWithoutItsDroppedFixes(t *testing.T) {
	explore(t, cardFile(t, ferry)).keys("A esc y enter").sees("0.3 ! 3 of 5").lacks(unsavedMark)
}

func TestAWatchedChangeWaitsWhileFixesAreUnsaved(t *testing.T) {
	file := cardFile(t, ferry)
	d := drive(t, Options{Sources: []string{file}, Watch: true}).awaits("Ferry Agent").keys("A").awaits(unsavedMark)
	write(t, file, ferryWith("Ferry Agent", "Barge Agent"))
	d.awaits("your unsaved fixes are kept").sees("Ferry Agent", "0.3 ✓ 5 of 5")
	d.keys("r").awaits("drop the unsaved fixes").keys("y").awaits("Barge Agent").lacks(unsavedMark).lacks("are kept")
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
	moves := []string{"j", "j j", "k", "a", "a", "a", "a", "A", "u", "s", "0", "4"}
	edited := 0
	for seed := range 2 * len(cards) * len(savedAs) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		input := savedAs[seed%len(savedAs)](cards[seed/len(savedAs)%len(cards)])
		file := cardFile(t, input)
		d := explore(t, file).keys("4")
		card := d.top().(*openCard)
		for range 12 {
			d.keys(moves[random.IntN(len(moves))])
			if d.covered() { // an unsafe fix gets a yes, and a question its second suggestion
				d.keys("j enter")
			}
			for d.covered() || d.prompt != nil {
				d.keys("esc")
			}
		}
		if string(fix.Bytes(card.subject.Card.Card)) != input {
			edited++
		}
		for card.subject.Edited() {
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
