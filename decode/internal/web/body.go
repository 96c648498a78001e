package web

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// BodyStart returns the start of a reply's body on one line, with secrets masked. Of a web page it gives the text.
// It returns "" for a body that is not text, or that only repeats the status.
func BodyStart(reply Reply) string {
	const mostRead = 64 << 10
	const mostShown = 160
	if !utf8.Valid(reply.Body) {
		return ""
	}
	said := phrase.Shorten(model.AllSecrets.Mask(string(reply.Body)), mostRead)
	if strings.HasPrefix(strings.TrimSpace(said), "<") {
		markup := regexp.MustCompile(`(?is)<style.*?</style>|<script.*?</script>|<[^>]*>`)
		said = html.UnescapeString(markup.ReplaceAllString(said, " "))
	}
	said = strings.Join(strings.Fields(said), " ")
	if strings.EqualFold(said, http.StatusText(reply.Status)) {
		return ""
	}
	// Masking is repeated, because taking out the markup may have put a secret together.
	return phrase.Shorten(model.AllSecrets.Mask(said), mostShown)
}
