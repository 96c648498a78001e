package compare

import (
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// shown returns an address without any credentials in it.
func shown(address string) string {
	if !strings.ContainsAny(address, "@=") {
		return address
	}
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return model.RedactedURL(u)
	}
	// Nothing says where the parts of this one end, so keep only what cannot be a credential.
	address = address[strings.LastIndexByte(address, '@')+1:]
	return address[:strings.IndexAny(address+"?", "?#")]
}

// quote is [model.Quote] for text that may be or hold a URL.
func quote(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if strings.Contains(word, "://") {
			words[i] = shown(word)
		}
	}
	return model.Quote(strings.Join(words, " "))
}
