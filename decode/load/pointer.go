package load

import (
	"context"
	"net/url"
	"os"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/practice"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A location is a source taken apart.
type location struct {
	address string   // the source without its pointer
	url     *url.URL // nil unless the address is on the network
	pointer string   // of the card in the input
	picks   bool     // the card at the pointer is wanted, even if it is not the only one or not the likeliest
	depth   int      // the number of links in catalogs that led here

	practice *practice.Deployment // nil unless the address names one, whose url is nil until it is started
}

// locate takes a source apart. It looks at the file system, but makes no request.
func locate(source string) (at location, err error) {
	at.address, at.pointer, at.picks = splitPointer(source)
	at.practice = deploymentAt(at.address)
	at.url, err = remote(at.address)
	return at, err
}

// name returns the address as it may be shown.
func (at location) name() string {
	if at.practice != nil {
		return at.address
	}
	return nameOf(at.address, at.url)
}

// nameOfCard returns the name of the card that an exchange got: its URL, unless that changes from run to run.
func (at location) nameOfCard(exchange *model.Exchange) string {
	if at.practice != nil {
		return at.address
	}
	return exchange.URL
}

// splitPointer cuts SOURCE#/pointer in two. A file's name may hold "#/" too, so the longest prefix that names an
// existing file is taken for the address.
func splitPointer(source string) (address, pointer string, found bool) {
	if !strings.Contains(source, "#") || exists(source) {
		return source, "", false
	}
	address = source
	for i := len(source) - 1; i > 0; i-- {
		startsPointer := source[i:] == "#" || strings.HasPrefix(source[i:], "#/")
		if !startsPointer {
			continue
		}
		address = source[:i]
		pointer = source[i+1:]
		if exists(address) {
			break
		}
	}
	return address, pointer, address != source
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// fragment returns what follows an address in the source of the card at a pointer.
func fragment(pointer string) string {
	if pointer == "" {
		return ""
	}
	return "#" + pointer
}

// one returns the card that the source points at, or else the only card.
func (in *input) one(ctx context.Context) (*Result, error) {
	found, err := in.pick()
	if err != nil {
		return nil, err
	}
	if !in.follows(found) {
		return in.result(ctx, found)
	}
	at, err := in.target(found.Link)
	if err != nil {
		return nil, named(err, in.Name+fragment(found.Pointer))
	}
	return open(ctx, at, in.optionsFor(at.url))
}

// pick is [input.one] before any link is followed.
func (in *input) pick() (decode.Found, error) {
	if !in.at.picks && len(in.cards) == 1 {
		return in.cards[0], nil
	}
	if !in.at.picks && in.at.pointer == "" {
		kind := "card"
		if card := in.cards[0].Card; card != nil && !card.Root.IsCard() {
			kind = "message"
		}
		failure := in.choices("this holds " + phrase.Count(len(in.cards), kind) + ", and one is needed")
		failure.Several = true
		return decode.Found{}, failure
	}
	spellings := []string{in.at.pointer}
	if unescaped, err := url.PathUnescape(in.at.pointer); err == nil && unescaped != in.at.pointer {
		spellings = append(spellings, unescaped) // as in the fragment of a URL
	}
	for _, pointer := range spellings {
		if found, ok := in.find(pointer); ok {
			return found, nil
		}
	}
	return decode.Found{}, in.choices("there is no single card at #" + in.at.pointer)
}

// find returns the card at a pointer. A pointer at an envelope means the card in it, and never the envelope.
func (in *input) find(pointer string) (decode.Found, bool) {
	var inside []decode.Found
	for _, found := range in.cards {
		if found.Pointer == pointer {
			return found, true
		}
		if model.Under(found.Pointer, pointer) {
			inside = append(inside, found)
		}
	}
	switch {
	case !in.at.picks || len(inside) > 1:
		return decode.Found{}, false
	case len(inside) == 1:
		return inside[0], true
	}
	return decode.Pick(in.data, in.options.Encoding, pointer)
}

// choices returns an error that lists the source of each card in the input.
func (in *input) choices(message string) *model.Error {
	failure := &model.Error{Source: in.Name, Message: message}
	failure.Details = in.at.sourcesOf(in.cards)
	failure.Hint = "give one of these as the source"
	if len(in.cards) == 1 {
		failure.Hint = "give that as the source"
	}
	if in.at.address == Stdin {
		failure.Hint += ", after -- so that it is not taken for a flag"
	}
	return failure
}

// sourcesOf lists the first of some cards, each as a word for the shell and with its name.
func (at location) sourcesOf(cards []decode.Found) (lines []string) {
	const mostListed = 20
	address := at.name()
	if at.address == Stdin {
		address = Stdin
	}
	for _, found := range cards[:min(len(cards), mostListed)] {
		line := model.ShellWord(address + fragment(found.Pointer))
		if found.Card != nil && found.Card.Doc.Get("name").Str() != "" {
			line += "   # " + phrase.Quote(phrase.Shorten(found.Card.Doc.Get("name").Text, 60))
		}
		if found.Link != "" {
			line += "   # " + phrase.Quote(model.AllSecrets.Mask(found.Link))
		}
		lines = append(lines, line)
	}
	if rest := len(cards) - mostListed; rest > 0 {
		lines = append(lines, "and "+phrase.Count(rest, "other card")+", which cardscope check lists")
	}
	return lines
}
