package check

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
)

func eachValue(parent *model.Value, visit func(model.Member)) {
	for _, m := range parent.Members {
		visit(m)
		eachValue(m.Value, visit)
	}
}

func hasSecret(u *url.URL) bool {
	for name, values := range u.Query() {
		if model.SecretParameter(name) && values[0] != "" && !strings.ContainsAny(values[0][:1], "{<$") {
			return true
		}
	}
	return u.User != nil
}

func exposedCredentials(c *inspection) {
	const fix = "take it out, and treat it as leaked"
	eachValue(c.doc, func(m model.Member) {
		if text := m.Value.Str(); strings.ContainsAny(text, "@?") && strings.Contains(text, "://") && !strings.Contains(text, " ") {
			if u, err := url.Parse(text); err == nil && hasSecret(u) {
				c.report(m.Value, advice{message: "a URL holds credentials, which anyone who reads the card now has", fix: fix, json: member(m.Key, model.NewString(model.RedactedURL(u)))})
			}
		}
	})
	if credentials := c.doc.Get("authentication").Get("credentials"); !credentials.Empty() {
		c.report(credentials, advice{message: "anyone who reads the card can read authentication.credentials", fix: "if it holds a secret, " + fix})
	}
}

func hiddenCharacters(c *inspection) {
	deceptive := func(r rune) bool {
		if r < utf8.RuneSelf {
			return r < ' ' && r != '\n' && r != '\r' && r != '\t' || r == 0x7f
		}
		return unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}
	eachValue(c.doc, func(m model.Member) {
		for _, text := range []string{m.Key, m.Value.Str()} {
			if i := strings.IndexFunc(text, deceptive); i >= 0 {
				r, _ := utf8.DecodeRuneInString(text[i:])
				c.report(m.Value, advice{message: fmt.Sprintf("the text holds %U, which can change what a terminal or a page shows", r), fix: "remove the character"})
				return
			}
		}
	})
}
