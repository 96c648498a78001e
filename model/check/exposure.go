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

func exposedCredentials(c *inspection) (faults []fault) {
	const fix = "take it out, and treat it as leaked"
	leak := func(at *model.Value, clean string) {
		f := fault{at: at, message: "a URL holds credentials, which anyone who reads the card now has", fix: fix}
		if key := at.InputKey(); key != "" {
			f.json = stringMember(key, clean)
		}
		faults = append(faults, f)
	}
	addresses := map[*model.Value]bool{} // these need no scheme to be URLs
	for _, e := range c.endpoints {
		addresses[e.URL] = true
		if d := dissect(e.URL.Str()); d.exposed {
			leak(e.URL, d.clean)
		}
	}
	eachValue(c.doc, func(m model.Member) {
		exposed := false
		clean := editURLs(m.Value.Str(), func(d dissection) string {
			exposed = exposed || d.exposed
			return d.clean
		})
		if exposed && !addresses[m.Value] {
			leak(m.Value, clean)
		}
	})
	if credentials := c.doc.Get("authentication").Get("credentials"); !credentials.Empty() {
		faults = append(faults, fault{
			at:      credentials,
			message: "anyone who reads the card can read authentication.credentials",
			fix:     "if it holds a secret, " + fix,
		})
	}
	return faults
}

func hiddenCharacters(c *inspection) (faults []fault) {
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
				message := fmt.Sprintf("the text holds %U, which can change what a terminal or a page shows", r)
				faults = append(faults, fault{at: m.Value, message: message, fix: "remove the character"})
				return
			}
		}
	})
	return faults
}
