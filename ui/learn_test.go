package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/tour"
)

const endOfTrack = "That was the end of this track"

// walkTrack presses space through a whole track, and calls visit on each of its screens.
func walkTrack(t *testing.T, name string, visit func(*driver)) {
	t.Helper()
	const mostScreens = 18
	d := drive(t, Options{Track: name})
	for screens := 0; d.touring(); screens++ {
		if screens == mostScreens {
			t.Fatalf("the track has more than %d screens:\n%s", mostScreens, d.View())
		}
		visit(d)
		d.keys("space")
		if strings.Contains(d.View(), "The message, as text") {
			d.keys("enter y")
		}
	}
	d.sees(endOfTrack)
}

// fits checks that the narration has its five lines and no more, and that its heading is whole.
func (d *driver) fits() *driver {
	d.t.Helper()
	lines := strings.Split(d.View(), "\n")
	ends := strings.HasPrefix(lines[5], "╭") || strings.Contains(lines[5], "Fields")
	if !ends || strings.Contains(lines[0], "…") {
		d.t.Errorf("the narration does not fit:\n%s", d.View())
	}
	return d
}

// lesson goes to the lesson that is so many places after the current one.
func (d *driver) lesson(later int) *driver {
	return d.menu("another lesson").keys(strings.Repeat("down ", later) + "enter")
}

func TestEveryScreenOfEveryTrackFits(t *testing.T) {
	for _, track := range tour.Tracks() {
		t.Run(track.Name, func(t *testing.T) {
			var frames []string
			walkTrack(t, track.Name, func(d *driver) {
				frame := d.fits().View()
				// Only the strip is kept above a server's changing port, and above a recipe.
				if track.Name == "debugging" || strings.Contains(frame, "Recipe for") || strings.Contains(frame, "Prove that") {
					frame = strings.Join(strings.Split(frame, "\n")[:5], "\n")
				}
				frames = append(frames, frame)
			})
			fixture.Golden(t, "testdata/screens/tour-"+track.Name+".txt", strings.Join(frames, "\n\n")+"\n")
		})
	}
}

// tourQuestions has every question of the tour: the keys that lead to it, and the right answer.
var tourQuestions = []struct {
	track, before string
	right, answer string
	task          string // the key that has to be pressed before the verdict
	giveaway      string // shows after the verdict, and must not show before the guess
}{
	{"numbers", ": lesson enter down enter", "d", "it fails", "", "v1.0.1 fails"},
	{"numbers", ": lesson enter down down enter", "c", "it misreads it", "", `icon is now "JSONRPC"`},
	{"numbers", ": lesson enter down down down enter", "b", "it drops it", "", "v1.0.1 drops"},
	{"numbers", ": lesson enter down down down down enter", "c", "it misreads it", "", "v0.3.0 misreads"},
	{"migrating", "", "a", "only Python", "", "speaking 0.3"},
	{"migrating", ": lesson enter down enter space", "b", "it sends nothing", "", "only under"},
	{"debugging", ": lesson enter down enter", "c", "A cache still serves an old card", "p", "live-cache"},
	{"debugging", ": lesson enter down down enter", "a", "A proxy drops the A2A-Version header", "p", "live-proxy"},
	{"debugging", ": lesson enter down down down enter", "d", "This client looks elsewhere for the card", "p", "live-hidden"},
	{"debugging", ": lesson enter down down down down enter", "b", "The address in the card has a wrong path", "p", "live-path"},
}

func TestTheProgramMarksEachGuess(t *testing.T) {
	for _, q := range tourQuestions {
		t.Run(q.track+" "+q.answer, func(t *testing.T) {
			d := drive(t, Options{Track: q.track}).keys(q.before)
			d.sees(" a  ", " b  ", " c  ", q.answer).lacks(q.giveaway).lacks("As protobuf")
			d.keys(q.right).fits().keys(q.task).fits().says("✓ Yes: " + q.answer).sees(q.giveaway)

			wrong := "a"
			if q.right == wrong {
				wrong = "b"
			}
			d = drive(t, Options{Track: q.track}).keys(q.before)
			d.keys(wrong).fits().keys(q.task).fits().says("✗ No. The answer: " + q.answer)
		})
	}
}

func TestEveryQuestionHasAnExpectedAnswer(t *testing.T) {
	asked := 0
	for _, track := range tour.Tracks() {
		walkTrack(t, track.Name, func(d *driver) {
			if d.top().Actions()[0].Key.Matches("a") {
				asked++
			}
		})
	}
	if asked != len(tourQuestions) {
		t.Errorf("the tour asks %d questions, and the test knows %d", asked, len(tourQuestions))
	}
}

func TestTheLearnerAppliesAFixAndWritesNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	d := drive(t, Options{Track: "migrating"}).lesson(2).says("Press f").at("JS", "!")
	d.keys("f").says("Now 5 of the 5", "up from 1").sees("1.0  all five")
	d.keys("u").says("Press f").keys("f space").sees("[3 Convert]").lacks("unsaved")
	walkTrack(t, "migrating", func(*driver) {})
	if written, err := os.ReadDir(folder); err != nil || len(written) > 0 {
		t.Errorf("the tour wrote %v: %v", written, err)
	}
}

func TestMigratingEndsWithAMessageAndNeverShowsBytes(t *testing.T) {
	var last string
	walkTrack(t, "migrating", func(d *driver) { last = d.lacks("[2 Bytes]").View() })
	if !strings.Contains(last, "--send hello") {
		t.Errorf("the track ends on:\n%s", last)
	}
}

func TestSpaceDoesATaskFromAnyScreen(t *testing.T) {
	drive(t, Options{Track: "debugging"}).keys("3 space").sees("[5 Clients]", "card call").says("5 of 5", "4 of 4")
	drive(t, Options{Track: "migrating"}).lesson(2).keys("g 1 space").sees("[5 Clients]").says("Now 5 of the 5")
}

func TestAVerdictWaitsForTheProbe(t *testing.T) {
	d := drive(t, Options{Track: "debugging"}).lesson(1)
	d.keys("a").says("Your guess: Nobody").lacks("card call").lacks("✗ No").lacks("live-cache")
	d.keys("p").says("✗ No")
}

// The errors are those that @a2a-js/sdk 1.3.0 printed against the same practice deployments.
func TestEachIncidentShowsTheRealClientsError(t *testing.T) {
	d := driveAt(t, Options{Track: "debugging"}, 120, 24)
	d.lesson(1).sees("Error: No compatible transport found, available transports: JSONRPC,HTTP+JSON")
	d.lesson(1).sees("RequestMalformedError: Method not found: GetTask")
	d.lesson(1).sees("Error: Failed to fetch Agent Card from ", "/agents/.well-known/agent-card.json: 404")
	d.lesson(1).sees("Error: HTTP error for GetTask! Status: 404 Not Found. Response: 404 page not found")
}

func TestANumberOpensTheLessonOfTheRelease(t *testing.T) {
	released := []string{
		"Names against numbers", "Field 3, once the URL", "Field 14, once the transport", "Field 13, once a flag",
		"The other direction", "Security changes shape", "optional, and signing", "A card is not a server",
	}
	if !slices.Equal(tour.Titles(), released) {
		t.Errorf("the numbered lessons are %q", tour.Titles())
	}
	for index, title := range released {
		drive(t, Options{Lesson: index + 1}).sees(title)
	}
}

func TestAnUnknownTrackOrLessonIsAnError(t *testing.T) {
	for _, options := range []Options{{Track: "bytes"}, {Lesson: 9}, {Lesson: -1}} {
		if err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "numbers, migrating") {
			t.Errorf("%+v gave %v", options, err)
		}
	}
}

func TestTheMenuExplainsEachTrack(t *testing.T) {
	d := drive(t, Options{Tour: true}).at("Field numbers").says("gRPC", "own an agent", "cannot reach")
	d.keys("esc").sees("Type a path")
	drive(t, Options{Tour: true}).keys("down enter").sees("Who can still call?")
}

func TestTheEndOfATrackOffersTheOthers(t *testing.T) {
	d := drive(t, Options{Lesson: 7}).keys("space space").sees(endOfTrack, "Field numbers ✓").at("Migrating")
	d.keys("esc").sees("[6 Signatures]").keys("space down enter").sees("A healthy agent")
	d.menu("another lesson").answers("End").sees("That was the tour", "Type a path")
}

func TestTheLearnerCanGoBackJumpLeaveAndReturn(t *testing.T) {
	d := drive(t, Options{Lesson: 2}).keys("backspace").sees("Names against numbers")
	d.menu("another lesson").answers("another track").answers("Migrating").lesson(3).sees("A card is not a server")
	d.keys("esc").lacks("Migrating a card").keys("1 j j").sees("[1 Fields]")
	d.menu("Take the tour").sees("A card is not a server", "[3 Convert]")
	d = drive(t, Options{Track: "migrating"}).keys("esc").sees("[5 Clients]")
	d.menu("Take the tour").sees("only Python").lacks("[5 Clients]")
}

func TestTheTourGivesBackTheCardThatWasOpen(t *testing.T) {
	d := explore(t, "example:legacy").menu("Take the tour").keys("enter").sees("Names against numbers")
	d.menu("another lesson").answers("End").sees("Ferry Times")
}

func TestRandomKeysInEveryTrack(t *testing.T) {
	keys := strings.Fields("space space space space backspace a b c d p u f F r enter esc j j k 1 3 4 5 x ? n")
	for _, track := range tour.Tracks() {
		t.Run(track.Name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(2026, uint64(len(track.Name))))
			d := drive(t, Options{Track: track.Name})
			for step := range 600 {
				if len(d.places) == 1 { // there the letters would be taken for a source
					d = drive(t, Options{Track: track.Name})
				}
				if random.IntN(20) == 0 {
					d.resize(random.IntN(130), random.IntN(40))
				}
				key := keys[random.IntN(len(keys))]
				d.keys(key).sound(fmt.Sprintf("key %d, %s", step, key))
			}
		})
	}
}
