package live_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random card")
	cardCount = flag.Uint64("cards", 2000, "how many random cards to try")
)

// maxReports bounds the output, since one fault in a profile shows on many cards.
const maxReports = 20

func TestProfilesAgreeWithTheClients(t *testing.T) {
	runner := live.Start(t)
	outcomes := map[sdk.Outcome]int{}
	reports := 0
	for seed := *firstSeed; seed < *firstSeed+*cardCount && reports < maxReports; seed++ {
		card := random.New(seed)
		for _, pair := range runBoth(t, runner, card) {
			outcomes[pair.said.Outcome]++
			if pair.disagreement(t) != "" {
				reports++
				report(t, runner, pair)
			}
		}
	}
	t.Log(outcomes)
	for _, outcome := range []sdk.Outcome{
		sdk.OK, sdk.Untyped, sdk.LosesAuth, sdk.WrongVersion, sdk.BadURL, sdk.NoClient, sdk.Rejects,
	} {
		if outcomes[outcome] == 0 {
			t.Errorf("no card gave the outcome %s, so nothing was shown about it", outcome)
		}
	}
}

// A pair is what a profile says that a client does with a card, and what the client does.
type pair struct {
	card random.Card
	said sdk.Result
	seen live.Observation
}

func runBoth(t *testing.T, runner *live.Runner, card random.Card) []pair {
	t.Helper()
	results := sdk.Run(fixture.Parse(t, string(card.Bytes)), nil)
	var pairs []pair
	for _, seen := range runner.Run(t, card.Bytes) {
		i := slices.IndexFunc(results, func(r sdk.Result) bool { return r.Client.Name == seen.Client })
		if i < 0 {
			t.Fatalf("%s has no profile", seen.Client)
		}
		pairs = append(pairs, pair{card: card, said: results[i], seen: seen})
	}
	return pairs
}

// report shows a disagreement on the card with the fewest mutations that still has one.
func report(t *testing.T, runner *live.Runner, found pair) {
	t.Helper()
	found.card.Minimal(func(card random.Card) bool {
		for _, smaller := range runBoth(t, runner, card) {
			if smaller.seen.Client == found.seen.Client && smaller.disagreement(t) != "" {
				found = smaller
				return true
			}
		}
		return false
	})
	t.Errorf("%s: %s\n%v\n%s", found.seen.Client, found.disagreement(t), found.card, found.card.Bytes)
}

// disagreement returns "" if the profile is right.
func (p pair) disagreement(t *testing.T) string {
	if allowed := allowedOutcomes(p.card, p.seen); !slices.Contains(allowed, p.said.Outcome) {
		return fmt.Sprintf("the outcome is %s (%s %s), and should be one of %v: %+v",
			p.said.Outcome, p.said.Path, p.said.Why, allowed, p.seen)
	}
	saidCall := []string{p.said.URL, p.said.Binding, p.said.Version}
	seenCall := []string{p.seen.URL, p.seen.Binding, p.seen.Version}
	if !slices.Equal(saidCall, seenCall) {
		return fmt.Sprintf("the profile calls %q, and the client calls %q", saidCall, seenCall)
	}
	for name := range p.card.Security.Schemes {
		isSeen := p.seen.Connects() && strings.Contains(fmt.Sprint(p.seen.Requirements), name)
		if strings.Contains(p.said.Authentication, name) != isSeen {
			return fmt.Sprintf("the profile requires %q, and the client %v", p.said.Authentication, p.seen.Requirements)
		}
	}
	// A profile need not know the words of a failed call, which are the HTTP library's and not the SDK's.
	if p.seen.Connects() && p.said.Error == "" {
		return ""
	}
	if !live.CanPrint(t.Context(), p.seen, p.card.Bytes, p.isSaid) {
		return fmt.Sprintf("the profile's error is %q, and the client's is %q", p.said.Error, p.seen.Error)
	}
	return ""
}

// isSaid reports whether an error of the client is the one that the profile gives.
func (p pair) isSaid(message string) bool {
	if p.seen.Binding == "HTTP+JSON" {
		// The error of a call ends in the path of the operation, which a profile cannot know.
		return strings.HasPrefix(message, strings.TrimRight(p.said.Error, "/"))
	}
	// Go adds a line for each further interface that it fails to open.
	firstLine, _, _ := strings.Cut(message, "\n")
	return withSortedKeys(firstLine) == withSortedKeys(p.said.Error)
}

var listOfKeys = regexp.MustCompile(`: \[(.*)\]$`)

// withSortedKeys sorts the keys that end some errors of the Go clients, which list them in random order.
func withSortedKeys(message string) string {
	match := listOfKeys.FindStringSubmatch(message)
	if match == nil {
		return message
	}
	keys := strings.Split(match[1], " ")
	slices.Sort(keys)
	return fmt.Sprintf("%s: %v", strings.TrimSuffix(message, match[0]), keys)
}
