package check

import (
	"fmt"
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

func exposedCredentials(c *inspection) {
	const fix = "take it out, and treat it as leaked"
	leak := advice{message: "a URL holds credentials, which anyone who reads the card now has", fix: fix}
	addresses := map[*model.Value]bool{} // these need no scheme to be URLs
	for _, e := range c.endpoints {
		addresses[e.URL] = true
		if d := dissect(e.URL.Str()); d.exposed {
			leak.json = stringMember("url", d.clean)
			c.report(e.URL, leak)
		}
	}
	eachValue(c.doc, func(m model.Member) {
		exposed := false
		clean := editURLs(m.Value.Str(), func(d dissection) string {
			exposed = exposed || d.exposed
			return d.clean
		})
		if !exposed || addresses[m.Value] {
			return
		}
		if leak.json = ""; m.Key != "" {
			leak.json = stringMember(m.Key, clean)
		}
		c.report(m.Value, leak)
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
