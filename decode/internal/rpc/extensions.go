package rpc

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// RequiredExtensions lists the URIs that every call must activate.
func RequiredExtensions(card *model.Card) (uris []string) {
	const most = 16
	for _, extension := range card.Doc.Get("capabilities").Get("extensions").Items() {
		uri := extension.Get("uri").Str()
		if extension.Get("required").True() && fitsHeader(uri) && len(uris) < most {
			uris = append(uris, uri)
		}
	}
	return uris
}

// fitsHeader reports whether a URI from a card is short, printable ASCII, and so can be sent in a header.
func fitsHeader(uri string) bool {
	const longest = 400
	isUnprintable := func(r rune) bool { return r <= ' ' || r > '~' }
	return uri != "" && len(uri) <= longest && !strings.ContainsFunc(uri, isUnprintable)
}
