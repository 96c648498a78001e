package sdk

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// A symptom is one failure that SDKs and runtimes word in several ways.
type symptom struct {
	signs  []string // templates, of which a text must hold one in full
	next   string   // the command that tells the causes apart, if there is one
	causes []Cause  // the likeliest first
}

func anyOf(signs ...string) []string { return signs }

// These are the next steps that several errors share.
const (
	byChecking  = "cardscope check CARD finds the place in your card, and shows what the other clients do with it."
	byProbing   = "cardscope probe URL follows each client to the agent, and names the cause where one fails."
	bySending   = "cardscope probe URL --send hello shows what the agent answers, and what each client makes of it."
	byVerifying = "cardscope verify CARD --keys FILE says whether a signature holds, and which SDKs accept it."
)

// flawCause returns the usual cause of a flaw in a reply, as sentences.
func flawCause(kind model.FlawKind) Cause {
	usual := CauseOf(kind)
	return Cause{Why: sentence(usual.Why), Fix: sentence(usual.Fix)}
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }
