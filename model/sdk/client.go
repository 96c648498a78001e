package sdk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Client is one official SDK at one version, with its options.
type Client struct {
	Name       string // as in "go-2.7.0+compat"
	Family     string // as in "go"
	Generation schema.Generation
	// Current is set for the five clients of each generation that verdicts count.
	Current bool
	// Ran is false for a client that is known only from its source. Every output must then say "not run".
	Ran bool
	// Newer is the latest release that is known in the client's generation. It is zero if that is the client's own.
	Newer Release
	// Pinned is set by [Select] for the whole name of a release with faults that are mended since. Those then count.
	Pinned bool

	// These are its profile. They are pointers, so that clients can be compared.
	http      *httpBehavior // nil if its requests are not known
	parser    *parser
	chooser   *chooser
	messaging *messaging // nil if it has never been run on replies
}

// Clients lists every client: first those of 0.3, then those of 1.0, and in each generation the current ones first.
func Clients() []Client { return slices.Clone(clients) }

// Select returns the clients that a word names: "all" for the current ones, a whole name, or the start of a name.
// The start of a name, such as "python" or "go-2", gives the newest match without options in each generation.
func Select(word string) ([]Client, error) {
	word = strings.ToLower(strings.TrimSpace(word))
	if word == "all" {
		return slices.DeleteFunc(Clients(), func(c Client) bool { return !c.Current }), nil
	}
	if i := slices.IndexFunc(clients, func(c Client) bool { return c.Name == word }); i >= 0 {
		named := clients[i]
		named.Pinned = len(named.parser.mended) > 0
		return []Client{named}, nil
	}
	var selected []Client
	for _, generation := range schema.Generations() {
		matches := func(c Client) bool { return c.Generation == generation && c.startsWith(word) }
		newest := slices.IndexFunc(clients, matches)
		if newest >= 0 {
			selected = append(selected, clients[newest])
		}
	}
	if selected == nil {
		return nil, &model.Error{
			Message: fmt.Sprintf("there is no client %s", phrase.Quote(word)),
			Hint:    "the clients are " + strings.Join(Names(clients), ", "),
		}
	}
	return selected, nil
}

// startsWith reports whether the client has no options, and its name starts with the word.
func (c Client) startsWith(word string) bool {
	return word != "" && strings.HasPrefix(c.Name, word) && !c.hasOptions()
}

func (c Client) hasOptions() bool { return strings.Contains(c.Name, "+") }

// Names returns the name of each client.
func Names(clients []Client) []string {
	names := make([]string, len(clients))
	for i, client := range clients {
		names[i] = client.Name
	}
	return names
}
