package check

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
)

func eachValue(parent *model.Value, visit func(model.Member)) {
	for _, m := range parent.Members {
		visit(m)
		eachValue(m.Value, visit)
	}
}

func exposedCredentials(c *inspection) (faults []fault) {
	const fix = "remove the secret from the card, and treat it as leaked"
	leak := func(at *model.Value, clean string) {
		f := fault{at: at, message: "a URL holds credentials, which anyone who reads the card now has", fix: fix}
		f.repair = likely("the server may need the credentials, and they stay leaked until they are replaced", replaceText(at, clean))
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
			fix:     "if the value is a secret, remove it from the card and treat it as leaked",
			repair:  likely("it may hold no secret, and a client of 0.1 may need it", edit.Delete(credentials)),
		})
	}
	return faults
}

func isDeceptive(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\r' && r != '\t' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

func withoutDeceptive(text string) string {
	return strings.Map(func(r rune) rune {
		if isDeceptive(r) {
			return -1
		}
		return r
	}, text)
}

func hiddenCharacters(c *inspection) (faults []fault) {
	eachValue(c.doc, func(m model.Member) {
		var edits []model.Edit
		if strings.ContainsFunc(m.Key, isDeceptive) {
			edits = append(edits, edit.Rename(m.Value, withoutDeceptive(m.Key)))
		}
		if strings.ContainsFunc(m.Value.Str(), isDeceptive) {
			edits = append(edits, replaceText(m.Value, withoutDeceptive(m.Value.Text)))
		}
		if edits == nil {
			return
		}
		text := m.Key + m.Value.Str()
		first, _ := utf8.DecodeRuneInString(text[strings.IndexFunc(text, isDeceptive):])
		faults = append(faults, fault{
			at:      m.Value,
			message: fmt.Sprintf("the text holds %U, which can change what a terminal or a page shows", first),
			fix:     "remove the character",
			repair:  likely("the character may be meant, as it is in right-to-left text", edits...),
		})
	})
	return faults
}
