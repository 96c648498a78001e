package check

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Credentials are looked for in the text of an address, since the addresses
// that findings quote are often those that no parser accepts.

var urlInText = regexp.MustCompile(`[a-zA-Z][a-zA-Z0-9+.-]*://[^\s"]*[^\s"'.,:;)]`)

// A dissection is an address with its credentials taken out.
type dissection struct {
	masked  string // to show: secret parameters keep their names
	clean   string // to publish
	exposed bool   // what was taken out is more than a placeholder
}

func dissect(address string) (d dissection) {
	if !strings.ContainsAny(address, "@=") {
		return dissection{masked: address, clean: address}
	}
	scheme, user, rest := cutUser(address)
	name, password, hasPassword := strings.Cut(user, ":")
	d.exposed = hasPassword && !placeholder(password) || !hasPassword && !placeholder(name) && !strings.Contains(scheme, "ssh")

	rest, fragment, _ := strings.Cut(rest, "#")
	base, query, _ := strings.Cut(rest, "?")
	d.masked, d.clean = scheme+base, scheme+base
	d.addParameters("?", query)
	d.addParameters("#", fragment)
	return d
}

// cutUser parts an address around its "user:password@".
func cutUser(address string) (scheme, user, rest string) {
	start := 0
	if i := strings.Index(address, "//"); i >= 0 && !strings.ContainsAny(address[:i], "/?#@") {
		start = i + len("//")
	}
	scheme, rest = address[:start], address[start:]
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		// An unescaped "/" in a password ends the authority early, and leaves it with a port that is no number.
		if _, err := url.Parse("//" + rest[:end]); err == nil || !strings.Contains(rest[:end], ":") {
			authority = rest[:end]
		}
	}
	at := strings.LastIndexByte(authority, '@')
	return scheme, rest[:max(at, 0)], rest[at+1:]
}

func (d *dissection) addParameters(mark, parameters string) {
	if parameters == "" {
		return
	}
	var masked, clean []string
	for parameter := range strings.SplitSeq(parameters, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		if decoded, _ := url.QueryUnescape(name); value != "" && model.SecretParameter(decoded) {
			masked, d.exposed = append(masked, name+"="+model.Hidden), d.exposed || !placeholder(value)
		} else {
			masked, clean = append(masked, parameter), append(clean, parameter)
		}
	}
	d.masked += mark + strings.Join(masked, "&")
	if clean != nil {
		d.clean += mark + strings.Join(clean, "&")
	}
}

// placeholder reports whether a value only shows where a secret goes.
func placeholder(value string) bool {
	folded := model.Fold(value)
	return strings.Trim(folded, "x") == "" || strings.ContainsAny(value[:1], "{<[$") || strings.HasPrefix(folded, "your") || value == model.Hidden
}

// editURLs replaces each URL in a text that could hold credentials.
func editURLs(text string, edit func(dissection) string) string {
	if !strings.Contains(text, "://") || !strings.ContainsAny(text, "@=") {
		return text
	}
	return urlInText.ReplaceAllStringFunc(text, func(address string) string { return edit(dissect(address)) })
}

func maskURLs(text string) string {
	return editURLs(text, func(d dissection) string { return d.masked })
}

// withoutCredentials returns v with every URL in it fit to publish.
func withoutCredentials(v *model.Value) *model.Value {
	if v.Kind == model.String {
		return v.WithScalar(model.String, editURLs(v.Text, func(d dissection) string { return d.clean }))
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return withoutCredentials(child) })
}
