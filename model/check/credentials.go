package check

import (
	"regexp"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Credentials are looked for in the text of an address, since the addresses
// that findings quote are often those that no parser accepts.

var urlInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[a-zA-Z][a-zA-Z0-9+.-]*://[^\s"]*[^\s"'.,:;)]`)
})

// A cleanedAddress is an address with its credentials taken out.
type cleanedAddress struct {
	clean   string // the address that is safe to publish
	exposed bool   // what was taken out is a real secret, and not a placeholder
}

// cleanAddress takes the user, the password and any secret parameters out of an address.
func cleanAddress(address string) cleanedAddress {
	if !strings.ContainsAny(address, "@=") {
		return cleanedAddress{clean: address, exposed: secret.HoldsKey(address)}
	}
	scheme, user, rest := secret.CutUser(address)
	rest, fragment, _ := strings.Cut(rest, "#")
	base, query, _ := strings.Cut(rest, "?")
	cleaned := cleanedAddress{clean: scheme + base, exposed: isSecretUser(scheme, user)}
	cleaned.addParameters("?", query)
	cleaned.addParameters("#", fragment)
	cleaned.exposed = cleaned.exposed || secret.HoldsKey(cleaned.clean)
	return cleaned
}

// isSecretUser reports whether the part of an address before "@" holds a secret.
// A name without a password is often a token, except in an ssh address such as git@host.
func isSecretUser(scheme, user string) bool {
	name, password, hasPassword := strings.Cut(user, ":")
	if hasPassword {
		return !placeholder(password)
	}
	return !placeholder(name) && !strings.Contains(scheme, "ssh")
}

// addParameters appends the parameters that are not secret. The mark is "?" for a query, and "#" for a fragment.
func (a *cleanedAddress) addParameters(mark, parameters string) {
	if parameters == "" {
		return
	}
	var clean []string
	for parameter := range strings.SplitSeq(parameters, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		if value != "" && secret.IsParameter(name, value) {
			a.exposed = a.exposed || !placeholder(value)
		} else {
			clean = append(clean, parameter)
		}
	}
	if clean != nil {
		a.clean += mark + strings.Join(clean, "&")
	}
}

// placeholder reports whether a value only shows where a secret goes, as "xxx", "{token}" and "YOUR_KEY" do.
func placeholder(value string) bool {
	folded := phrase.Fold(value)
	if strings.Trim(folded, "x") == "" { // This includes the empty value.
		return true
	}
	isTemplate := strings.ContainsAny(value[:1], "{<[$")
	return isTemplate || strings.HasPrefix(folded, "your") || value == model.Hidden
}

// editURLs replaces each URL in a text that could hold credentials.
func editURLs(text string, edit func(cleanedAddress) string) string {
	if !strings.Contains(text, "://") || !strings.ContainsAny(text, "@=") && !secret.HoldsKey(text) {
		return text
	}
	return urlInText().ReplaceAllStringFunc(text, func(address string) string { return edit(cleanAddress(address)) })
}

// withoutCredentials returns v with every URL in it fit to publish.
func withoutCredentials(v *model.Value) *model.Value {
	if v.Kind == model.String {
		return v.WithScalar(model.String, editURLs(v.Text, func(a cleanedAddress) string { return a.clean }))
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return withoutCredentials(child) })
}
