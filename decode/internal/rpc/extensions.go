package rpc

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// RequiredExtensions lists the URIs that every call must activate.
func RequiredExtensions(card *model.Card) (uris []string) {
	const most, longest = 16, 400
	fitsHeader := func(uri string) bool {
		return uri != "" && len(uri) <= longest && !strings.ContainsFunc(uri, func(r rune) bool { return r <= ' ' || r > '~' })
	}
	for _, extension := range card.Doc.Get("capabilities").Get("extensions").Items() {
		if uri := extension.Get("uri").Str(); extension.Get("required").True() && fitsHeader(uri) && len(uris) < most {
			uris = append(uris, uri)
		}
	}
	return uris
}
