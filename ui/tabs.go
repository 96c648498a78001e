package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/bytesscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/comparescreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/convertscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/deployment"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/signatures"
)

// A tab is one of an open card's screens.
type tab struct {
	key   string
	title screen.Tab
	doing string // stands beside the spinner while the screen is brought up to date
	open  func(Options) screen.CardScreen
	// missing says why a card does not have this screen, or returns "". It is nil if every card has the screen.
	missing func(screen.Subject) string
	// followsStage is set if the screen shows the card as it stands at the user's conversion step.
	followsStage bool
}

// tabs lists the screens in the order of the header. A new screen needs one entry here.
var tabs = []*tab{
	{
		key:          "0",
		title:        screen.Clients,
		doing:        "listing the clients",
		open:         func(Options) screen.CardScreen { return new(clients.Screen) },
		followsStage: true,
	},
	{
		key:          "1",
		title:        screen.Fields,
		doing:        "reading the fields",
		open:         func(Options) screen.CardScreen { return new(fields.Screen) },
		followsStage: true,
	},
	{
		key:          "2",
		title:        screen.Bytes,
		doing:        "reading the bytes",
		open:         func(Options) screen.CardScreen { return new(bytesscreen.Screen) },
		followsStage: true,
	},
	{
		key:   "3",
		title: screen.Convert,
		doing: "converting",
		open:  func(Options) screen.CardScreen { return new(convertscreen.Screen) },
	},
	{
		key:   "4",
		title: screen.Findings,
		doing: "listing the findings",
		open:  func(Options) screen.CardScreen { return findings.New(clients.Effect) },
	},
	{
		key:   "5",
		title: screen.Deployment,
		doing: "listing the requests",
		open:  func(Options) screen.CardScreen { return deployment.New() },
		missing: func(subject screen.Subject) string {
			return unless(subject.Card.Trail != nil, "Deployment is for a card from the network: o opens a URL")
		},
	},
	{
		key:   "6",
		title: screen.Signatures,
		doing: "listing the signatures",
		open:  func(options Options) screen.CardScreen { return signatures.New(options.Load) },
		missing: func(subject screen.Subject) string {
			return unless(subject.Signatures.Signed(), "this card has no signatures")
		},
	},
	{
		key:   "7",
		title: screen.Comparison,
		doing: "comparing",
		open:  func(Options) screen.CardScreen { return new(comparescreen.Screen) },
		missing: func(subject screen.Subject) string {
			return unless(subject.Older != nil, "Compare needs a second card: C opens one")
		},
	},
}

// unless returns the reason why a screen is missing, or "" if the screen is present.
func unless(present bool, reason string) string {
	if present {
		return ""
	}
	return reason
}

func tabTitled(title screen.Tab) *tab {
	return tabs[slices.IndexFunc(tabs, func(t *tab) bool { return t.title == title })]
}

// whyMissing says why a card does not have this screen, or returns "" if it does.
func (t *tab) whyMissing(subject screen.Subject) string {
	if t.missing == nil {
		return ""
	}
	return t.missing(subject)
}

// tabsOf lists the screens that a card has.
func tabsOf(subject screen.Subject) []*tab {
	return slices.DeleteFunc(slices.Clone(tabs), func(t *tab) bool { return t.whyMissing(subject) != "" })
}
