package check

import (
	"regexp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Credentials are looked for in the text of an address, since the addresses
// that findings quote are often those that no parser accepts.

var urlInText = regexp.MustCompile(`[a-zA-Z][a-zA-Z0-9+.-]*://[^\s"]*[^\s"'.,:;)]`)

// A dissection is an address with its credentials taken out.
type dissection struct {
	clean   string // to publish
	exposed bool   // what was taken out is more than a placeholder
}

func dissect(address string) (d dissection) {
	if !strings.ContainsAny(address, "@=") {
		return dissection{clean: address}
	}
	scheme, user, rest := secret.CutUser(address)
	name, password, hasPassword := strings.Cut(user, ":")
	d.exposed = hasPassword && !placeholder(password) || !hasPassword && !placeholder(name) && !strings.Contains(scheme, "ssh")

	rest, fragment, _ := strings.Cut(rest, "#")
	base, query, _ := strings.Cut(rest, "?")
	d.clean = scheme + base
	d.addParameters("?", query)
	d.addParameters("#", fragment)
	return d
}

func (d *dissection) addParameters(mark, parameters string) {
	if parameters == "" {
		return
	}
	var clean []string
	for parameter := range strings.SplitSeq(parameters, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		if value != "" && model.SecretParameter(name) {
			d.exposed = d.exposed || !placeholder(value)
		} else {
			clean = append(clean, parameter)
		}
	}
	if clean != nil {
		d.clean += mark + strings.Join(clean, "&")
	}
}

// placeholder reports whether a value only shows where a secret goes.
func placeholder(value string) bool {
	folded := phrase.Fold(value)
	return strings.Trim(folded, "x") == "" || strings.ContainsAny(value[:1], "{<[$") || strings.HasPrefix(folded, "your") || value == model.Hidden
}

// editURLs replaces each URL in a text that could hold credentials.
func editURLs(text string, edit func(dissection) string) string {
	if !strings.Contains(text, "://") || !strings.ContainsAny(text, "@=") {
		return text
	}
	return urlInText.ReplaceAllStringFunc(text, func(address string) string { return edit(dissect(address)) })
}

// withoutCredentials returns v with every URL in it fit to publish.
func withoutCredentials(v *model.Value) *model.Value {
	if v.Kind == model.String {
		return v.WithScalar(model.String, editURLs(v.Text, func(d dissection) string { return d.clean }))
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return withoutCredentials(child) })
}
