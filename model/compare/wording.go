package compare

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// shown returns an address without any credentials in it.
func shown(address string) string { return secret.MaskAddress(address) }

// quote is [phrase.Quote] for text that may be or hold a URL.
func quote(text string) string { return model.AllSecrets.Mask(phrase.Quote(text)) }
