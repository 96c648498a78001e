package check

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
)

// eachValue visits every member and item under a value, at any depth.
func eachValue(parent *model.Value, visit func(model.Member)) {
	for _, m := range parent.Members {
		visit(m)
		eachValue(m.Value, visit)
	}
}

// exposedCredentials finds secrets in the endpoints, in URLs inside any other text, and in the credentials of A2A 0.1.
func exposedCredentials(c *inspection) (faults []Finding) {
	// An endpoint is searched as a whole, because it needs no scheme to be a URL.
	isEndpoint := map[*model.Value]bool{}
	for _, e := range c.endpoints {
		isEndpoint[e.URL] = true
		if address := cleanAddress(e.URL.Str()); address.exposed {
			faults = append(faults, leakingURL(e.URL, address.clean))
		}
	}
	eachValue(c.doc, func(m model.Member) {
		exposed := false
		clean := editURLs(m.Value.Str(), func(address cleanedAddress) string {
			exposed = exposed || address.exposed
			return address.clean
		})
		if exposed && !isEndpoint[m.Value] {
			faults = append(faults, leakingURL(m.Value, clean))
		}
	})
	credentials := c.doc.Get("authentication").Get("credentials")
	if !credentials.Empty() {
		faults = append(faults, Finding{
			at:      credentials,
			Message: "anyone who reads the card can read authentication.credentials",
			Fix:     "if the value is a secret, remove it from the card and treat it as leaked",
			Repair:  likely("it may hold no secret, and a client of 0.1 may need it", edit.Delete(credentials)),
		})
	}
	return faults
}

// leakingURL returns the fault of a text that has credentials in a URL. clean is the same text without them.
func leakingURL(at *model.Value, clean string) Finding {
	const doubt = "the server may need the credentials, and they stay leaked until they are replaced"
	f := Finding{
		at:      at,
		Message: "a URL holds credentials, which anyone who reads the card now has",
		Fix:     "remove the secret from the card, and treat it as leaked",
	}
	if secret.HoldsKey(clean) { // The key is a part of the path, so only its owner knows the address without it.
		return f
	}
	f.Repair = likely(doubt, replaceText(at, clean))
	if key := at.InputKey(); key != "" {
		f.JSON = stringMember(key, clean)
	}
	return f
}

// isDeceptive reports whether a character can change what a terminal or a page shows. Tabs and line ends do not count.
func isDeceptive(r rune) bool {
	switch {
	case r == '\n', r == '\r', r == '\t':
		return false
	case r < utf8.RuneSelf: // Most text is ASCII, which needs no table.
		return unicode.IsControl(r)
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

// hiddenCharacters finds deceptive characters in any key or string, and names the first one.
func hiddenCharacters(c *inspection) (faults []Finding) {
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
		faults = append(faults, Finding{
			at:      m.Value,
			Message: fmt.Sprintf("the text holds %U, which can change what a terminal or a page shows", first),
			Fix:     "remove the character",
			Repair:  likely("the character may be meant, as it is in right-to-left text", edits...),
		})
	})
	return faults
}
