// Package replies_test gives the official Go and JS clients, and a probe, the same randomly changed replies.
//
// correct_test.go writes correct replies, mutant_test.go changes them, and agent_test.go serves them.
package replies_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

var (
	firstSeed = flag.Int("seed", 0, "the first seed")
	seedCount = flag.Int("seeds", 1200, "how many seeds to try, each with a plain and a streamed reply")
)

// clientsOf lists the real clients that speak a protocol.
func clientsOf(p protocol) []string {
	switch {
	case p.generation == schema.Gen10:
		return []string{"js-1.3.0", "go-2.7.0", "js-1.3.0+compat", "go-2.7.0+compat"}
	case p.binding == rest:
		return []string{"js-0.3.14", "js-1.3.0+compat", "go-2.7.0+compat"}
	}
	return []string{"js-0.3.14", "go-0.3.15", "js-1.3.0+compat", "go-2.7.0+compat"}
}

// A comparison is what one client made of one reply, and what the probe said of that.
type comparison struct {
	seed     int
	streamed bool
	client   string
	said     *sdk.Answer
	seen     live.Reply
}

func (c comparison) real() sdk.Hearing { return c.seen.Hearing(answerWord) }

func (c comparison) String() string {
	cause := "no flaw"
	if c.said.Flaw != nil {
		cause = c.said.Flaw.Message
	}
	return fmt.Sprintf("seed %d: %s is said to be %s (%s), and is really %s %+v\n%s",
		c.seed, c.client, c.said.Hearing, cause, c.real(), c.seen, newMutant(c.seed, c.streamed))
}

func TestAProbeHearsAChangedReplyAsEachRealClientDoes(t *testing.T) {
	// A wrong answer may be any but "ok". These are shares of all comparisons.
	const (
		mostWrong       = 0.02
		mostUnconfirmed = 0.02
	)
	comparisons := compareAll(t)
	var wrong, unconfirmed, falselyOK int
	reals := map[sdk.Hearing]int{}
	for _, c := range comparisons {
		reals[c.real()]++
		switch c.said.Hearing {
		case c.real():
		case sdk.Hears:
			falselyOK++
			t.Error(c)
		case sdk.MayNotHear:
			unconfirmed++
			t.Log(c)
		default:
			wrong++
			t.Log(c)
		}
	}
	total := float64(len(comparisons))
	t.Logf("of %d comparisons, which are really %v, %d are falsely ok, %d otherwise wrong and %d unconfirmed",
		len(comparisons), reals, falselyOK, wrong, unconfirmed)
	if float64(wrong) > mostWrong*total || float64(unconfirmed) > mostUnconfirmed*total {
		t.Errorf("%d are wrong and %d unconfirmed, which is too many", wrong, unconfirmed)
	}
}

// compareAll tries every seed. A probe pauses after a bad reply, so many run at once.
func compareAll(t *testing.T) (all []comparison) {
	const workersPerProtocol = 8
	caller := live.StartCaller(t)
	urls := map[protocol]string{}
	for _, p := range protocols {
		urls[p] = serve(t, p)
	}
	bySeed := make([][]comparison, *seedCount)
	stride := workersPerProtocol * len(protocols)
	var workers sync.WaitGroup
	for worker := range stride {
		workers.Go(func() {
			url := urls[protocolOf(*firstSeed+worker)]
			t.Run(fmt.Sprint("worker ", worker), func(t *testing.T) {
				probed := probeOf(t, url)
				for i := worker; i < *seedCount; i += stride {
					bySeed[i] = compare(t, *firstSeed+i, probed, caller, url)
				}
			})
		})
	}
	workers.Wait()
	return slices.Concat(bySeed...)
}

func probeOf(t *testing.T, url string) *probe.Result {
	t.Helper()
	source, err := load.Card(t.Context(), url, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	probed, err := probe.Run(t.Context(), source, probe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return probed
}

func compare(t *testing.T, seed int, probed *probe.Result, caller *live.Caller, url string) (all []comparison) {
	t.Helper()
	sent, err := probed.Send(t.Context(), askFor(seed), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, client := range clientsOf(protocolOf(seed)) {
		i := slices.IndexFunc(sent.Report.SDKs, func(r sdk.Result) bool { return r.Client.Name == client })
		said := sent.Report.SDKs[i].Best()
		if said.Send == nil || said.Stream == nil {
			t.Fatalf("seed %d: the probe sent no message for %s, which %s", seed, client, said.Why)
		}
		plan := live.Plan{Client: client, URL: url, Content: askFor(seed), Calls: []live.Call{live.Send, live.Stream}}
		seen := caller.Converse(t, plan)
		if seen.Error != "" {
			t.Fatalf("seed %d: %s cannot call the agent: %s", seed, client, strings.TrimSpace(seen.Error))
		}
		all = append(all,
			comparison{seed, false, client, said.Send, seen.Replies[0]},
			comparison{seed, true, client, said.Stream, seen.Replies[1]},
		)
	}
	return all
}
